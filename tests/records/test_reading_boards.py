"""CSCI 561 files and grids of digits."""

import io

import numpy as np
import pytest

import halma
from halma import FileError, Game
from halma.records import AssumptionWarning, csci561_output, scan

GRID_FEN = "4BBBA/5BB1/7B/2AA3B/A1A1B3/AA6/1BA5/AB1A4 A 1"
INPUT_FEN = "11BB1B1/11BBB1B/11BBB2/13BB1/11BBBBB/9BB5/16/16/4AA10/4A11/3AA11/AA1AA11/1AA13/3A12/A3A11/AAAAA11 B 1"


@pytest.fixture
def grid(samples):
    return (samples / "grid.txt").read_text()


@pytest.fixture
def homework(samples):
    return (samples / "input.txt").read_text()


def test_an_input_with_its_header(samples):
    loaded = next(scan(samples / "input.txt"))
    assert loaded.record.game == Game("csci561", INPUT_FEN)
    assert (loaded.kind, loaded.mode, loaded.seconds) == ("csci561", "GAME", 42.5)


def test_an_input_as_typed(homework):
    for text in (
        homework.lower(),
        homework.replace("42.5", "42,5"),
        homework.replace("...", "…"),
        "# test\n" + homework,
    ):
        assert halma.loads(text) == Game("csci561", INPUT_FEN)
    assert halma.loads(homework, "halma") == Game("halma", INPUT_FEN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("GAME", "MATCH", "line 1: .*SINGLE or GAME"),
        ("GAME\n", "", "line 1: .*SINGLE or GAME"),
        ("WHITE", "RED", "line 2: .*BLACK or WHITE"),
        ("42.5", "nan", "line 3: the time left"),
        ("42.5\n", "", "line 3: the time left"),
        ("B...B.", "B...X.", "line 5: a square is one of B W ., not 'X'"),
        ("B...B.", "B...B", "line 5: this row has 15 squares"),
        ("B...B.", "B.....", "line 4: BLACK has 18 pieces, but csci561 takes 19"),
        ("...........WW.W.\n", "", "line 18: the board stops after 15 of its 16 rows"),
        ("WW.W.\n", "WW.W.\n................\n", "line 20: .*one more"),
    ],
)
def test_a_bad_input(homework, old, new, message):
    with pytest.raises(FileError, match=message):
        halma.loads(homework.replace(old, new))


def test_an_output_has_a_line_for_each_hop():
    game = Game("csci561")
    assert csci561_output(game, "e2-f3") == "E 4,1 5,2\n"
    game = Game("halma")
    for move in ("e2-f3", "l15-k14", "f3-f4", "k14-j13"):
        game.push(move)
    assert csci561_output(game, "c1-g5") == "J 2,0 4,2\nJ 4,2 6,4\n"
    with pytest.raises(halma.ArgumentError, match="16×16"):
        csci561_output(Game("halma-8x8"), "a2-c4")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_published_outputs_are_legal_and_written_alike(published, number):
    game = halma.load(published / "positions" / f"csci561_{number}_input.txt")
    answer = (published / "positions" / f"csci561_{number}_output.txt").read_text()
    words = answer.split()
    points = [point.split(",") for point in (words[1], *words[2::3])]
    written = csci561_output(game, "-".join(f"{chr(ord('a') + int(x))}{int(y) + 1}" for x, y in points))
    assert (written.split()[:2], written.split()[-1]) == (words[:2], words[-1])
    assert written.count("\n") <= len(answer.splitlines())


@pytest.mark.parametrize(
    "restyle",
    [
        lambda text: text,
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", "").replace("0", "."),
        lambda text: text.replace(" ", "\t"),
        lambda text: "sep=;\n" + text.replace(" ", ";").replace("1", "\uff11"),
        lambda text: text.replace(" ", ".00E+00,").replace("\n", ".00E+00\n"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.replace(" ", ";").replace("\n", ";;\n") + ";;;;\n",
        lambda text: text.replace(" ", ".0,").replace("\n", ".0\n"),
        lambda text: str(np.loadtxt(io.StringIO(text), int)),
        lambda text: str(np.loadtxt(io.StringIO(text))),
        lambda text: "".join(" ".join(f"{int(c):.18e}" for c in row.split()) + "\n" for row in text.splitlines()),
        lambda text: "[\n" + ",\n".join(str([int(c) for c in row.split()]) for row in text.splitlines()) + "\n]",
        lambda text: str(np.loadtxt(io.StringIO(text), int).tolist()),
    ],
)
def test_ways_to_write_a_grid(grid, restyle):
    assert halma.loads(restyle(grid), corner="bottom-right", turn=1) == Game("halma-8x8", GRID_FEN)


def test_each_corner_becomes_a1(grid):
    rows = grid.splitlines()
    mirrored = [row[::-1] for row in rows]
    for corner, view in {"bottom left": mirrored, "Top-Left": mirrored[::-1], "top_right": rows[::-1]}.items():
        assert halma.loads("\n".join(view), corner=corner, turn="2").fen() == GRID_FEN.replace(" A ", " B ")


def test_only_the_start_gives_its_corner_away():
    start = "2 2 0 0\n2 0 0 0\n0 0 0 1\n0 0 1 1\n"
    with pytest.warns(AssumptionWarning) as stated:
        assert halma.loads(start) == Game("halma,size=4,pieces=3")
    assert ["started bottom-right" in str(stated[0].message), "turn=" in str(stated[1].message)] == [True, True]
    with pytest.raises(FileError, match="give player 1's with corner="):
        halma.loads("2 2 0 0\n0 2 0 0\n0 0 1 0\n0 0 1 1\n")  # one move in, or one move from the end


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 2 2 2 0 0 0 0", "1 2 2 2 0 0 0", "line 1: this row has 7 squares, but the board is 8 wide"),
        ("1 2 2 2", "1 2 2 3", "line 1: .*armies of one size.* 1 × '3'"),
        ("0 2 2 0", "0 2 x 0", "line 2: .* 1 × 'x'"),
        ("0 2 2 0", "0 2 0 0", "10 × '1', 9 × '2'"),
        ("1 2 2 2 0 0 0 0", "1 2 2 2 1 2 0 0", "line 1: no preset or usual camp has 8 rows and 2 × 11 pieces"),
        ("0 0 0 0 1 0 2 1\n", "", "9 × '2', 8 × '1'"),
    ],
)
def test_a_bad_grid(grid, old, new, message):
    with pytest.raises(FileError, match=message):
        halma.loads(grid.replace(old, new), corner="bottom-right")


def test_bad_grid_options(grid, homework):
    with pytest.raises(FileError, match="8×8 squares, and halma has another"):
        halma.loads(grid, "halma", corner="top-left")
    with pytest.raises(halma.ArgumentError, match="1 to 6 or A to F, not 0"):
        halma.loads(grid, turn=0)
    with pytest.raises(halma.ArgumentError, match="the corner is one of"):
        halma.loads(grid, corner="north")
    with pytest.raises(FileError, match="turn= is for a diagram"):
        halma.loads(homework, turn=1)


def test_published_grids(published):
    with pytest.warns(AssumptionWarning):
        assert halma.load(published / "positions" / "digits_start.txt") == Game("halma")
    midgame = published / "positions" / "digits_midgame.txt"
    with pytest.raises(FileError, match="corner="):
        halma.load(midgame)
    game = halma.load(midgame, corner="bottom-left", turn=2)
    assert (game.piece_at("a2"), game.piece_at("c15"), game.turn) == (0, 1, 1)
