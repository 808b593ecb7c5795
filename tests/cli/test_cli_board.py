import io
import math
import re

import pytest
from rich.console import Console

import halma
from halma.cli.board import draw
from halma.cli.plot import score_plot


def console(**settings):
    return Console(file=io.StringIO(), width=80, **{"color_system": None, **settings})


def plain(rows):
    return [row.plain.rstrip() for row in rows]


def test_camps_and_the_last_path_show_without_colour():
    game = halma.Game("halma,size=6,pieces=3", "4BB/5B/3A2/6/1A4/A5 A 1")
    game.push("a1-e5")
    assert plain(draw(game, console())) == [
        " 6  .  .  .  .  B  B",
        " 5  .  .  .  . [A] B",
        " 4  .  .  .  A  .  .",
        " 3  .  .  *  .  .  .",
        " 2  +  A  .  .  .  .",
        " 1  o  +  .  .  .  .",
        "    a  b  c  d  e  f",
    ]


def test_every_hole_of_the_star_shows_its_name_and_its_piece():
    game = halma.Game("chinese-checkers-4p")
    shown = {
        letter + row.split()[0]: symbol
        for row in plain(draw(game, console()))
        for symbol, letter in re.findall(r"(\S)([a-m])", row)
    }
    assert set(shown) == set(game.rules.squares)
    assert all(shown[square] == "ABCD"[seat] for seat in range(4) for square in game.pieces(seat))


@pytest.mark.parametrize("variant", [*halma.variants(), "halma,directions=6"])
def test_boards_are_rectangles(variant):
    assert len({len(row) for row in draw(halma.Game(variant), console())}) == 1


def test_seats_differ_in_shape_and_turn_into_letters_without_colour():
    game = halma.Game("chinese-checkers-6p")
    coloured = "".join(plain(draw(game, console(color_system="256", no_color=False))))
    assert [coloured.count(shape) for shape in "●■▲◆★▼"] == [10] * 6
    assert plain(draw(game, console(color_system="256", no_color=True))) == plain(draw(game, console()))


def test_the_plot_scales_and_keeps_its_edge_for_proofs():
    assert plain(score_plot([1.5, -3, math.inf], [1, 1, 2], {1: "B"}, console())) == [
        "   won       ███",
        "    +3       ███",
        "    +2 ▄▄▄   ███",
        "    +1 ███   ███",
        "     0 ───B─────",
        "    -1    ███",
        "    -2    ███",
        "    -3    ███",
        "  lost",
        "  move 1     2",
    ]


def test_a_long_game_fits_the_width_and_keeps_its_marks():
    rows = plain(score_plot([0.5] * 1000, range(1000), {501: "A"}, console()))
    assert max(map(len, rows)) <= 80
    assert rows[4].count("A") == 1
