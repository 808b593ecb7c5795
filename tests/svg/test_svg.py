import itertools
import math
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import halma
from halma import svg
from halma.svg._layout import Layout
from halma.svg._style import PITCH, SEAT_COLOURS
from web_cases import ODD_VARIANTS, OTHER_BOARDS, VARIANTS, random_game

NS = "{http://www.w3.org/2000/svg}"
MARKUP = '</text><script>alert("x")</script>&amp;'


def chained():
    game = halma.Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
    game.push("a2-e4")
    return game


def texts(picture, tag="text"):
    return [node.text for node in ElementTree.fromstring(picture).iter(NS + tag)]


def square_at(layout, x, y):
    (square,) = (name for name, centre in layout.centres.items() if abs(centre - complex(float(x), float(y))) < 0.2)
    return square


def pieces_in(root, layout):
    """Reads the position back from the drawing."""
    found = []
    for group in root.iter(NS + "g"):
        place = re.fullmatch(r"translate\((.+),(.+)\)", group.get("transform", ""))
        seats = [SEAT_COLOURS.index(part.get("fill")) for part in group if part.get("fill") in SEAT_COLOURS]
        if place and seats:
            found.append((square_at(layout, *place.groups()), *seats))
    return sorted(found)


def pieces_of(game):
    return sorted((square, seat) for seat in range(game.rules.players) for square in game.pieces(seat))


def landings(picture, layout):
    dots = (dot for dot in ElementTree.fromstring(picture).iter(NS + "circle") if dot.get("stroke-width") == "1.5")
    return [square_at(layout, dot.get("cx"), dot.get("cy")) for dot in dots]


def frame(picture, share):
    """The animation with all that is hidden at this share of its loop taken out."""
    root = ElementTree.fromstring(picture)
    for parent in list(root.iter()):
        for group in list(parent):
            if (switch := group.find(NS + "animate")) is not None:
                times = [float(time) for time in switch.get("keyTimes").split(";")]
                assert times[0] == 0
                assert times == sorted(set(times))
                if switch.get("values").split(";")[sum(time <= share for time in times) - 1] == "none":
                    parent.remove(group)
    return root


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("flipped", [False, True])
def test_a_picture_shows_the_position(variant, flipped):
    game = random_game(variant, 9)
    root = ElementTree.fromstring(svg.board(game, flipped=flipped))
    assert pieces_in(root, Layout(game.rules, flipped=flipped)) == pieces_of(game)


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers", ODD_VARIANTS[0]])
def test_a_starts_at_the_bottom_unless_flipped(variant):
    rules = halma.Rules(variant)
    upright, flipped = Layout(rules), Layout(rules, flipped=True)
    assert upright.centres["a1"].imag > upright.height / 2 > flipped.centres["a1"].imag
    assert upright.centres["a2"].real < upright.centres["b2"].real


@pytest.mark.parametrize("variant", ["chinese-checkers", "diamond", ODD_VARIANTS[0], OTHER_BOARDS[1]])
def test_all_six_directions_are_drawn_equally_long(variant):
    game = random_game(variant, 30)
    layout = Layout(game.rules)
    legs = (itertools.pairwise(layout.points(game.path(move))) for move in game.legal_moves())
    assert {round(abs(end - start) / PITCH, 6) for leg in legs for start, end in leg} == {1, 2}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_picture_has_an_even_margin_round_the_board(variant):
    parts = svg.parts(variant)
    xs, ys = zip(*parts["squares"].values(), strict=True)
    margins = [min(xs), min(ys), parts["width"] - max(xs), parts["height"] - max(ys)]
    assert margins == pytest.approx([margins[0]] * 4, abs=0.5)
    assert PITCH < margins[0] < 2 * PITCH


@pytest.mark.parametrize(("variant", "camps"), [("chinese-checkers-73", 2), ("diamond", 6), (OTHER_BOARDS[3], 4)])
def test_a_goal_is_painted_if_it_is_nobodys_home(variant, camps):
    ground = ElementTree.fromstring(svg.parts(variant)["ground"])
    assert len(ground.findall(f".//path[@stroke-width='{PITCH}']")) == camps


