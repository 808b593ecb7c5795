"""Presets and options: the boards that they make, and what is refused."""

import random
from itertools import product

import pytest

import halma
import reference
from playouts import names, random_variant


def assert_same_board(text):
    rules, variant = halma.Rules(text), reference.read_variant(text)
    assert rules.players == variant.players
    assert rules.squares == names(variant, variant.board.names)
    assert {name: rules.xy(name) for name in rules.squares} == variant.board.squares
    for seat in range(variant.players):
        assert rules.home(seat) == names(variant, variant.home(seat)), text
        assert rules.goal(seat) == names(variant, variant.goal(seat)), text
    assert halma.Game(rules).fen() == reference.write_fen(reference.start(variant))
    assert reference.read_variant(str(rules)) == variant
    assert halma.Rules(str(rules)) == rules


def is_allowed(text):
    """Asks the reference, and sees that the core agrees."""
    try:
        reference.read_variant(text)
    except reference.Refused:
        with pytest.raises(halma.VariantError):
            halma.Rules(text)
        return False
    assert_same_board(text)
    return True


def test_the_presets():
    assert halma.variants() == list(reference.PRESETS)
    assert len([name for name in halma.variants() if name.startswith("winther")]) == 14
    assert halma.Rules("grasshopper") == halma.Rules("halma-8x8")


@pytest.mark.parametrize("preset", reference.PRESETS)
def test_a_presets_board(preset):
    assert_same_board(preset)
    assert str(halma.Rules(preset)) == preset


def test_every_size_camp_and_number_of_players():
    choices = product(range(3, 18), [0, 5, *reference.CAMP_WIDTHS], range(6))
    verdicts = {is_allowed("halma,size={},pieces={},players={}".format(*choice)) for choice in choices}
    assert verdicts == {True, False}


def test_mixed_options():
    chance = random.Random(3)
    assert {is_allowed(random_variant(chance)) for _ in range(500)} == {True, False}


def test_camps_are_rotations_and_not_mirror_images():
    rules = halma.Rules("halma,size=5,pieces=2,players=4")
    assert [rules.home(seat) for seat in range(4)] == [("a1", "b1"), ("a4", "a5"), ("d5", "e5"), ("e1", "e2")]


def test_the_star():
    rules = halma.Rules("chinese-checkers-6p")
    assert (len(rules.squares), rules.xy("a1"), rules.xy("a17"), rules.xy("e9")) == (121, (12, 0), (4, 16), (8, 8))
    for seat, tip in enumerate(["a1", "a5", "a13", "a17", "m13", "m5"]):
        assert tip in rules.home(seat)
        assert tip in rules.goal((seat + 3) % 6)


@pytest.mark.parametrize(
    "typed",
    [
        " halma-8x8 , vacate = 20 , first = B , lock_goal = true ",
        "HALMA-8X8,Vacate=20,FIRST=b,Lock_Goal=True",
        "halma–8×8,vacate=20,first=B,lock-goal=yes,\r\n",
        "\ufeffgrasshopper,\u00a0lock_goal=1,first=B,vacate=20",
        "halma,size=8,pieces=10,vacate=20,first=B,lock_goal=on,teams=false",
    ],
)
def test_a_variant_as_people_type_it(typed):
    assert halma.Rules(typed) == halma.Rules("halma-8x8,first=B,vacate=20,lock_goal=true")


