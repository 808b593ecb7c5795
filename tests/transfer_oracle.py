"""Shortest finishes by plain breadth-first search over the reference's moves."""

from reference import PASS
from reference.moves import legal_moves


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
