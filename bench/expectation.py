"""How well `Score.expectation` foretells the results of the engine's games against itself.

    python bench/expectation.py halma,win=filled chinese-checkers,win=filled --games 1000

The variants take turns. Every search of every game counts, in one of ten bins by what it expected. The last column is
the factor on the log-odds that would have fitted best, by which the spreads in cpp/src/eval/params.hpp were set.
"""

import argparse
import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import halma
from halma.cli.output import Progress

RANDOM_ROUNDS = 2
MOST_ROUNDS = 200
BINS = 10
FORECAST = np.dtype([("expected", float), ("points", float), ("rounds_left", int)])
PHASES = [(0, 5), (5, 15), (15, 35), (35, MOST_ROUNDS + 1)]


def forecasts(variant: str, seed: int, nodes: int) -> Iterator[tuple[float, float, int]]:
    game, engine, lot = halma.Game(f"{variant},max_moves={MOST_ROUNDS}"), halma.Engine(hash_mb=1), random.Random(seed)
    players, expected = game.rules.players, []
    while not (outcome := game.outcome()):
        if len(game.moves) < RANDOM_ROUNDS * players:
            game.push(lot.choice(game.legal_moves()))
        else:
            best = engine.search(game, nodes=nodes)
            expected.append((game.turn, best.score.expectation))
            game.push(best.move)
    for ply, (seat, expectation) in enumerate(expected):
        points = float(seat in outcome.winners) if outcome.winners else 1 / players
        yield expectation, points, (len(expected) - ply) // players


def best_factor(rows: NDArray[np.void]) -> float:
    expected = rows["expected"].clip(1e-4, 1 - 1e-4)
    log_odds, factors = np.log(expected / (1 - expected)), np.geomspace(0.2, 5, 161)
    errors = [np.mean((1 / (1 + np.exp(-factor * log_odds)) - rows["points"]) ** 2) for factor in factors]
    return float(factors[np.argmin(errors)])


def report(rows: NDArray[np.void]) -> None:
    print("bin  searches  expected  scored")
    bins = np.minimum(rows["expected"] * BINS, BINS - 1).astype(int)
    for number in np.unique(bins):
        part = rows[bins == number]
        print(f"{number:3}  {len(part):8}  {part['expected'].mean():8.1%}  {part['points'].mean():6.1%}")
    print("rounds left  best factor")
    for low, high in PHASES:
        if len(part := rows[(low <= rows["rounds_left"]) & (rows["rounds_left"] < high)]):
            print(f"{low:4} to {high - 1:3}  {best_factor(part):11.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variants", nargs="+")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rows: list[tuple[float, float, int]] = []
    with Progress("playing", total=arguments.games) as bar:
        for number in range(arguments.games):
            bar.update(completed=number)
            variant = arguments.variants[number % len(arguments.variants)]
            rows += forecasts(variant, arguments.seed * arguments.games + number, arguments.nodes)
    report(np.array(rows, FORECAST))


if __name__ == "__main__":
    main()
