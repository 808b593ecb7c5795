"""Elo ratings that fit all the games of a tournament at once: the model of Bradley and Terry."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halma.match._statistics import Rounds, games_and_mean, independent_games, reach

_ELO = 400 / math.log(10)
_MOST_STEPS = 500

Array = NDArray[Any]


def ratings(players: int, encounters: Mapping[tuple[int, int], Rounds]) -> list[tuple[float, float, float]]:
    """Each player's Elo against the average, and the ends of its 95% interval.

    `encounters` has the rounds of each pair that meets, with the points of the pair's first player.
    """
    points, dependence = np.zeros((players, players)), np.ones((players, players))
    for (one, other), rounds in encounters.items():
        games, mean = games_and_mean(rounds)
        if games:
            points[one, other], points[other, one] = games * mean, games * (1 - mean)
            dependence[one, other] = dependence[other, one] = games / independent_games(rounds)
    # Whether a chain of wins or draws leads from one player to another. Without one in each direction, the likeliest
    # distance between the two is infinite.
    leads = (points > 0) | np.eye(players, dtype=bool)
    for middle in range(players):
        leads |= leads[:, [middle]] & leads[middle]
    apart: Array = ~(leads & leads.T)
    strengths, weights, inverse = _fit(points, apart)

    # The sandwich estimate of the covariance, since the games of a round share an opening.
    margins = [reach(max(0, variance)) for variance in np.diag(inverse @ _laplacian(weights * dependence) @ inverse)]
    # A group that took no point from the others may be any distance below them, and one that gave none above.
    sinks, rises = (apart.any() & ((apart & leads).sum(axis) == 0) for axis in (1, 0))
    return [
        (_ELO * mean, -math.inf if down else _ELO * (mean - margin), math.inf if up else _ELO * (mean + margin))
        for mean, margin, down, up in zip(strengths.tolist(), margins, sinks, rises, strict=True)
    ]


def _fit(points: Array, apart: Array) -> tuple[Array, ...]:
    """The strengths of greatest likelihood by Newton's method, each pair's information, and its inverse.

    Pairs that are `apart` get Firth's correction, which puts the two sides of a clean sweep a finite distance apart.
    """
    games, strengths = points + points.T, np.zeros(len(points))
    for _ in range(_MOST_STEPS):
        chances = (1 + np.tanh(np.subtract.outer(strengths, strengths) / 2)) / 2
        weights = games * chances * chances.T
        inverse = _inverse(weights)
        leverage = apart * weights * (np.add.outer(inverse.diagonal(), inverse.diagonal()) - 2 * inverse)
        weights += leverage * chances * chances.T
        gradient = (points - games * chances + leverage * (0.5 - chances)).sum(axis=1)
        inverse = _inverse(weights)
        step = inverse @ gradient
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    return strengths, weights, inverse


def _inverse(weights: Array) -> Array:
    """The pseudo-inverse holds the average in place."""
    return np.linalg.pinv(_laplacian(weights), rcond=1e-12, hermitian=True)


def _laplacian(weights: Array) -> Array:
    degrees: Array = np.diag(weights.sum(axis=1))
    return degrees - weights
