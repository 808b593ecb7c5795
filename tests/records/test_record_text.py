"""Records as text: what is written, and that it reads back."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halma
from halma import Game, Record
from halma.records import Result

ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from('{}[]"\\\n\r\t #;*nu0'), max_size=30)


def reread(record):
    (again,) = halma.read_records(halma.dumps(record).encode())
    return again


def played(variant, plies, seed=0):
    game, chance = Game(variant), random.Random(seed)
    while len(game.moves) < plies and not game.outcome():
        game.push(chance.choice(game.legal_moves()))
    return game


def test_format_1_opens_for_good(samples):
    """This file stands for those that users have saved. Never regenerate it."""
    resigned, won, forfeited, running, agreed = halma.read_records(samples / "format_1.halma")
    assert resigned.game.fen() == "4BBBA/5BB1/7B/2AA3B/A1A1B3/AA6/1BA5/AB1A4 A 6"
    assert resigned.tags == {
        "Event": 'Café "Zum Sprung"',
        "Date": "2026-01-31",
        "A": "level 3",
        "B": "level 5",
        "Time control": "1 s\\move",
    }
    assert resigned.comments == {0: "Before the first move.", 3: "Braces {like these},\nand a second line."}
    assert resigned.result == Result((1,), "resignation", 0)
    assert (won.game.fen(), won.result) == ("BAAA/B1AA/B2A/BBB1 B 9", Result((0,), halma.Reason.GOAL))
    assert forfeited.result == Result((0, 2), "forfeit", 1, "out of time")
    assert (running.game.fen(), running.result) == (
        "1/BB/2B/BBBB/2BB2B6/12/11/10/9/10/11/7A4/6AAA4/AA1A/2A/AA/1 A 5",
        None,
    )
    assert agreed.result == Result((), "adjudication", None, "agreed")


def test_format_1_is_what_is_written(samples):
    file = samples / "format_1.halma"
    assert "\n".join(map(halma.dumps, halma.read_records(file))) == file.read_text(encoding="utf-8")


def test_pickles_open_for_good(samples):
    record = next(halma.read_records(samples / "format_1.halma"))
    assert pickle.loads((samples / "record_v1.pickle").read_bytes()) == record
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(record, protocol)) == record


@pytest.mark.parametrize(
    "variant",
    [*halma.variants(), "halma-3p,first=C", "halma-8x8,players=1", "halma-4p,vacate=13", "halma-8x8,max_moves=3"],
)
def test_every_variant_survives_from_the_start_and_from_a_fen(variant):
    game = played(variant, 60)
    assert reread(game) == Record(game)
    later = Game(variant, played(variant, 3).fen())
    if not later.outcome():
        later.push(later.legal_moves()[-1])
    assert reread(later) == Record(later)


def test_a_pass_survives():
    blocked = next(game for seed in range(500) if "pass" in map(str, (game := played("winther-4x4-6", 40, seed)).moves))
    assert " pass" in halma.dumps(blocked).replace("\n", " ")
    assert reread(blocked).game == blocked


@settings(deadline=None, max_examples=200)
@given(
    st.dictionaries(ANY_TEXT.map(lambda name: name.replace("f", "").replace("F", "")), ANY_TEXT, max_size=3),
    st.dictionaries(st.integers(0, 4), ANY_TEXT),
    ANY_TEXT,
)
def test_any_characters_survive(tags, comments, why):
    game = played("halma-8x8", 4)
    record = Record(game, tags, comments, Result.forfeit(game, 0, why))
    assert reread(record) == record
    assert all(line.isprintable() for line in halma.dumps(record).split("\n"))


@pytest.mark.parametrize("text", ['} 1-0\n\n[Format "1"]', "# variant halma", "BLACK", "x" * 500, "", " ", "\\"])
def test_text_that_looks_like_syntax_stays_text(text):
    record = Record(played("halma-8x8", 2), {text: text}, {0: text, 2: text})
    assert reread(record) == record


@pytest.mark.parametrize(
    ("variant", "seat", "points", "told"),
    [
        ("halma", 0, "0-1", "B wins (A resigns)"),
        ("halma,players=1", 0, "0-1", "no winner (A resigns)"),
        ("halma-3p", 1, "1/2-0-1/2", "no winner (B resigns)"),
        ("halma-teams", 3, "1-0-1-0", "A and C win (D resigns)"),
        ("chinese-checkers-6p", 5, "1/2-1/2-1/2-1/2-1/2-0", "no winner (F resigns)"),
    ],
)
def test_resignations(variant, seat, points, told):
    game = played(variant, 3)
    record = Record(game, result=Result.resignation(game, seat))
    assert str(record.result) == told
    assert f'[Result "{points}"]' in halma.dumps(record)
    assert reread(record) == record


def test_the_last_seat_left_wins():
    game = Game("halma-3p,size=4,pieces=1,vacate=9", "4/1A2/2B1/4 A 3")
    assert Result.forfeit(game, 0).winners == (1,)
    with pytest.raises(halma.ArgumentError, match="C has already finished"):
        Result.forfeit(game, 2)


def test_an_arrival_keeps_its_win_under_play_on():
    game = Game("halma-3p,size=4,pieces=1,play_on=true", "4/2A1/1B2/2C1 A 3")
    game.push("c3-d4")
    record = Record(game, result=Result.resignation(game, 1))
    assert str(record.result) == "A wins (B resigns)"
    assert reread(record) == record


def test_the_result_follows_the_board(samples):
    record = list(halma.read_records(samples / "format_1.halma"))[1]
    with pytest.raises(halma.StateError, match="over"):
        Result.resignation(record.game, 1)
    last = record.game.pop()
    assert reread(record).result is None
    record.result = Result.resignation(record.game, 1)
    record.game.push(last)
    assert reread(record).result.reason == record.result.reason == "goal"
    with pytest.raises(halma.ArgumentError, match="ended on the board"):
        record.result = Result((0,), "resignation", 1)
    record.game.pop()
    assert reread(record).result == record.result == Result((0,), "resignation", 1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tags": {"result": "1-0"}}, "cannot be set"),
        ({"tags": {"Round": 1}}, "'Round' has to be a str"),
        ({"tags": None}, "tags has to be a dict"),
        ({"comments": {1: "after the end"}}, "from 0 to 0"),
        ({"comments": ["first"]}, "comments has to be a dict"),
        ({"result": "1-0"}, "has to be a Result"),
        ({"result": Result((0,), "resignation", 0)}, "wrong winners"),
        ({"result": Result((0,), "boredom")}, "not resignation, forfeit or adjudication"),
        ({"result": Result((0, 1), "adjudication")}, "one seat or by nobody"),
    ],
)
def test_bad_fields_are_refused(fields, cause):
    with pytest.raises(halma.ArgumentError, match=cause):
        Record(Game(), **fields)


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(halma.FileError, match="at most 1,000,000 characters in one"):
        halma.dumps(Record(Game(), comments={0: "\n" * 500_000}))
    with pytest.raises(halma.FileError, match="at most 1,000 tags"):
        halma.dumps(Record(Game(), {f"T{n}": "" for n in range(1001)}))


@pytest.mark.parametrize(
    ("fen", "moves", "points", "words"),
    [
        ("4/2A1/1B2/4 A 2", "c3-d4 b2-a1", "1/2-1/2", "draw (goal)"),
        ("4/2A1/1B2/4 A 2", "c3-d4 b2-a2", "1-0", "A wins (goal)"),
        ("4/2A1/1B2/4 A 2", "c3-d4", "*", "None"),
    ],
)
def test_the_last_reply(fen, moves, points, words):
    game = halma.Game("halma,size=4,pieces=1,equal_moves=true", fen)
    for move in moves.split():
        game.push(move)
    assert f'[Result "{points}"]' in halma.dumps(game)
    assert halma.loads(halma.dumps(game)) == game
    assert str(halma.Record(game).result) == words


def test_the_count_at_the_limit():
    game = halma.Game("halma,size=4,pieces=2,count_at_limit=true,max_moves=1", "4/A1A1/1B1B/4 B 1")
    game.push("b2-a1")
    text = halma.dumps(game)
    assert '[Result "0-1"]\n[Termination "move_limit"]' in text
    with pytest.raises(halma.FileError, match=r"has to be 0-1: B wins \(move limit\)"):
        halma.loads(text.replace("0-1", "1/2-1/2"))


@pytest.mark.parametrize("variant", [*halma.variants(), "chinese-checkers,own_points=true"])
def test_a_short_move_reads_exactly_if_the_generator_has_it(variant):
    game = played(variant, 30)
    legal, place = set(map(str, game.legal_moves())), {name: game.rules.xy(name) for name in game.rules.squares}
    for start in game.pieces(game.turn):
        near = (end for end in place if all(abs(a - b) <= 2 for a, b in zip(place[start], place[end], strict=True)))
        for move in (f"{start}-{end}" for end in near):
            assert game.is_legal(move) == (move in legal)
