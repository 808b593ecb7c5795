"""The engine against the weakest players that people bring. bench/ runs these trials at full size."""

import functools
import math
import random

from halma import Game, Rules
from trials import engine


def random_mover(game, lot):
    return lot.choice(game.legal_moves())


@functools.cache
def distances_to_tip(variant, seat):
    rules = Rules(variant)
    home = rules.xy(rules.home(seat)[0])
    tip = max(map(rules.xy, rules.goal(seat)), key=lambda point: math.dist(point, home))
    return {None: 0} | {square: math.dist(rules.xy(square), tip) for square in rules.squares}


def greedy(game, lot, power=1):
    """The move that gains the most ground at once."""
    far = distances_to_tip(str(game.rules), game.turn)
    return max(
        game.legal_moves(), key=lambda move: far[move.start] ** power - far[move.end] ** power + lot.random() / 99
    )


def greedy_for_stragglers(game, lot):
    return greedy(game, lot, power=2)


def against_bot(variant, bot, seed, level=10, nodes=10_000):
    """The finished game and the engine's seat."""
    game, lot, player = Game(variant), random.Random(seed), engine(level=level, seed=seed)
    seat = seed % game.rules.players
    while not game.outcome():
        game.push(player.search(game, nodes=nodes).move if game.turn == seat else bot(game, lot))
    return game, seat


def count_wins(games):
    return sum(seat in game.outcome().winners for game, seat in games)


def live_positions(game):
    """The game after each of its plies, from the last back to the first. It is always the same object."""
    game = game.copy()
    while game.moves:
        game.pop()
        yield game


def has_left_the_goal(game, seat):
    """Whether the seat's goal has ever been free of other pieces."""
    goal = game.rules.goal(seat)
    return any(all(one.piece_at(square) in (None, seat) for square in goal) for one in live_positions(game))


def differs_from_its_fen(judge, game):
    return vars(judge.evaluate(game)) != vars(judge.evaluate(Game(game.rules, game.fen())))
