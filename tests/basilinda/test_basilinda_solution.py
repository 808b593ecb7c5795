"""The proof of the solution. It has its own rules and odds, by brute force, and shares no code with the solver."""

import functools
import itertools
import json
import math
import pickle
import statistics
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from halma import ArgumentError
from halma.basilinda import Game, Opponent, strategy, value

STATES = list(itertools.product(range(19), repeat=2))
CAPTAIN, CANNON = 7, 8  # each outranks what it kills


@functools.cache
def placements(men):
    """Every legal placement of so many men, by split."""
    found = {}
    for cannons in itertools.combinations(range(9), 3):
        free = [space for space in range(9) if space not in cannons]
        for spots in itertools.combinations_with_replacement(free, men or 1):
            row = [CANNON if space in cannons else spots.count(space) * (1 if men else CAPTAIN) for space in range(9)]
            split = tuple(sorted((stack for stack in row if 0 < stack < CAPTAIN), reverse=True))
            found.setdefault(split, []).append(row)
    return {split: np.array(rows, dtype=np.int8) for split, rows in found.items()}


def dead(own, facing):
    return ((own < facing) * np.where(own == CAPTAIN, 1, own)).sum(axis=-1)


@functools.cache
def odds(split, reply):
    """[own dead, the reply's dead]. All placements of the reply fare alike against a shuffled split, so one will do."""
    own, facing = placements(sum(split))[split], placements(sum(reply))[reply][0]
    return np.bincount(7 * dead(own, facing) + dead(facing, own), minlength=49).reshape(7, 7) / len(own)


def guaranteed_scores(policy):
    """What a policy scores from each state against the reply that is best over the whole rest of the game."""
    scores = {}
    for a, b in STATES:
        onward = np.zeros((7, 7))
        for lost, killed in itertools.product(range(min(a or 1, 6) + 1), range(min(b or 1, 6) + 1)):
            if lost > a or killed > b:
                onward[lost, killed] = (1 + (killed > b) - (lost > a)) / 2
            elif lost or killed:
                onward[lost, killed] = scores[a - lost, b - killed]
        replies = [sum(p * odds(split, reply) for split, p in policy(a, b).items()) for reply in placements(min(b, 6))]
        scores[a, b] = min((chances * onward).sum() / (1 - chances[0, 0]) for chances in replies)
    return scores


def play_out(men, a, b):
    game = Game(men)
    while not game.outcome():
        game.play(a.place(game, 0), b.place(game, 1))
    return game.outcome().scores[0]


def test_values_match_an_independent_solver():
    for row in json.loads((Path(__file__).parents[1] / "data" / "basilinda_values.json").read_text()):
        assert value(row["men"], row["against"]) == pytest.approx(row["value"], abs=1e-6)


def test_every_strategy_is_a_distribution_over_all_splits():
    assert len(strategy(18, 18)) == 11
    for a, b in STATES:
        mixture = strategy(a, b)
        assert mixture.keys() == placements(min(a, 6)).keys()
        assert min(mixture.values()) >= 0
        assert sum(mixture.values()) == pytest.approx(1, abs=1e-12)


def test_no_reply_gains_in_any_state():
    scores = guaranteed_scores(strategy)
    for a, b in STATES:
        assert scores[a, b] == pytest.approx(value(a, b), abs=1e-9)
        assert scores[a, b] + scores[b, a] == pytest.approx(1, abs=1e-9)  # so neither side can be sure of more


def test_the_proof_catches_a_strategy_that_does_not_mix():
    scores = guaranteed_scores(lambda a, b: {max(strategy(a, b), key=strategy(a, b).get): 1})
    assert scores[6, 6] < value(6, 6) - 1e-3


@pytest.mark.parametrize("men", [(0, 0), (1, 0), (3, 1), (3, 6), (12, 6), (18, 12)])
def test_simulated_games_agree_with_the_values(men):
    a, b = Opponent(seed=1), Opponent(seed=2)
    scores = [play_out(men, a, b) for _ in range(2000)]
    error = statistics.stdev(scores) / math.sqrt(len(scores))
    assert statistics.fmean(scores) == pytest.approx(value(*men), abs=3.5 * error)


def test_the_perfect_opponent_follows_its_own_seats_strategy_and_favours_no_space():
    game, opponent = Game((3, 6)), Opponent(seed=3)
    drawn = [opponent.place(game, 1) for _ in range(5000)]
    splits = Counter(placement.split for placement in drawn)
    assert {split: splits[split] / 5000 for split in strategy(6, 3)} == pytest.approx(strategy(6, 3), abs=0.025)
    for space in zip(*(placement.spaces for placement in drawn), strict=True):
        assert space.count("C") / 5000 == pytest.approx(1 / 3, abs=0.025)


class Observant:
    """Stacks six where no cannon fired last time, which works only against a habit."""

    def place(self, game, seat):
        last = game.battles[-1].placements[1 - seat].spaces if game.battles else [0] * 9
        order = sorted(range(9), key=lambda space: last[space] == "C")
        pieces = dict(zip(order, [game.due(seat) or "K", "C", "C", "C"], strict=False))
        return [pieces.get(space, 0) for space in range(9)]


def test_the_easy_opponent_can_be_outwitted_and_the_perfect_one_cannot():
    easy, perfect = Opponent("easy", seed=4), Opponent("perfect", seed=4)
    assert statistics.fmean(play_out((18, 18), Observant(), easy) for _ in range(300)) > 0.85
    assert statistics.fmean(play_out((18, 18), Observant(), perfect) for _ in range(300)) < 0.58


@pytest.mark.parametrize("level", ["perfect", "easy"])
def test_a_seed_repeats_a_player_but_does_not_mirror_the_seats(level):
    def drawn(opponent, seat):
        return [opponent.place(Game(), seat) for _ in range(5)]

    opponent = Opponent(level, seed=5)
    assert drawn(opponent, 0) == drawn(Opponent(level, seed=5), 0) != drawn(Opponent(level, seed=5), 1)
    assert drawn(pickle.loads(pickle.dumps(opponent)), 0) == drawn(opponent, 0)


def test_a_caller_cannot_spoil_the_table():
    strategy(1, 1).clear()
    assert strategy(1, 1) == {(1,): 1}


@pytest.mark.parametrize("state", [(19, 0), (0, -1), (1.0, 1), ("6", 6)])
@pytest.mark.parametrize("look_up", [value, strategy])
def test_a_state_outside_the_table_is_refused(look_up, state):
    with pytest.raises(ArgumentError):
        look_up(*state)
