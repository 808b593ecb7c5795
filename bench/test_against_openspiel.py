"""Chinese Checkers from Python, in halma and in OpenSpiel. Both do the same work, and each pair prints its ratio."""

import numpy as np
import pytest

import halma
from halma.envs import Batch

openspiel = pytest.importorskip("openspiel_driver", reason="needs OpenSpiel: pip install '.[bench]'")

PERFT_4 = 115_600
GAMES, PLIES = 256, 400
STEPPING = "whole moves with observations and masks"


@pytest.fixture(scope="module")
def openspiel_rates():
    return {}


@pytest.fixture
def race(benchmark, openspiel_rates, capsys):
    """Times one side of a comparison. halma's comes last, and prints how the best rounds compare."""

    def run(task, side, work, rounds, units):
        benchmark.group = task
        result = benchmark.pedantic(work, rounds=rounds, warmup_rounds=1)
        if benchmark.disabled:
            return result
        rate = benchmark.extra_info["per_second"] = units / benchmark.stats["min"]
        baselines = openspiel_rates.setdefault(task, {})
        if side.startswith("OpenSpiel"):
            baselines[side] = rate
        else:
            with capsys.disabled():
                for name, theirs in baselines.items():
                    print(f"\n{task}: {side} {rate:,.0f}/s, {name} {theirs:,.0f}/s: {rate / theirs:.1f}x", end="")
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


@pytest.mark.parametrize(
    ("side", "count", "rounds"), [("OpenSpiel", openspiel.perft, 25), ("halma", perft, 100)], ids=["openspiel", "halma"]
)
def test_perft_by_moves(race, side, count, rounds):
    assert race("perft 4, leaves", side, lambda: count(4), rounds, PERFT_4) == PERFT_4


def random_games(count):
    """Actions [ply, game], and the batch after them. They are drawn beforehand, so that no policy is timed."""
    batch, script = Batch("chinese-checkers", count, seed=1), []
    for _ in range(PLIES):
        script.append(batch.random_actions())
        step = batch.step(script[-1])
        assert not (step.terminated | step.truncated).any()  # so every action is a whole move
    return np.array(script), batch


@pytest.mark.parametrize(
    ("side", "replay", "rounds"),
    [("OpenSpiel, tuned", openspiel.replay, 5), ("OpenSpiel, plain", openspiel.replay_plainly, 2)],
    ids=["tuned", "plain"],
)
def test_stepping_openspiel(race, side, replay, rounds):
    _, batch = random_games(GAMES)
    games = [batch.game(index) for index in range(GAMES)]
    scripts = [openspiel.actions_for(game.moves) for game in games]
    states, moves = race(STEPPING, side, lambda: replay(scripts), rounds, GAMES * PLIES)
    assert moves == GAMES * PLIES
    for state, game in zip(states, games, strict=True):
        assert [openspiel.pieces(state, seat) for seat in (0, 1)] == [game.pieces(seat) for seat in (0, 1)]


@pytest.mark.parametrize(("games", "rounds"), [(GAMES, 50), (4 * GAMES, 15)])
def test_stepping_halma(race, games, rounds):
    script, expected = random_games(games)
    batch = Batch("chinese-checkers", games)

    def replay():
        batch.reset()
        for actions in script:
            step = batch.step(actions)
        return step

    step = race(STEPPING, f"halma, {games} games", replay, rounds, games * PLIES)
    assert np.array_equal(step.observations, expected.observe().observations)
    assert sum(len(batch.game(index).moves) for index in range(games)) == games * PLIES
