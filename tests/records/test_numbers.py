"""Moves as numbers and coordinates."""

import json

import pytest

import halma
from halma import FileError, Game
from halma.records import scan

MOVES = "a2-c4 g6-f5 a1-c5 g8-e4"


def moves(game):
    return " ".join(chain for _, _, chain in game.history())


def read(text, variant="halma-8x8", **options):
    (entry,) = scan(text.encode(), variant, **options)
    return entry


@pytest.mark.parametrize(
    "text",
    [
        "8 26 46 37 0 34 62 28",
        "Move 1\nfrom 8 to 26\nfrom 46 to 37\nfrom 0 to 34, 62 to 28\n*",
        "8-26\n46-37\n0-18-34\n62-28",
        "1. 9-27 47-38 2. 1-35 63-29 *",
        "1) 8:26\n2) 46:37\n3) 0:18 18:34\n4) 62:28",
        "8->26, 46->37, 0=>18, 18=>34, 62–28",
        "ply,from,to\n0,8,26\n1,46,37\n2,0,34\n3,62,28",
        "1;8;26\n2;46;37\n1;0;34\n2;62;28",
        "[(8, 26), (46, 37), (0, 34), (62, 28)]",
        "48 34\n22 29\n56 26\n6 36",
        "(0,1) -> (2,3)\n(6,5) -> (5,4)\n(0,0) -> (2,2) -> (2,4)\n(6,7) -> (4,3)",
        "{0,1} {2,3}\n{6,5} {5,4}\n{{0, 0}, {2, 4}}\n{6;7} {4;3}",
        "<0,1> <2,3>\nB 6/5 5/4\nx=0 y=0 to x=2 y=4\nPoint(row=6, col=7) -> Point(row=4, col=3)",
        "x1,y1,x2,y2\n0,1,2,3\n6,5,5,4\n0,0,2,4\n6,7,4,3",
        "0,0,0,1,2,3\n1,1,6,5,5,4\n2,0,0,0,2,4\n3,1,6,7,4,3",
        "from 8 to 26; from 46 to 37; Player 1: 0x34; Black 62 28; good start",
        "1 2 3 4\n7 6 6 5\n1 1 3 5\n7 8 5 4",
        "Player 1: from (7, 6) to (5, 4)\nPlayer 2: 1,2 2,3\nA: [7,7]→[5,3]\nB: (1 0)(3 4)",
        json.dumps([[[0, 1], [2, 3]], [[6, 5], [5, 4]], [[0, 0], [2, 4]], [[6, 7], [4, 3]]], indent=1),
    ],
)
def test_ways_to_number_the_moves(text):
    assert read(text).record.game == halma.loads(MOVES, "halma-8x8")


def test_the_numbering_is_stated_as_its_option_takes_it():
    assert read("8 26").assumptions == ['the squares are numbered "a1=0 b1=1"; numbering= changes that']
    told = read("8 26", numbering="a1=0,b1=8")
    assert (moves(told.record.game), told.assumptions, told.kind) == ("b1-d3", [], "numbers")


def test_tags_comments_and_several_games():
    text = '[Event "8 26"]\n[Result "1-0"]\n1. 8-26! {not 9-27} 46-37 # 12\n1-0\n\n'
    text += '[Event "two"]\n1-19 *\n# variant halma-8x8\n8-26'
    one, two, three = (entry.record for entry in scan(text.encode(), "halma-8x8"))
    assert (one.tags, one.comments, one.root.children[0].mark) == ({"Event": "8 26"}, {1: "not 9-27", 2: "12"}, "!")
    assert (one.result.winners, moves(two.game), moves(three.game)) == ((0,), "b1-d3", "a2-c4")


def test_different_games_fit():
    with pytest.raises(FileError, match=r'line 1: different games .*"a1=0 b1=1".*"a1=0 b1=8".* numbering='):
        read("9 25", "ugolki-3x4,camp=3-3-2-1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("8 26\n46 37\n0 33", r"line 3: no numbering .* illegal move a1-b5.* variant=.* numbering="),
        ("8 26\n46 37\n0", "line 3: .*from a1 has no end"),
        ("8 26\n46 37\n37", "line 2: .*from f5 has no end"),
        ("8 26\n46 99", "line 2: .*99 is no square"),
        ("8 26\na 46 c 37", "line 2: cannot read"),
        ("8 26\n#REF!,37", "line 2: cannot read '#REF!"),
        ("8 26\nPass", "line 2: no numbering"),
        ("8 26\ng6-f5\n0 34", "line 2: cannot read 'g6-f5'"),
        ("1. 8 26\n2. 46 37\n3. 0 18 34. 62 28", "line 3: move 34 cannot follow move 3"),
    ],
)
def test_bad_numbers(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_bad_numberings():
    with pytest.raises(halma.ArgumentError, match="a1=0 b1=1"):
        read("8 26", numbering="rows")
    with pytest.raises(FileError, match="no numbering of this board is like"):
        read("8 26", numbering="a1=3")
    with pytest.raises(FileError, match="numbering= is for moves that are written as numbers"):
        read("a2-c4", numbering="a1=0")


def test_openspiel_is_written_as_it_prints(samples):
    text = (samples / "cases" / "hole-numbers.txt").read_text()
    written = halma.dumps(read(text, None).record, "openspiel")
    assert written.splitlines()[2:] == text.splitlines()[1:]
    with pytest.raises(halma.ArgumentError, match="for a star"):
        halma.dumps(Game(), "openspiel")


def test_the_variant_is_found_too(samples):
    entry = read((samples / "cases" / "axial.txt").read_text(), None)
    assert (str(entry.record.game.rules), entry.variant_assumed) == ("chinese-checkers", True)
    with pytest.raises(FileError, match="fit chinese-checkers and chinese-checkers-3p; name one with variant="):
        read("(2,-6) (2,-4)", None)


def test_a_list_of_numbers_is_not_written_over(cli, tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(held := "# variant halma-8x8\n8 26\n")
    for how in {}, {"append": True}, {"index": 0}:
        with pytest.raises(FileError):
            halma.save(halma.loads(MOVES, "halma-8x8"), file, **how)
    assert cli("analyse", file, "--depth", 1, "--annotate", file).status == 2
    assert file.read_text() == held
