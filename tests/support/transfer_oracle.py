"""Shortest finishes by plain breadth-first search over the reference's moves."""

import random

import halma
import reference
from reference import PASS
from reference.moves import legal_moves

SMALL_PUZZLES = [
    f"halma,players=1,{board},directions={directions}{option}"
    for board in ("size=6,pieces=2", "size=5,pieces=3", "size=4,pieces=4", "size=5,camp=1-1-1", "size=4x6,pieces=3")
    for directions in (4, 6, 8)
    for option in ("", ",backward=false", ",lock_goal=true", ",leave_first=true", ",vacate=4", ",hops=long")
] + [
    f"chinese-checkers,players=1,point=2{option}"
    for option in ("", ",own_points=true", ",lock_goal=true", ",vacate=4", ",hops=long")
]


def shortest_finish(position, most_moves=1000):
    """The fewest moves in which the seat to move arrives while all other pieces stand still, or None."""
    variant, seat = position.variant, position.turn
    goal, home = variant.goal(seat), variant.home(seat)
    others = {square: owner for square, owner in position.pieces.items() if owner != seat}

    def has_arrived(army):
        return goal <= army | others.keys() and bool(army & goal) if variant.win == "filled" else army == goal

    def children(army):
        moves = legal_moves(variant, others | dict.fromkeys(army, seat), seat)
        return (army - {move[0]} | {move[1]} for move in moves if move != PASS)

    level = {frozenset(position.squares_of(seat))}
    seen = set(level)
    for moves_made in range(most_moves + 1):
        if any(map(has_arrived, level)):
            return moves_made
        if 0 < variant.vacate < position.number + moves_made:
            level = {army for army in level if not army & home}
        if not level or moves_made == most_moves:
            break
        level = {child for army in level for child in children(army)} - seen
        seen |= level
    return None


def solved_starts(text):
    """The FEN and the shortest finish of a puzzle's start, and of two scattered armies."""
    variant, chance = reference.read_variant(text), random.Random(text)
    for army in [variant.home(0), *(chance.sample(sorted(variant.board.names), variant.pieces) for _ in range(2))]:
        position = reference.Position(variant, dict.fromkeys(army, 0), 0)
        yield reference.write_fen(position), shortest_finish(position)


def assert_arrives(found):
    """Replays the line by the reference's rules, and by the core's."""
    position = reference.read_fen(reference.read_variant(str(found.rules)), found.fen)
    squares = {name: square for square, name in position.variant.board.names.items()}
    for move in found.moves:
        assert (squares[move.start], squares[move.end]) in position.moves
        position = position.play((squares[move.start], squares[move.end]))
    assert position.winners == (0,)
    assert found.game().outcome().reason is halma.Reason.GOAL