@pytest.mark.parametrize(
    "text",
    [
        "halma,vacate=19",
        "halma,vacate=1000000000,max_moves=1000000000",
        "halma,max_moves=1",
        "halma-3p,size=4,pieces=4",  # the camps cover the board, but the fourth is empty
        "chinese-checkers-4p,teams=true",
        "chinese-checkers,players=1",
    ],
)
def test_the_edge_of_what_is_allowed(text):
    assert is_allowed(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hlama", r"unknown variant 'hlama'; did you mean halma\?"),
        ("halma8x8", r"did you mean halma-8x8\?"),
        ("chinese checkers", r"did you mean chinese-checkers\?"),
        ("grashopper", r"did you mean grasshopper\?"),
        ("winter-7x7-10", r"did you mean winther-7x7-10\?"),
        ("csci", r"did you mean csci561\?"),
        ("", "name of a preset"),
        ("vacate=40", "name of a preset"),
        ("halma vacate=40", "comma before each option"),
        ("halma,vacate=40 size=8", "comma is missing .* 'vacate=40 size=8'"),
        ("halma,vacat=40", r"unknown option 'vacat'; did you mean vacate\?"),
        ("halma,=4", "an option has a name"),
        ("halma,vacate=40,vacate=50", "vacate is given twice"),
        ("halma,vacate", "vacate has no value.* a whole number"),
        ("halma-4p,teams", "teams has no value.* true or false"),
        ("halma,size=8x8", "size has to be a whole number, not '8x8'"),
        ("halma,vacate=40.5", "vacate has to be a whole number"),
        ("halma,backward=maybe", "backward has to be true or false, not 'maybe'"),
        ("halma,win=any", "win has to be all or filled"),
        ("halma,first=1", "first has to be a seat's letter"),
        ("halma,first=C", r"first has to be a seat in the game \(from A to B\), not C"),
        ("halma,players=1,first=B", r"first has to be a seat in the game \(A\), not B"),
        ("halma,size=3,pieces=1", "size has to be from 4 to 16, not 3"),
        ("halma,size=17", "size has to be from 4 to 16, not 17"),
        ("halma,size=-3", "size has to be from 4 to 16, not -3"),
        ("halma,size=4294967312", "size is out of range"),  # 16, if it wrapped round
        ("halma,size=" + "9" * 50, "size is out of range"),
        ("halma,pieces=5", "pieces has to be one of 1, 2, 3, 4, 6, 9, 10, 13, 15, 19, 21, not 5"),
        ("halma,pieces=-1", "pieces has to be one of"),
        ("halma,directions=5", "directions has to be 4, 6 or 8, not 5"),
        ("halma,players=0", "players has to be from 1 to 4"),
        ("halma,players=-2", "players has to be from 1 to 4"),
        ("halma,players=6", "players has to be from 1 to 4 on a square board, not 6"),
        ("chinese-checkers,players=5", "players has to be 1 to 4 or 6 on the star, not 5"),
        ("halma,max_moves=0", "max_moves has to be at least 1"),
        ("halma,max_moves=1000000001", "max_moves has to be at most 1000000000"),
        ("halma,vacate=18", "vacate has to be 0 or at least 19"),
        ("halma,vacate=-1", "vacate has to be 0 or at least 19"),
        ("halma,vacate=1000000001", "vacate has to be at most 1000000000"),
        ("halma,size=4", "camps of 19 pieces on a 4x4 board do not fit"),
        ("halma,size=6", "overlap"),
        ("halma,size=6,players=1", "overlap"),
        ("halma-3p,size=9", "overlap"),
        ("halma-4p,size=4,pieces=4", "leave no empty square"),
        ("halma-3p,directions=6", "directions=6 .* at most two players"),
        ("halma,teams=true", "teams takes four players"),
        ("chinese-checkers-6p,teams=true", "teams takes four players"),
        ("halma-teams,play_on=true", "teams cannot go with play_on"),
        ("halma-teams,win=filled", "win=filled cannot go with teams"),
        ("csci561,play_on=true", "win=filled cannot go with play_on"),
        *(
            (f"chinese-checkers,{setting}", f"{setting.split('=')[0]} does not apply on the star")
            for setting in [
                "size=9",
                "pieces=6",
                "directions=6",
                "backward=false",
                "forced_jump=true",
                "leave_first=true",
            ]
        ),
    ],
)
def test_a_refused_variant_names_the_cause(text, cause):
    for make in (halma.Rules, halma.Game):
        with pytest.raises(halma.VariantError, match=cause):
            make(text)


@pytest.mark.parametrize("junk", ["\0", "\x1b[2J", "a\nb", "\udc80", "é" * 10_000, "x" * 100_000], ids=range(6))
@pytest.mark.parametrize("frame", ["{}", "halma,{}=1", "halma,size={}"])
def test_junk_gets_one_short_printable_line(frame, junk):
    with pytest.raises(halma.VariantError) as caught:
        halma.Rules(frame.format(junk))
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 150
