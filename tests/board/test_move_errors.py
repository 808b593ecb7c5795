"""Moves as people type them, and the reasons given for those that are refused."""

import random
import re
from itertools import product

import pytest

import halma
import reference
from playouts import assert_refused, mixed_variants, move_text, playout

START = ("halma-8x8", None)
# A on a1, b1, c1 and c2; B on b2, d3, f5 and g5.
OPEN = "8/8/8/5BB1/8/3B4/1BA5/AAA5 A 9"
PLAIN = ("halma,size=8,pieces=4", OPEN)
FORCED = ("halma,size=8,pieces=4,forced_jump=true", OPEN)
# The only chain from c3 to e1 goes back by c1.
NO_RETREAT = ("halma,size=8,pieces=3,backward=false", "8/8/8/8/3B1B2/2A5/2B5/A2A4 A 9")
LOCKED = ("halma,size=5,pieces=3,lock_goal=true", "3A1/5/1BB2/2B2/AA3 A 9")
CAN_LEAVE = ("halma,size=6,pieces=4,leave_first=true", "4BB/4BB/3A2/2A3/1A4/A5 A 9")
WALLED_IN = ("halma,size=6,pieces=4,directions=4,leave_first=true", "5B/4BB/3A1B/2A3/2A3/A5 A 9")
BLOCKED = ("halma,size=4,pieces=2,directions=4,backward=false", "AABB/4/4/4 A 9")
STAR = ("chinese-checkers", None)
# A on c1 and h1; B on c3 and c7.
LONG = ("halma,size=9,pieces=2,hops=long", "9/9/2B6/9/9/9/2B6/9/2A4A1 A 9")
OWN_POINTS = ("chinese-checkers,players=1,own_points=true", "1/2/3/4/13/12/11/10/9/10/11/3A8/3AA8/A3/AAA/AA/A A 9")


@pytest.mark.parametrize(
    "typed",
    [
        *["c3-e5", "C3-E5", "c3e5", "C3E5", "c3 e5", "c3 - e5", "c3,e5", "c3->e5", "  c3-e5  ", "\tc3-e5\r\n"],
        *["c3–e5", "c3—e5", "c3−e5", "c3\u2011e5", "c3→e5", "c3\u00a0e5", "\ufeffc3-e5"],
    ],
)
def test_a_move_as_people_type_it(typed):
    game = halma.Game("halma,size=8,pieces=2", "6BB/8/8/8/3A4/2A5/8/8 A 1")
    assert game.is_legal(typed)
    assert game.parse_move(typed) == halma.Move("c3", "e5")
    game.push(typed)
    assert game.pieces(0) == ("d4", "e5")


@pytest.mark.parametrize("typed", ["a1-c3-e3", "a1c3e3", "A1 C3 E3", "a1–c3–e3", "a1-e3", "a1-c3-e3-c3-e3"])
def test_a_chain_is_its_two_ends(typed):
    assert halma.Game(*PLAIN).parse_move(typed) == halma.Move("a1", "e3")


def test_the_start_of_a_long_chain_is_empty_behind_it():
    """The piece goes round by e3 and c3 to c1, from where e1 is no hurdle, and no obstacle on the way to i1."""
    game = halma.Game("halma,size=9,pieces=3,hops=long", "7AA/9/9/9/9/9/3B5/2B1B4/4A4 A 9")
    assert game.path("e1-c1") == ["e1", "e3", "c3", "c1"]
    assert_refused(game, "e1-e3-c3-c1-g1", "no piece to hop over between c1 and g1")
    game = halma.Game("halma,size=9,pieces=3,hops=long", "8A/9/9/9/9/9/3B5/2B1B4/4AA3 A 9")
    assert game.parse_move("e1-e3-c3-c1-i1") == halma.Move("e1", "i1")


def test_ranks_of_two_digits_need_no_dash():
    assert halma.Game("halma,first=B").parse_move("L16K15") == halma.Move("l16", "k15")


