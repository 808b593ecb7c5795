"""Intervals, Elo and the sequential test. The games of a round share an opening, so a round is the unit of chance."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_ERROR_RATE = 0.05
SPRT_BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)


Rounds = Mapping[tuple[float, int], float]  # how many rounds have each (points, games), or what they weigh


class RoundTally:
    """One player's (points, games) in each round."""

    def __init__(self) -> None:
        self.rounds: dict[int, tuple[float, int]] = {}
        self._counts: Counter[tuple[float, int]] = Counter()

    def add(self, index: int, points: float) -> None:
        earlier, size = self.rounds.get(index, (0.0, 0))
        self._counts[earlier, size] -= bool(size)
        self.rounds[index] = earlier + points, size + 1
        self._counts[self.rounds[index]] += 1

    def counts(self) -> Rounds:
        return dict(sorted((+self._counts).items()))


def games_and_mean(rounds: Rounds) -> tuple[float, float]:
    games = sum(size * count for (_, size), count in rounds.items())
    return games, sum(points * count for (points, _), count in rounds.items()) / (games or 1)


def independent_games(rounds: Rounds) -> float:
    """The number of independent games that would vary as much as these rounds do."""
    games, mean = games_and_mean(rounds)
    scatter = sum((points - mean * size) ** 2 * count for (points, size), count in rounds.items())
    if_independent = games * mean * (1 - mean)
    # Fitting the mean hides one round's scatter, and the ones keep a few rounds that agree from passing for certainty.
    return games * (if_independent + 1) / (scatter + if_independent / sum(rounds.values()) + 1)


def reach(variance: float) -> float:
    """Half the width of a 95% interval."""
    return _Z * math.sqrt(variance)


def interval(rounds: Rounds) -> tuple[float, float]:
    """Wilson's 95% interval for the points a game.

    >>> [round(end, 3) for end in interval({(1, 1): 81, (0, 1): 182})]
    [0.255, 0.366]
    """
    games, mean = games_and_mean(rounds)
    if not games:
        return 0.0, 1.0
    worth = independent_games(rounds)
    centre = mean + _Z**2 / (2 * worth)
    margin = reach(mean * (1 - mean) / worth + _Z**2 / (4 * worth**2))
    low, high = ((centre + sign * margin) / (1 + _Z**2 / worth) for sign in (-1, 1))
    return (low if mean > 0 else 0.0), (high if mean < 1 else 1.0)


def elo(score: float) -> float:
    """The rating difference at which this is the expected score.

    >>> round(elo(0.75))
    191
    """
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))


def expected_score(elo_difference: float) -> float:
    return 1 / (1 + math.pow(10, -elo_difference / 400))


def log_likelihood_ratio(round_scores: Mapping[float, float], elo0: float, elo1: float) -> float:
    """How much better `elo1` explains these numbers of rounds with each score than `elo0` does.

    Each hypothesis is given the distribution of rounds that fits best among those with its mean.
    """
    # A trace of both extremes makes every mean possible.
    counts = {**round_scores, **{score: round_scores.get(score, 0) + 1e-3 for score in (0.0, 1.0)}}
    return _best_fit(counts, expected_score(elo1)) - _best_fit(counts, expected_score(elo0))


def _best_fit(counts: Mapping[float, float], mean: float) -> float:
    """The log likelihood, less a constant. The best probabilities are frequency / (1 + tilt * (score - mean))."""
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(45):
        tilt = (low + high) / 2
        if sum(count * (score - mean) / (1 + tilt * (score - mean)) for score, count in counts.items()) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * math.log1p(tilt * (score - mean)) for score, count in counts.items())
