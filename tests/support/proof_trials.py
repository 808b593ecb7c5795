"""Holds `halma.prove` against solved tables. The tests run this briefly, and bench/test_proving.py at full size."""

import itertools
import random

import halma


def random_games(variant, seed=0, move_number=1):
    """Live positions without end, uniform over all placements and both seats."""
    rules, chance = halma.Rules(variant), random.Random(seed)
    pieces = len(halma.Game(rules).pieces(0))
    while True:
        squares = chance.sample(rules.squares, 2 * pieces)
        armies = [squares[:pieces], squares[pieces:]]
        game = halma.Game.from_pieces(rules, armies, turn=chance.randrange(2), move_number=move_number)
        if game.outcome() is None:
            yield game


def sample(variant, count, wanted=lambda game: True, **placing):
    return list(itertools.islice(filter(wanted, random_games(variant, **placing)), count))


def agrees(found, truth):
    if found.exact:
        return found == truth
    return found.result == truth.result != "draw" and found.plies >= truth.plies
