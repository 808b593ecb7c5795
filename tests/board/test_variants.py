"""Presets and options: the boards that they make, and what is refused."""

import random
from itertools import combinations, product

import pytest

import halma
import reference
from playouts import names, random_board_variant, random_regional_variant, random_variant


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
    assert reference.read_variant(rules.canonical_text) == variant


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
    assert str(halma.Rules("corners")) == "ugolki"


@pytest.mark.parametrize("preset", reference.PRESETS)
def test_a_presets_board(preset):
    assert_same_board(preset)
    assert str(halma.Rules(preset)) == preset


def test_every_size_camp_and_number_of_players():
    choices = product(range(3, 18), [0, 5, *reference.CAMP_WIDTHS], range(6))
    verdicts = {is_allowed("halma,size={},pieces={},players={}".format(*choice)) for choice in choices}
    assert verdicts == {True, False}


@pytest.mark.parametrize("draw", [random_variant, random_regional_variant, random_board_variant])
def test_mixed_options(draw):
    chance = random.Random(3)
    assert {is_allowed(draw(chance)) for _ in range(500)} == {True, False}


def test_camps_are_rotations_and_not_mirror_images():
    rules = halma.Rules("halma,size=5,pieces=2,players=4")
    assert [rules.home(seat) for seat in range(4)] == [("a1", "b1"), ("a4", "a5"), ("d5", "e5"), ("e1", "e2")]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("halma,camp=3-3-3", "halma,pieces=9"),
        ("halma,camp=5-5-4-3-2", "halma"),
        ("halma,pieces=6,camp=4 – 4", "halma,camp=4-4"),
        ("halma,camp=4-4,pieces=6", "halma,pieces=6"),
        ("ugolki-3x4,camp=3-3-3-3", "ugolki-3x4,camp=3-3-3-3"),
        ("ugolki-3x4,camp=3-3-3", "ugolki-3x4,pieces=9"),
        ("halma-8x8,camp=5-5", "halma-8x8,camp=5-5"),
        ("halma,size=8x8,pieces=10", "halma,size=8,pieces=10"),
        ("halma,size=12 × 9", "halma,size=12x9"),
        ("chinese-checkers,point=3", "chinese-checkers,point=3"),
        ("chinese-checkers,point=3,pieces=10", "chinese-checkers,point=3,pieces=10"),
        ("chinese-checkers,pieces=10,point=3", "chinese-checkers,point=3"),
        ("diamond,point=3", "diamond,pieces=6"),
        ("diamond,point=4", "diamond,point=4"),
        ("chinese-checkers,homes=0-3", "chinese-checkers"),
        ("chinese-checkers,homes=0-2-4", "chinese-checkers,players=3"),
        ("chinese-checkers,players=5,homes=0-2", "chinese-checkers,homes=0-2"),
        ("chinese-checkers,homes=0-2,players=4,teams=true", "chinese-checkers,players=4,teams=true"),
    ],
)
def test_the_later_of_two_options_for_one_thing_holds(typed, text):
    assert str(halma.Rules(typed)) == text
    assert halma.Rules(typed) == halma.Rules(text)


def test_every_star_and_seating():
    seatings = ["-".join(map(str, (0, *others))) for count in range(6) for others in combinations(range(1, 6), count)]
    choices = product(range(1, 6), [3, 6, 10, 15], seatings)
    verdicts = {is_allowed("chinese-checkers,point={},pieces={},homes={}".format(*choice)) for choice in choices}
    assert verdicts == {True, False}


def test_every_oblong_board():
    choices = product(range(3, 18), range(3, 18), ["4", "5-5", "2-2-2-2-1"])
    assert {is_allowed("halma,size={}x{},camp={}".format(*choice)) for choice in choices} == {True, False}


@pytest.mark.parametrize("preset", reference.PRESETS)
def test_a_title_names_its_preset(preset):
    title = halma.Rules(preset).title
    assert str(halma.Rules(title)) == str(halma.Rules(preset.replace("-", " "))) == preset
    assert str(halma.Rules(f"{title.upper()}, max_moves=7")) == f"{preset},max_moves=7"


