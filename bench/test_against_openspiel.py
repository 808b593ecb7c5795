"""Chinese Checkers from Python, in halma and in OpenSpiel. Both do the same work, and each pair prints its ratio."""

import numpy as np
import pytest

import halma
from halma.envs import Batch

openspiel = pytest.importorskip("openspiel_driver", reason="needs OpenSpiel: pip install 'halma[bench]'")

PERFT_4 = 115_600
GAMES, PLIES = 256, 400


@pytest.fixture(scope="module")
def best_times():
    return {}


@pytest.fixture
def race(benchmark, best_times, capsys):
    """Times one side of a comparison. Once both have run, it prints how their best rounds compare."""

    def run(task, side, work, rounds, units):
        benchmark.group = task
        result = benchmark.pedantic(work, rounds=rounds, warmup_rounds=1)
        times = best_times.setdefault(task, {})
        if benchmark.stats:
            times[side] = benchmark.stats["min"]
        if len(times) == 2:
            ratio = benchmark.extra_info["times_openspiel"] = times["OpenSpiel"] / times["halma"]
            rates = ", ".join(f"{name} {units / seconds:,.0f}/s" for name, seconds in times.items())
            with capsys.disabled():
                print(f"\n{task}: {rates}: {ratio:.1f}x")
        return result

    return run


def perft(depth):
    game = halma.Game("chinese-checkers")
    legal, push, pop = game.legal_moves, game.push, game.pop

    def count(depth):
        if depth == 1:
            return len(legal())
        leaves = 0
        for move in legal():
            push(move)
            leaves += count(depth - 1)
            pop()
        return leaves

    return count(depth)


@pytest.mark.parametrize(("side", "count", "rounds"), [("OpenSpiel", openspiel.perft, 10), ("halma", perft, 100)])
def test_perft_by_moves(race, side, count, rounds):
    assert race("perft 4, leaves", side, lambda: count(4), rounds, PERFT_4) == PERFT_4


@pytest.fixture(scope="module")
def random_games():
    """Actions [ply, game], and the games that they make. They are drawn beforehand, so that no policy is timed."""
    batch, script = Batch("chinese-checkers", GAMES, seed=1), []
    for _ in range(PLIES):
        script.append(batch.random_actions())
        batch.step(script[-1])
    games = [batch.game(index) for index in range(GAMES)]
    assert sum(len(game.moves) for game in games) == GAMES * PLIES
    return np.array(script), games


STEPPING = "whole moves with observations and masks"


def test_stepping_openspiel(race, random_games):
    _, games = random_games
    scripts = [openspiel.actions_for(game.moves) for game in games]
    states, moves = race(STEPPING, "OpenSpiel", lambda: openspiel.replay(scripts), 5, GAMES * PLIES)
    assert moves == GAMES * PLIES
    for state, game in zip(states, games, strict=True):
        assert [openspiel.pieces(state, seat) for seat in (0, 1)] == [game.pieces(seat) for seat in (0, 1)]


def test_stepping_halma(race, random_games):
    script, games = random_games

    def replay():
        batch = Batch("chinese-checkers", GAMES)
        for actions in script:
            step = batch.step(actions)
        return batch, step

    batch, step = race(STEPPING, "halma", replay, 50, GAMES * PLIES)
    assert [batch.game(index) for index in range(GAMES)] == games
    assert step.masks.sum() == sum(len(game.legal_moves()) for game in games)