def test_a_forced_move_may_be_spelt_by_another_chain():
    game = halma.Game("halma,size=8,pieces=4,forced_jump=true", "6BB/7B/8/8/8/1A6/AB6/A6A A 9")
    assert game.parse_move("a1-a3-c3") == game.parse_move("a1-c3")
    assert game.path("a1-a3") == ["a1", "c3", "a3"]


@pytest.mark.parametrize("typed", ["pass", " PASS\n"])
def test_a_blocked_player_passes(typed):
    game = halma.Game(*BLOCKED)
    assert (game.legal_moves(), game.path(typed)) == ([halma.Move(None, None)], [])
    game.push(typed)
    assert game.fen() == "AABB/4/4/4 B 9"


@pytest.mark.parametrize(
    ("setup", "move", "cause"),
    [
        (START, "h5-h4", "not your piece: h5 is B's, and it is A's turn"),
        (START, "e5-e6", "there is no piece on e5"),
        (START, "a1-b2", "b2 is occupied"),
        (START, "a1-c3-c1", "c1 is occupied"),
        (START, "a4-a6", "no piece to hop over between a4 and a6"),
        (START, "b1-d3-f5", "no piece to hop over between d3 and f5"),
        (START, "a4-h4", "no step or chain of hops leads from a4 to h4$"),
        (START, "b1-d3-h3", "d3-h3 is too far"),
        (START, "b1-d3-f4", "d3-f4 does not follow one of this board's directions"),
        (START, "b1-d3-d3", "d3 is named twice"),
        (START, "pass", "may pass only when there is no legal move"),
        (PLAIN, "a1-d1", "a hop clears exactly one piece, and both b1 and c1 are occupied"),
        (START, "a1-d1", "a hop clears exactly one piece, and both b1 and c1 are occupied"),
        (START, "a1-e1", "a hop clears exactly one piece, and b1, c1, d1 are all occupied"),
        (PLAIN, "c2-e4-g6-g4-g3", "a step and a hop never mix"),
        (PLAIN, "c2-c3-e3", "a step and a hop never mix"),
        (PLAIN, "c2-g3", "a step and a hop never mix"),
        (START, "a4-a5-a6", "a single step, or a chain of hops"),
        (START, "a1-a1", "may not come back to its start"),
        (START, "b1-d3-b1", "may not come back to its start"),
        (START, "b1-d3-b1-d3", "may not come back to its start"),
        (NO_RETREAT, "c3-b3", "c3-b3 is a backward step"),
        (NO_RETREAT, "c3-c1", "c3-c1 is a backward hop"),
        (NO_RETREAT, "c3-c1-e1", "c3-c1 is a backward hop"),
        (NO_RETREAT, "c3-e1", "c3-c1 is a backward hop"),
        (FORCED, "c2-c3", "a jump is forced.* such as (a1|b1)-"),
        (FORCED, "c2-e4", "a jump is forced"),
        (FORCED, "c1-c3", "a jump is forced"),
        (LOCKED, "d5-c5", r"in its goal may not leave it \(lock_goal\)"),
        (CAN_LEAVE, "d4-c4", r"can leave home, so one has to \(leave_first\), such as b2-"),
        (CAN_LEAVE, "a1-b1", "can leave home"),
        (CAN_LEAVE, "b2-b1", "may not move back toward its corner"),
        (WALLED_IN, "c2-b2", "may not return home"),
        (WALLED_IN, "d4-c4", "at home can advance, so one has to"),
        (WALLED_IN, "d4-c5", "does not follow one of this board's directions"),
        (BLOCKED, "a4-a3", "backward step"),
        (STAR, "a4-g5", "does not follow one of this board's directions"),
        (STAR, "a1-a4", "both a2 and a3 are occupied"),
        (STAR, "a14-e13", "not your piece"),
        (LONG, "c1-c4", "as far behind a piece as it began before it, and c3 is not midway between c1 and c4"),
        (LONG, "c1-c6", "c3 is not midway"),
        (LONG, "c1-c8", "exactly one piece, and both c3 and c7 are occupied"),
        (LONG, "c1-c5-g5", "no piece to hop over between c5 and g5"),
        (LONG, "c1-c5-c6", "a step and a hop never mix"),
        (LONG, "c1-f5", "no step or chain of hops leads from c1 to f5$"),
        (OWN_POINTS, "d6-c6", r"c6 is in a point that is neither your home nor your goal.*\(own_points\)"),
    ],
)
def test_an_illegal_move_says_why(setup, move, cause):
    game = halma.Game(*setup)
    assert_refused(game, move, f"^illegal move {move}: .*{cause}")
    squares = move.split("-")
    if len(squares) == len(set(squares)) == 2:
        assert_refused(game, halma.Move(*squares), f"^illegal move {move}: .*{cause}")