def test_coordinates():
    assert sorted(texts(svg.board(halma.Game("winther-4x4-6")))) == sorted("abcd1234" * 2)
    assert sorted(texts(svg.board(halma.Game("halma,size=4x6,pieces=3")))) == sorted("abcd123456" * 2)
    star = halma.Game("chinese-checkers")
    assert texts(svg.board(star)) == list(star.rules.squares)
    assert texts(svg.board(star, coordinates=False)) == []


def test_pieces_bear_letters_when_there_are_many_seats():
    assert sorted(texts(svg.board(halma.Game("chinese-checkers-6p"), coordinates=False))) == sorted("ABCDEF" * 10)


def test_the_last_move_and_arrows_follow_the_chain():
    game = chained()
    layout = Layout(game.rules)
    assert landings(svg.board(game), layout) == ["c4"]
    assert landings(svg.board(game, last_move=False), layout) == []
    assert len(game.moves) == 1
    move = game.pop()
    assert landings(svg.board(game, arrows=[move]), layout) == ["c4"]
    direct = svg.board(game, arrows=[("A2", "e4")])
    assert landings(direct, layout) == []
    assert direct != svg.board(game)


def test_a_pass_draws_no_trail():
    game = halma.Game("halma,size=4,pieces=4,directions=4,backward=false", "2AA/B2A/B2A/B1B1 A 13")
    assert svg.board(game, arrows=["pass"]) == svg.board(game)
    game.push("pass")
    assert svg.board(game) == svg.board(game, last_move=False)
    assert any(line.endswith(" pass") for line in texts(svg.animation(game)))


def test_pictures_can_share_a_page():
    game = chained()
    for picture in (svg.board(game, arrows=["h5-h4"]), svg.animation(game), svg.score_plot(game, [0, 1])):
        assert not re.search(r"\b(id|class|href|style)=|<(style|script|defs)|url\(", picture)


def test_notebooks_show_games_and_pictures():
    game = chained()
    picture = svg.board(game)
    assert game._repr_svg_() == picture._repr_svg_() == picture
    assert type(pickle.loads(pickle.dumps(picture))) is str


def test_size_is_the_width():
    root = ElementTree.fromstring(svg.board(halma.Game(), size=300))
    assert (root.get("width"), root.get("height")) == ("300", "300")


@pytest.mark.parametrize(("words", "shown"), [(MARKUP, MARKUP), ("a\x00\x1b\uffff", "a" + "\ufffd" * 3)])
def test_words_stay_text(words, shown):
    game = random_game("halma", 1)
    assert shown in texts(svg.board(game, caption=words))
    assert shown in texts(svg.animation(game, caption=words))
    plot = svg.score_plot(game, [0, 1], mistakes={0: words}, caption=words)
    assert shown in texts(plot)
    assert texts(plot, "title")[-1].endswith(shown)


def test_a_long_caption_is_wrapped_and_cut():
    lines = texts(svg.board(halma.Game("winther-4x4-6"), coordinates=False, caption="word " * 500))
    assert len(lines) == 3
    assert lines[-1].endswith("…")


@pytest.mark.parametrize("variant", ["halma-8x8", "diamond", OTHER_BOARDS[0], "halma-4p,size=6,pieces=3,vacate=3"])
def test_an_animation_shows_every_position_in_turn(variant):
    game = random_game(variant, 14)
    picture, layout = svg.animation(game, seconds_per_move=1), Layout(game.rules)
    (length,) = set(re.findall(r'dur="([\d.]+)s"', picture))
    if "vacate" in variant:
        assert not all(game.pieces(seat) for seat in range(4))
    for ply in range(len(game.moves), -1, -1):
        assert pieces_in(frame(picture, (ply + 0.95) / float(length)), layout) == pieces_of(game)
        if ply:
            game.pop()


def test_an_animation_without_moves_is_the_board():
    assert svg.animation(halma.Game()) == svg.board(halma.Game())


def test_the_plot_follows_the_leads_and_marks_the_mistakes():
    game = random_game("halma-8x8", 4)
    root = ElementTree.fromstring(svg.score_plot(game, [0, 1, -1, 2, math.inf], mistakes={1: "too slow"}))
    points = [tuple(map(float, point.split(","))) for point in root.find(NS + "polyline").get("points").split()]
    level, one = points[0][1], points[0][1] - points[1][1]
    assert one > 0
    assert [(level - y) / one for _, y in points] == pytest.approx([0, 1, -1, 2, 3], abs=0.02)
    assert [label.text for label in root.iter(NS + "text")][:7] == ["lost", "−2", "−1", "0", "+1", "+2", "won"]
    (mark,) = root.iter(NS + "circle")
    assert (float(mark.get("cx")), float(mark.get("cy"))) == pytest.approx(points[2], abs=0.1)
    assert mark.get("fill") == SEAT_COLOURS[1]


