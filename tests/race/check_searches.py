"""The beam, the exact finish and the lower bound, for any seat and among obstacles."""

import random

import pytest
from race_driver import EXACT, moves_to_spare, race

import halma
import reference
from transfer_oracle import shortest_finish


def assert_finishes(position, moves):
    variant, seat = position.variant, position.turn
    squares = {name: square for square, name in variant.board.names.items()}
    for move in moves:
        start, end = squares[move.start], squares[move.end]
        assert (start, end) in position.moves
        pieces = {end if square == start else square: owner for square, owner in position.pieces.items()}
        position = reference.Position(variant, pieces, seat)
    assert position.has_arrived(seat)


def live_games(text, count, place):
    variant, chance = reference.read_variant(text), random.Random(text)
    while count:
        position = place(variant, chance)
        game = halma.Game(text, reference.write_fen(position))
        if not game.outcome():
            count -= 1
            yield position, game


def scattered(variant, chance):
    squares = chance.sample(sorted(variant.board.names), variant.players * variant.pieces)
    pieces = {square: number % variant.players for number, square in enumerate(squares)}
    return reference.Position(variant, pieces, chance.randrange(variant.players))


def all_in_but_one(variant, chance):
    """The others are anywhere outside the mover's goal."""
    seat = chance.randrange(variant.players)
    goal = sorted(variant.goal(seat))
    outside = chance.sample(sorted(variant.board.names.keys() - goal), (variant.players - 1) * variant.pieces + 1)
    pieces = dict.fromkeys([outside.pop(), *chance.sample(goal, len(goal) - 1)], seat)
    others = [other for other in range(variant.players) if other != seat]
    pieces |= {square: others[number % len(others)] for number, square in enumerate(outside)}
    return reference.Position(variant, pieces, seat)


@pytest.mark.parametrize(
    "option",
    [
        "",
        ",win=filled",
        ",backward=false,forced_jump=true",
        ",win=filled,lock_goal=true,leave_first=true",
        ",hops=long",
        ",hops=long,win=filled",
        ",hops=long,backward=false",
    ],
)
@pytest.mark.parametrize(
    "board",
    [
        "size=5,pieces=3",
        "size=5,pieces=3,directions=4",
        "size=7,pieces=2,directions=6",
        "size=6,pieces=2,players=4",
        "size=5,camp=3",
    ],
)
def test_searches_agree_with_plain_breadth_first_search(board, option):
    for position, game in live_games(f"halma,{board}{option}", 8, scattered):
        shortest = shortest_finish(position)
        for width in (EXACT, 4096):
            moves, finished, proved, lower_bound = race(game, width, max_moves=30)
            assert (finished, proved) == (shortest is not None, True), game.fen()
            if finished:
                assert 1 <= lower_bound <= len(moves) == shortest, game.fen()
                assert_finishes(position, moves)
                assert race(game, width, max_moves=shortest - 1)[1:3] == (False, True)


@pytest.mark.parametrize(
    "variant",
    ["halma", "halma-4p", "chinese-checkers-3p", "halma,hops=long", "chinese-checkers-3p,own_points=true,hops=long"],
)
def test_a_stopped_finish_is_no_slower_than_the_last_piece_alone(variant):
    for position, game in live_games(variant, 6, all_in_but_one):
        seat = position.turn
        (last,) = position.squares_of(seat) - position.variant.goal(seat)
        alone = walk_alone(position, last)
        moves, finished, _, lower_bound = race(game, EXACT, patience=0)
        assert finished or alone is None
        if finished:
            assert lower_bound <= len(moves) <= (alone or len(moves))
            assert_finishes(position, moves)


def walk_alone(position, start):
    variant, seat = position.variant, position.turn
    rest = {square: owner for square, owner in position.pieces.items() if square != start}
    level, seen, moves = {start}, {start}, 0
    while level and not level & variant.goal(seat):
        boards = {square: rest | {square: seat} for square in level}
        level = {
            end
            for square, pieces in boards.items()
            for origin, end in reference.Position(variant, pieces, seat).moves
            if origin == square
        } - seen
        seen |= level
        moves += 1
    return moves if level else None


@pytest.mark.parametrize("board", ["size=16,pieces=1,players=4", "size=9,pieces=2,players=3,directions=4"])
def test_the_bound_allows_for_long_hops_across_a_large_board(board):
    for position, game in live_games(f"halma,{board},hops=long", 10, scattered):
        shortest = shortest_finish(position)
        moves, finished, proved, lower_bound = race(game, 4096, max_moves=40)
        assert (finished, proved) == (shortest is not None, True), game.fen()
        assert not finished or lower_bound <= len(moves) == shortest, game.fen()


def test_a_narrow_beam_finishes_but_proves_nothing():
    moves, finished, proved, lower_bound = race(halma.Game("halma,players=1"), width=8)
    assert (finished, proved, lower_bound) == (True, False, 28)
    assert_finishes(reference.start(reference.read_variant("halma,players=1")), moves)


def test_a_stopped_beam_gives_a_legal_beginning():
    game = halma.Game("halma,players=1")
    moves, finished, proved, _ = race(game, width=8, patience=10)
    assert (finished, proved) == (False, False)
    assert 0 < len(moves) < 10
    for move in moves:
        game.push(move)


@pytest.mark.parametrize(("row", "holes_left_to_a"), [("1AA2A", 2), ("2AA1A", 3)])
def test_a_step_into_the_winners_goal_is_no_waiting_move(row, holes_left_to_a):
    """A's goal is not B's home here. B stands before it, and is sure of a wait only while two pieces can step back."""
    variant = "chinese-checkers,point=2,homes=0-2,win=filled"
    assert moves_to_spare(halma.Game(variant, f"1/2/B1BB3/{row}/5/6/7/2/1 B 10"), 2) == 1 - holes_left_to_a
