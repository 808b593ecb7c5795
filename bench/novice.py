"""A stand-in for a beginner: it sees chains of at most two hops, builds no ladders and ignores the opponent."""

import math
import random

import halma

MOST_HOPS = 2


def choose(game: halma.Game, seconds: float) -> halma.Move:
    """The move that gets nearest to the deepest empty square of the goal, with a liking for the pieces at the back."""
    rules, seat = game.rules, game.turn
    home = rules.xy(rules.home(seat)[0])
    holes = [rules.xy(square) for square in rules.goal(seat) if game.piece_at(square) != seat]
    target = max(holes, key=lambda hole: math.dist(hole, home))

    def gain(move: halma.Move) -> float:
        if move.start is None or move.end is None:
            return 0
        start, end = rules.xy(move.start), rules.xy(move.end)
        if move.start in rules.goal(seat) and math.dist(end, home) <= math.dist(start, home):
            return -math.inf
        return math.dist(start, target) ** 1.3 - math.dist(end, target) ** 1.3 + random.random() / 10

    return max((move for move in game.legal_moves() if len(game.path(move)) <= MOST_HOPS + 1), key=gain)