def test_camps_of_fifteen_on_the_star():
    rules = halma.Rules("chinese-checkers-15,players=3")
    assert rules.home(0)[10:] == ("e5", "f5", "g5", "h5", "i5")
    assert [len(set(rules.goal(0)) & set(rules.home(seat))) for seat in range(3)] == [0, 1, 1]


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
        "chinese-checkers-6p,teams=true,own_points=true",
        "halma,camp=5-5-5-5-5",
        "halma,camp=16",
        "halma,size=5,camp=5-5-2",
        "ugolki,equal_moves=false,win=filled",
    ],
)
def test_the_edge_of_what_is_allowed(text):
    assert is_allowed(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hlama", r"unknown variant 'hlama'; did you mean halma\?"),
        ("halma8x8", r"did you mean halma-8x8\?"),
        ("chinese chekers", r"did you mean chinese-checkers\?"),
        ("grashopper", r"did you mean grasshopper\?"),
        ("winter-7x7-10", r"did you mean winther-7x7-10\?"),
        ("csci", r"did you mean csci561\?"),
        ("Sternhalma", r"did you mean chinese-checkers\?"),
        ("stern halma", r"did you mean chinese-checkers\?"),
        ("ugolky", r"did you mean ugolki\?"),
        ("уголки", r"did you mean ugolki\?"),
        ("ugolki-3x3", r"did you mean ugolki\?"),
        ("ugolki-4x3", r"did you mean ugolki-(3x4|4x4)\?"),
        ("superhalma", r"did you mean super-halma\?"),
        ("checkers", r"did you mean chinese-checkers\?"),
        ("", "name of a preset"),
        ("vacate=40", "name of a preset"),
        ("halma vacate=40", "comma before each option"),
        ("halma,vacate=40 size=8", "comma is missing .* 'vacate=40 size=8'"),
        ("halma,vacat=40", r"unknown option 'vacat'; did you mean vacate\?"),
        ("halma,=4", "an option has a name"),
        ("halma,vacate=40,vacate=50", "vacate is given twice"),
        ("halma,vacate", "vacate has no value.* a whole number"),
        ("halma-4p,teams", "teams has no value.* true or false"),
        *((f"halma,size={size}", "size has to be a whole number, or files by ranks") for size in ["8x", "x8", "8x8x8"]),
        ("halma,size=3x9,pieces=1", "size has to be from 4 to 16, not 3"),
        ("halma,size=9x17", "size has to be from 4 to 16, not 17"),
        ("halma,size=0x9", "size has to be from 4 to 16, not 0"),
        ("halma,size=4x16", "camps of 19 pieces on a 4x16 board do not fit"),
        ("halma-3p,size=16x12", "an oblong board takes one or two players, not 3"),
        ("halma,point=3", "point applies only on the star"),
        ("halma,homes=0-2", "homes applies only on the star"),
        *((f"diamond,point={point}", "point has to be 2, 3 or 4") for point in [0, 1, 5, "9" * 30]),
        *((f"diamond,homes={homes}", "homes has to be .* rising order") for homes in ["1-4", "0-4-2", "0-0", "0-6"]),
        ("diamond,pieces=15", "pieces has to be 6 or 10 with point=3, not 15"),
        ("diamond,players=4", "with 10 pieces .* players has to be from 1 to 3, not 4"),
        *((f"diamond,homes={homes}", "neighbouring homes would overlap") for homes in ["0-1", "0-5", "0-2-3"]),
        ("chinese-checkers,homes=0-1-3-4,teams=true", "homes cannot go with teams"),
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
        ("chinese-checkers,players=7", "players has to be from 1 to 6 on the star, not 7"),
        ("chinese-checkers,pieces=6", "pieces has to be 10 or 15 on the star, not 6"),
        ("chinese-checkers-4p,pieces=15", "with 15 pieces .* players has to be from 1 to 3, not 4"),
        ("halma,pieces=12", "not 12; give any other camp by the widths of its ranks"),
        *(
            (f"halma,camp={widths}", "camp has to be the widths of its ranks")
            for widths in ["3x3", "3-0", "-3", "3--3"]
        ),
        ("halma,camp=3-4", "never grow, but those of '3-4' do"),
        *((f"halma,camp={widths}", "at most 25 squares") for widths in ["13-13", "257", "9" * 30, "1-" * 40 + "1"]),
        ("halma,camp=17", r"camps of 17 pieces \(17\) on a 16x16 board do not fit"),
        ("ugolki,camp=5-5-5-5-5", "overlap"),
        ("halma-4p,size=8,camp=8", "overlap"),
        ("halma,size=4,camp=4-4", "leave no empty square"),
        ("halma,hops=far", "hops has to be short or long, not 'far'"),
        ("winther-8x8-10,hops=long", "hops=long cannot go with forced_jump"),
        ("halma,own_points=true", "own_points applies only on the star"),
        ("ugolki,players=4", "equal_moves takes exactly two players"),
        ("halma,players=1,count_at_limit=true", "count_at_limit takes exactly two players"),
        ("ugolki,play_on=true", "equal_moves cannot go with play_on"),
        ("halma,play_on=true,count_at_limit=true", "count_at_limit cannot go with play_on"),
        ("ugolki,win=filled", "equal_moves cannot go with win=filled"),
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
        ("chinese-checkers-5p,teams=true", "teams takes four players, or six on the star"),
        ("chinese-checkers-6p,teams=true,vacate=20", "three teams cannot go with vacate"),
        ("halma-teams,play_on=true", "teams cannot go with play_on"),
        ("halma-teams,win=filled", "win=filled cannot go with teams"),
        ("csci561,play_on=true", "win=filled cannot go with play_on"),
        *(
            (f"chinese-checkers,{setting}", f"{setting.split('=')[0]} does not apply on the star")
            for setting in [
                "size=9",
                "camp=4-3-2-1",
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
