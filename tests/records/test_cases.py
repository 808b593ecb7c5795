"""Kinds of files that people and other programs write, each from its sample in data/records/cases."""

import gzip
import json
import pickle

import pytest

import halma
from halma import FileError, Game
from halma.records import AssumptionWarning, scan

ALONE = "halma,size=7,pieces=4,players=1"


@pytest.fixture
def cases(samples):
    return samples / "cases"


def moves_of(source, variant=None):
    return [" ".join(map(str, record.game.moves)) for record in halma.read_records(source, variant)]


@pytest.mark.parametrize("dash", ["", "-", " "])
def test_a_line_of_hops_is_one_move(cases, dash):
    lines = (cases / "hop-by-hop.txt").read_text().splitlines()
    text = "\n".join(" ".join(hop[:2] + dash + hop[2:] for hop in line.split()) for line in lines)
    with pytest.warns(AssumptionWarning, match="line of hops"):
        game = halma.loads(text, ALONE)
    assert [str(move) for move in game.moves] == [f"{line[:2]}-{line[-2:]}" for line in lines]


@pytest.mark.parametrize("text", ["a1c3 a2c2 c2c4", "a1c3\n2. a2c2 3. c2c4", "a1c3\na2c2\nc2c4", "a1c3\nc3c4 c4c5"])
def test_a_lone_player_may_move_one_piece_twice(text):
    assert len(halma.loads(text, ALONE).moves) == 3


def test_among_several_players_hops_always_join():
    assert moves_of(b"1. a2-c4 h8-f6 2. c1-c3 c3-c5 h7-f5", "halma-8x8") == ["a2-c4 h8-f6 c1-c5 h7-f5"]


def test_numbers_that_start_again_begin_a_game(cases):
    assert moves_of(cases / "two-lists.txt") == ["d1-e1 e8-d8 a4-a5 h5-h4", "b3-b4 g6-g5 c2-d2 f7-e7"]
    assert moves_of(b"1. d1-e1 e8-d8\n\n1. b3-b4", "halma-8x8") == ["d1-e1 e8-d8", "b3-b4"]
    assert moves_of(b"0 d1-e1\n1 e8-d8\n2 a4-a5\n0 b3-b4", "halma-8x8") == ["d1-e1 e8-d8 a4-a5", "b3-b4"]


@pytest.mark.parametrize("numbers", ["1 1 1 1 1", "1 2 1 2 1", "1 1 2 2 3", "0 1 0 1 0", "7 8 9 1 2"])
def test_numbers_that_count_something_else_do_not(numbers):
    moves = ["d1-e1", "e8-d8", "a4-a5", "h5-h4", "b3-b4"]
    text = "".join(f"{number}. {move}\n" for number, move in zip(numbers.split(), moves, strict=True))
    assert moves_of(text.encode(), "halma-8x8") == [" ".join(moves)]


def test_one_encoding_holds_for_the_whole_file(cases):
    with pytest.warns(AssumptionWarning, match="text is in"):
        (record,) = halma.read_records(cases / "windows-1252.halma")
    assert record.tags == {"A": "Zoë", "Event": "RENÉ’s cup"}
    far_below = '[A "RENÉ’s"]\n' + "b2-d4\n" + "# nothing\n" * 40_000 + "{Zoë}"
    assert next(scan(far_below.encode("cp1252"))).record.tags == {"A": "RENÉ’s"}


def test_startpos_is_the_start(cases):
    assert halma.load(cases / "startpos.pgn") == halma.loads("position startpos moves b2-d4 o15-m13")
    assert moves_of(cases / "startpos.pgn") == ["b2-d4 o15-m13"]


@pytest.mark.parametrize(
    "symbols",
    [
        ("g", "r", "-"),
        ("0", "1", "."),
        ("O", "X", "_"),
        ("X", "x", "."),
        ("#", "@", "."),
        ("1", "-1", "0"),
        ("○", "●", "·"),
    ],
)
def test_any_two_symbols_are_the_armies(cases, symbols):
    text = (cases / "grid-letters.txt").read_text().translate(str.maketrans(dict(zip("gr-", symbols, strict=True))))
    with pytest.warns(AssumptionWarning) as stated:
        assert halma.loads(text) == Game("halma,size=6,pieces=6")
    assert f"{symbols[0]!r} is player 1, {symbols[1]!r} is player 2" in str(stated[0].message)
    assert "started bottom-right" in str(stated[1].message)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("r r - - - -", "r r - - -", "line 2: this row has 5"), ("r - - - - -", "- - - - - -", "6 × 'g', 5 × 'r'")],
)
def test_a_slip_in_a_grid_of_letters(cases, old, new, message):
    with pytest.raises(FileError, match=message):
        halma.loads((cases / "grid-letters.txt").read_text().replace(old, new))


def test_a_game_from_the_ugolki_site(cases):
    assert halma.load(cases / "ugolki-site.txt").fen() == "5B1B/4BB1B/4B2B/2A1BA1B/ABAAB3/A3AA2/AAA2B2/A7 A 8"
    rules = [record.game.rules for record in halma.read_records(b"3x3>c3-d3\n3x4>c3-d3\n4x4>d3-e3")]
    assert [one.home(0)[-1] for one in rules] == ["c3", "c4", "d4"]
    with pytest.raises(FileError, match="line 2: illegal move c3-d4"):
        halma.loads("3x3>c3-d3\n3x3>c3-d4")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"move": "b2-d4"}\n{"move": "o15-m13"}\n', "JSON Lines"),
        (json.dumps([{"moves": [{"from": "b2"}]}], indent=2), "JSON"),
        ('[Event "?"]\n\n1. e4 e5 2. Nf3', "line 3: this looks like chess"),
        ("<!DOCTYPE html>\n<p>b2-d4", "web page"),
        (gzip.compress(b"b2-d4"), "gzip"),
        (pickle.dumps(Game(), protocol=4), "pickle"),
    ],
)
def test_what_is_not_read_is_named(content, cause):
    with pytest.raises(FileError, match=cause):
        halma.loads(content)
