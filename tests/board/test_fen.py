"""Position text: how it is read, judged and refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halma
import reference
from playouts import assert_same

TINY = "winther-4x4-6"
ROWS = "1BBB/A1BB/AA1B/AAA1"

# One piece each. A goes from a1 to d4, B from a4 to d1, C from d4 to a1 and D from d1 to a4.
FOUR = "halma,size=4,pieces=1,players=4"


def test_the_starts():
    assert halma.Game("halma").fen() == (
        "11BBBBB/11BBBBB/12BBBB/13BBB/14BB/16/16/16/16/16/16/AA14/AAA13/AAAA12/AAAAA11/AAAAA11 A 1"
    )
    assert halma.Game("chinese-checkers").fen() == "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A A 1"


@pytest.mark.parametrize(
    "typed",
    [f"  {ROWS}   B  7 ", f"{ROWS}\tB\t7\r\n", f"{ROWS.lower()} b 7", f"\ufeff{ROWS}\u00a0B\u00a07\n"],
)
def test_a_fen_as_people_paste_it(typed):
    assert halma.Game(TINY, typed).fen() == f"{ROWS} B 7"


@pytest.mark.parametrize(
    ("variant", "fen", "cause"),
    [
        (TINY, "", "three fields"),
        (TINY, ROWS, r"three fields \(the rows, the seat to move and the move number\), not 1"),
        (TINY, f"{ROWS} A", "three fields .* not 2"),
        (TINY, f"{ROWS} A 1 0", "three fields .* not 4"),
        (TINY, "4 A 1", "it has 1 row, but winther-4x4-6 has 4"),
        (TINY, f"{ROWS}/4 A 1", "it has 5 rows"),
        ("halma", f"{ROWS} A 1", "it has 4 rows, but halma has 16"),
        (TINY, "1BBB/A1BB/AA1B/AAA2 A 1", "row 1 has 5 squares, but .* it has 4"),
        (TINY, "B/A1BB/AA1B/AAA1 A 1", "row 4 has 1 square,"),
        (TINY, "1BBB//AA1B/AAA1 A 1", "row 3 has 0 squares"),
        (TINY, f"{'A' * 1000}/4/4/4 A 1", "row 4 has 1000 squares"),
        (TINY, "1BBB/A01BB/AA1B/AAA1 A 1", "row 3 has '01' as a count"),
        (TINY, "4294967297BBB/A1BB/AA1B/AAA1 A 1", "row 4 has '4294967297' as a count"),
        (TINY, ".BBB/A.BB/AA.B/AAA. A 1", "row 4 is unreadable .* seat letters and counts of empty squares"),
        (TINY, "1BBB/A1BB/AA1B/AAÄ1 A 1", "row 1 is unreadable at 'Ä1'"),
        (TINY, "1BBB/A1BB/AA1B/AAC1 A 1", "piece of seat C, but the seats are A and B"),
        (TINY, f"{ROWS} w 1", "seat to move is 'w', but the seats are A and B"),
        (TINY, f"{ROWS} AB 1", "seat to move is 'ab'"),
        (TINY, f"{ROWS} A 0", "move number .* not '0'"),
        (TINY, f"{ROWS} A -1", "move number .* not '-1'"),
        (TINY, f"{ROWS} A one", "move number .* not 'one'"),
        (TINY, f"{ROWS} A 4294967297", "move number .* not '4294967297'"),
        (TINY, "1BBB/A1BB/AA1B/AAAA A 1", "seat A has 7 pieces, but winther-4x4-6 takes 6"),
        (TINY, "3B/A3/AA2/AAA1 A 1", "seat B has 1 piece,"),
        (f"{TINY},vacate=9", "2BB/A1BB/AA1B/AAA1 A 1", "seat B has 5 pieces"),
        (TINY, "4/A3/AA2/AAA1 A 1", "seat B has 0 pieces.* absent only under vacate"),
        (f"{TINY},vacate=9", "4/4/4/4 A 1", "the board is empty"),
        ("chinese-checkers", "B/BB/BBB/BBBB/13/12/11/10/10/10/11/12/13/AAAA/AAA/AA/A A 1", "row 9 has 10 squares"),
        (f"{FOUR},vacate=3", "4/1BC1/2D1/4 A 5", "seat A is to move, but is out"),
        (f"{FOUR},vacate=3", "4/1BC1/2D1/A3 A 4", "seat A is to move, but is out"),
        (f"{FOUR},play_on=true", "3A/1BC1/2D1/4 A 5", "seat A is to move, but has arrived"),
        (f"{FOUR},teams=true", "3A/1BC1/2D1/4 A 5", "seat A is to move, but has arrived"),
    ],
    ids=lambda value: value[:40],
)
def test_a_refused_fen_names_the_cause(variant, fen, cause):
    with pytest.raises(halma.FenError, match=cause):
        halma.Game(variant, fen)


@pytest.mark.parametrize(
    ("options", "fen", "reason", "winners", "places"),
    [
        # Arrived seats take their places clockwise from the previous seat.
        ("", "3A/1B2/2D1/C3 B 9", "goal", (0,), (1, 3, 2, 3)),
        ("", "3A/1B2/2D1/C3 C 9", "goal", (2,), (2, 3, 1, 3)),
        ("play_on=true", "3A/4/2D1/C2B C 9", "goal", (1,), (3, 1, 2, 4)),
        ("teams=true", "D2A/4/4/C2B A 9", "goal", (1, 3), (2, 1, 2, 1)),
        # The absent seat that is earliest in the order of play takes the very worst place.
        ("vacate=3", "4/2C1/4/4 C 9", "vacate", (2,), (4, 3, 1, 2)),
        ("vacate=3,first=D", "4/2C1/4/4 C 9", "vacate", (2,), (3, 2, 1, 4)),
        ("vacate=3,teams=true", "4/2C1/2D1/4 C 9", "vacate", (1, 3), (2, 1, 2, 1)),
        # An arrival comes before an absence, and that before a piece left at home.
        ("vacate=3,teams=true", "3A/4/2D1/C3 D 9", "goal", (0, 2), (1, 2, 1, 2)),
        ("vacate=3", "3A/4/4/4 B 9", "goal", (0,), (1, 4, 3, 2)),
        ("vacate=3", "4/4/4/A3 B 9", "vacate", (0,), (1, 4, 3, 2)),
        ("vacate=3", "B2C/4/4/A2D C 9", "vacate", (0,), (1, 4, 3, 2)),
        # The move limit comes last.
        ("max_moves=8", "3A/1BC1/2D1/4 B 9", "goal", (0,), (1, 2, 2, 2)),
        ("max_moves=8", "4/1BC1/1AD1/4 A 9", "move_limit", (), (1, 1, 1, 1)),
        ("max_moves=8,play_on=true", "3A/1BC1/2D1/4 B 9", "move_limit", (0,), (1, 2, 2, 2)),
    ],
)
def test_a_finished_fen(options, fen, reason, winners, places):
    variant = f"{FOUR},{options}".rstrip(",")
    game = halma.Game(variant, fen)
    assert game.outcome() == halma.Outcome(winners, places, halma.Reason(reason))
    assert_same(game, reference.read_fen(reference.read_variant(variant), fen))


def test_only_a_seat_that_has_made_move_vacate_is_out():
    game = halma.Game(f"{FOUR},vacate=3", "B3/2C1/2D1/A3 B 3")
    assert (game.fen(), game.outcome()) == ("B3/2C1/2D1/4 B 3", None)
    game = halma.Game(f"{FOUR},vacate=3,first=B", "B3/2C1/2D1/A3 B 3")
    assert (game.fen(), game.outcome()) == ("B3/2C1/2D1/A3 B 3", None)


def test_a_fen_is_the_first_occurrence_of_its_position():
    game = halma.Game("halma,size=4,pieces=1", "4/2B1/1A2/4 A 30")
    for move in ["b2-b1", "c3-c4", "b1-b2", "c4-c3"] * 2:
        assert game.outcome() is None
        game.push(move)
    assert game.outcome().reason is halma.Reason.REPETITION
    assert halma.Game(game.rules, game.fen()).outcome() is None


def test_the_longest_game_reads_back():
    game = halma.Game(f"{TINY},max_moves=1000000000", f"{ROWS} B 1000000000")
    game.push(game.legal_moves()[0])
    assert halma.Game(game.rules, game.fen()).outcome() == game.outcome() is not None


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.integers(0, 23), st.integers(0, 3), st.text("ABC0149/ -", max_size=3) | st.text(max_size=3))
def test_a_damaged_fen_is_refused_or_read_as_the_reference_reads_it(place, lost, inserted):
    whole = f"{ROWS} A 1"
    try:
        game = halma.Game(TINY, whole[:place] + inserted + whole[place + lost :])
    except halma.FenError as error:
        message = str(error)
    else:
        assert_same(game, reference.read_fen(reference.read_variant(TINY), game.fen()))
        return
    assert message.startswith("bad FEN: ")
    assert "\n" not in message


@pytest.mark.parametrize(
    ("fen", "status"),
    [
        ("3A/4/1B2/4 B 5", "B to move (move 5, the last reply)"),
        ("3A/4/1B2/4 A 6", "A wins (goal), with A next (move 6)"),
        ("4/2A1/4/B3 A 6", "B wins (goal), with A next (move 6)"),
        ("3A/4/4/B3 A 6", "draw (goal), with A next (move 6)"),
        ("3A/4/4/B3 B 6", "draw (goal), with B next (move 6)"),
        ("3A/4/4/4 B 5", "A wins (goal), with B next (move 5)"),
    ],
)
def test_arrivals_under_equal_moves(fen, status):
    assert str(halma.Game("halma,size=4,pieces=1,equal_moves=true,vacate=9", fen)).splitlines()[-1] == status