@pytest.mark.parametrize(
    ("setup", "move", "cause"),
    [
        *((START, text, "as in c3-e5") for text in ["", " ", "c3", "c3-", "-b1-d3", "b1-d3-", "3c-5e", "b1-d3!", "é"]),
        (START, "b1-d3\0", "as in c3-e5"),
        (START, "b1-\udc80", "as in c3-e5"),
        (START, "b1-d4294967299", "as in c3-e5"),
        (START, "b1-i1", "no square i1"),
        (START, "b1-b9", "no square b9"),
        (START, "b1-b0", "no square b0"),
        (STAR, "b1-a2", "no square b1"),
        (START, halma.Move("p16", "o15"), "no square p16"),
        pytest.param(START, "b1" + "-d3-d1" * 10_000, "at most 256 squares", id="endless"),
    ],
    ids=ascii,
)
def test_an_unreadable_move_says_why(setup, move, cause):
    assert_refused(halma.Game(*setup), move, cause)


@pytest.mark.parametrize(
    ("variant", "styles", "cause"),
    [
        ("winther-5x5-6", "rd", r"A won \(goal\)"),
        ("halma-8x8,vacate=10", "sr", r"B won \(vacate\)"),
        ("halma-8x8", "s", r"nobody won \(repetition\)"),
        ("halma-8x8,max_moves=2", "r", r"nobody won \(move_limit\)"),
    ],
)
def test_no_move_after_the_end(variant, styles, cause):
    game = halma.Game(variant)
    moves, positions = playout(variant, styles)
    for move in moves:
        game.push(move_text(positions[0].variant, move))
    for move in ["pass", "a1-a2", game.moves[-2]]:
        assert_refused(game, move, f"the game is over: {cause}", halma.StateError)
    game.pop()
    assert game.outcome() is None


def test_no_pop_without_moves():
    game = halma.Game(*PLAIN)
    with pytest.raises(halma.StateError, match="no move to take back"):
        game.pop()
    assert game == halma.Game(*PLAIN)


@pytest.mark.parametrize(
    "variant",
    [
        "winther-6x6-6",
        "csci561,size=6,pieces=6",
        "super-halma",
        "super-chinese-checkers,own_points=true",
        *mixed_variants(25, 4, sizes=(5, 6)),
    ],
)
def test_every_pair_of_squares_is_a_move_or_has_a_reason(variant):
    _, positions = playout(variant, most_plies=60)
    for position in random.Random(variant).choices(positions[:-1], k=3):
        game, rules = halma.Game(variant, reference.write_fen(position)), position.variant
        options = {"jump is forced": rules.forced_jump, "backward": not rules.backward}
        options |= {"lock_goal": rules.lock_goal, "leave_first": rules.leave_first, "own_points": rules.own_points}
        for move in product(position.squares_of(position.turn), rules.board.names):
            text = move_text(rules, move)
            if move in position.moves:
                assert str(game.parse_move(text)) == text
                continue
            with pytest.raises(halma.MoveError, match=f"^illegal move {text}: .") as caught:
                game.parse_move(text)
            assert all(options[blamed] for blamed in re.findall("|".join(options), str(caught.value)))
