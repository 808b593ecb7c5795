"""Matches between imagined players of known strength. The tests run them briefly, and bench/test_matches.py in full."""

import itertools
import math
import random

import halma
from halma.match._openings import Openings
from halma.match._ratings import ratings
from halma.match._results import PlayedGame, Sprt, TimeUsed
from halma.match._statistics import RoundTally, expected_score
from halma.match._tally import Tally

START = halma.Game("halma")
FIRST_MOVES = list(map(str, START.legal_moves()))


def game_with(number, points, opening=0, course=None, plies=100):
    """A game in which the first player scores `points`. Games have the same moves only if they share a `course`."""
    seat = (number - 1) % 2
    winners = {1: (seat,), 0.5: (), 0: (1 - seat,)}[points]
    moves = (str(number if course is None else course),) * plies
    return PlayedGame(
        number, (seat, 1 - seat), (FIRST_MOVES[opening],), moves, winners, "goal", None, (TimeUsed(),) * 2
    )


def tally_of(games, sprt=None):
    tally = Tally(START, 0, ["one", "two"], 2, sprt)
    for game in games:
        tally.add(game)
    return tally


def coverage(truth, tournaments, games=20, seed=0):
    """For each player, the share of tournaments in which its interval holds its true distance from the average."""
    chance, hits, average = random.Random(seed), [0] * len(truth), math.fsum(truth) / len(truth)
    for _ in range(tournaments):
        encounters = {pair: RoundTally() for pair in itertools.combinations(range(len(truth)), 2)}
        for (one, other), tally in encounters.items():
            for game in range(games):
                tally.add(game // 2, float(chance.random() < expected_score(truth[one] - truth[other])))
        fitted = ratings(len(truth), {pair: tally.counts() for pair, tally in encounters.items()})
        for player, (_, low, high) in enumerate(fitted):
            hits[player] += low <= truth[player] - average <= high
    return [count / tournaments for count in hits]


def false_acceptance(openings, tests, elo1, straying=0.0, games=200, seed=0):
    """The share of SPRTs that take one of two equal players for the stronger.

    From each opening and seat they repeat one game, except that they play a new one with the chance `straying`.
    """
    chance, accepted = random.Random(seed), 0
    for _ in range(tests):
        tally, usual = tally_of([], Sprt(0, elo1)), [chance.randrange(2) for _ in range(2 * openings)]
        for index in range(games):
            slot = index % len(usual)
            points, course = (chance.randrange(2), None) if chance.random() < straying else (usual[slot], "usual")
            tally.add(game_with(index + 1, points, slot // 2, course))
            if tally.sprt.accepted:
                break
        accepted += tally.sprt.accepted == "H1"
    return accepted / tests


def lopsided_openings(variant, count, nodes):
    """The share of default openings that a longer search puts outside an expectation of 25 to 75%."""
    openings, engine, lopsided = Openings(variant, None, 2, 0, None), halma.Engine(hash_mb=16), 0
    for opening in itertools.islice(openings.rounds({}), count):
        game = openings.start.copy()
        for move in opening.moves:
            game.push(move)
        lopsided += not 0.25 <= engine.search(game, nodes=nodes).score.expectation <= 0.75
    return lopsided / count