@pytest.mark.parametrize(("plies", "leads"), [(0, [0]), (1, [0]), (2, [math.inf] * 3), (2, np.zeros(3, np.float32))])
def test_the_plot_takes_short_and_flat_games(plies, leads):
    line = ElementTree.fromstring(svg.score_plot(random_game("halma", plies), leads)).find(NS + "polyline")
    assert len(line.get("points").split()) == len(leads)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda game: svg.board("halma"), "has to be a Game"),
        (lambda game: svg.board(game, arrows="h5-h4"), "a list of moves"),
        (lambda game: svg.board(game, arrows=["h8-a1"]), "illegal move"),
        (lambda game: svg.board(game, arrows=[("a1", "a1")]), "two different squares"),
        (lambda game: svg.board(game, arrows=[("a1", "p9")]), "p9"),
        (lambda game: svg.board(game, size=0), "size has to be"),
        (lambda game: svg.board(game, caption=3), "caption has to be"),
        (lambda game: svg.animation(game, seconds_per_move=1e-9), "at least 0.01"),
        (lambda game: svg.score_plot(game, [0, 1, 2]), "2 positions"),
        (lambda game: svg.score_plot(game, [0, math.nan]), "not nan"),
        (lambda game: svg.score_plot(game, [0, "1"]), "a number"),
        (lambda game: svg.score_plot(game, [0, 1], mistakes={1: ""}), "ply has to be"),
        (lambda game: svg.score_plot(game, [0, 1], mistakes=[0]), "a dict"),
        (lambda game: svg.score_plot(game, [0, 1], seat=2), "seat has to be"),
    ],
)
def test_bad_arguments_are_named(draw, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        draw(chained())


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def cielab(colour, vision):
    encoded = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92)
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    x, y, z = np.cbrt(to_xyz @ np.clip(np.array(vision) @ linear, 0, 1) / to_xyz.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_seat_colours_stay_apart_for_the_colour_blind(vision):
    seen = [cielab(colour, VISIONS[vision]) for colour in SEAT_COLOURS]
    assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(seen, 2)) > 25
    assert np.linalg.norm(seen[0] - seen[1]) > 80


def test_a_long_hop_arches_higher_and_rings_its_hurdle():
    def drawn(hurdle, move):
        game = halma.Game("halma,size=9,pieces=1,hops=long", f"9/9/9/9/9/9/A{hurdle}/9/9 A 1")
        game.push(move)
        trail = ElementTree.fromstring(svg.board(game))
        shaft = next(path.get("d") for path in trail.iter(NS + "path") if "Q" in path.get("d"))
        _, start_y, _, bend_y, *_ = map(float, re.findall(r"[\d.]+", shaft))
        rings = [ring for ring in trail.iter(NS + "circle") if ring.get("stroke-dasharray")]
        return start_y - bend_y, [square_at(Layout(game.rules), ring.get("cx"), ring.get("cy")) for ring in rings]

    (short_lift, short_rings), (long_lift, long_rings) = drawn("B7", "a3-c3"), drawn("3B4", "a3-i3")
    assert (short_rings, long_rings) == ([], ["e3"])
    assert long_lift > 2 * short_lift > 0


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("variant", [*VARIANTS, "halma,hops=long", "chinese-checkers,hops=long"])
def test_every_hop_and_no_step_has_an_arch_that_rises_at_right_angles(variant, flipped):
    game = random_game(variant, 40)
    layout = Layout(game.rules, flipped=flipped)
    for move in game.legal_moves():
        for start, end in itertools.pairwise(layout.points(game.path(move))):
            leg = end - start
            lift = complex(*layout.arches.get(f"{round(leg.real)},{round(leg.imag)}", ()))
            assert bool(lift) == (abs(leg) > 1.5 * PITCH)
            assert lift.imag <= 0
            assert (lift / leg).real == pytest.approx(0, abs=1e-3)
