"""Whether the engine keeps its time and finishes its games. Each test prints its figures."""

import statistics
import time
from collections import Counter

import pytest

import halma
from trials import BLOCKADES, opened, without_spoiling

GAMES, NODES = 20, 10_000


@pytest.mark.parametrize("variant", halma.variants())
def test_self_play(benchmark, capsys, variant):
    def play(seed):
        game, engine = opened(without_spoiling(variant), seed), halma.Engine(hash_mb=1)
        while not (outcome := game.outcome()):
            game.push(engine.search(game, nodes=NODES).move)
        return outcome.reason.value

    endings = benchmark.pedantic(lambda: Counter(map(play, range(GAMES))), rounds=1)
    with capsys.disabled():
        print(f"\n{variant}, {GAMES} games at {NODES} nodes: {dict(endings)}", end="")
    assert variant in BLOCKADES or endings["goal"] >= 0.9 * GAMES


@pytest.mark.parametrize(("seconds", "every"), [(0.002, 1), (0.02, 3), (0.2, 20)])
@pytest.mark.parametrize("threads", [1, 2])
def test_overrun(benchmark, capsys, threads, seconds, every):
    """Timed from Python, on every so many positions of whole games."""

    def overruns():
        for variant in ("halma", "chinese-checkers", "halma-4p", "winther-7x7-6"):
            game, engine, player = opened(variant, 0), halma.Engine(threads), halma.Engine(hash_mb=1)
            while not game.outcome():
                if len(game.moves) % every == 0:
                    start = time.perf_counter()
                    engine.search(game, time=seconds)
                    yield 1000 * (time.perf_counter() - start - seconds)
                game.push(player.search(game, nodes=NODES).move)

    late = benchmark.pedantic(lambda: list(overruns()), rounds=1)
    with capsys.disabled():
        print(
            f"\n{len(late)} searches of {1000 * seconds:g} ms on {threads} thread(s) overran by a median of"
            f" {statistics.median(late):.2f} ms and at most {max(late):.2f} ms",
            end="",
        )
    assert statistics.median(late) < max(1, 50 * seconds)  # 1 ms or 5%; a busy machine can delay any one search
