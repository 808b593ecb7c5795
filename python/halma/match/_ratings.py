"""Elo ratings that fit all the games of a tournament at once: the model of Bradley and Terry."""

import math
from collections.abc import Mapping

from halma.match._statistics import Rounds, independent_games, reach

_ELO = 400 / math.log(10)


def ratings(players: int, encounters: Mapping[tuple[int, int], Rounds]) -> list[tuple[float, float]]:
    """Each player's Elo against the average, and how far its 95% interval reaches to either side.

    `encounters` has the rounds of each pair that meets, with the points of the pair's first player.
    """
    import choix  # type: ignore[import-untyped,unused-ignore]
    import numpy as np

    points, dependence = np.zeros((players, players)), np.ones((players, players))
    for (one, other), rounds in encounters.items():
        games = sum(size * count for (_, size), count in rounds.items())
        won = sum(score * count for (score, _), count in rounds.items())
        # One imagined draw keeps a clean sweep finite.
        points[one, other], points[other, one] = won + 0.5, games - won + 0.5
        if games:
            dependence[one, other] = dependence[other, one] = games / independent_games(rounds)
    strengths = choix.ilsr_pairwise_dense(points, max_iter=10**6, tol=1e-7)

    # The sandwich estimate of the covariance, since the games of a round share an opening.
    chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    weights = (points + points.T) * chances * chances.T
    information, scatter = (np.diag(matrix.sum(axis=1)) - matrix for matrix in (weights, weights * dependence))
    inverse = np.linalg.inv(information + 1 / players)  # the constant holds the average in place
    variances = np.diag(inverse @ scatter @ inverse)
    return [(_ELO * float(mean), _ELO * reach(variance)) for mean, variance in zip(strengths, variances, strict=True)]
