"""One object, used from several threads at once. `.ci/threads` runs these under ThreadSanitizer."""

import gc
import pickle
import random
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import halma
from specimens import TINY, table

THREADS = 4


@pytest.fixture(autouse=True)
def frequent_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def hammer(calls, rounds, refusals=()):
    """Each thread makes the calls in an order of its own. Every call has to work at least once."""

    def work(seed):
        worked = set()
        for call in random.Random(seed).sample(calls * rounds, len(calls) * rounds):
            try:
                call()
                worked.add(call)
            except refusals:  # noqa: PERF203
                continue
        return worked

    with ThreadPoolExecutor(THREADS) as pool:
        worked = set().union(*pool.map(work, range(THREADS)))
    for call in set(calls) - worked:  # refused every time, which a busy machine can bring about
        call()


def test_a_game():
    game, encoding, solved = halma.Game(TINY), halma.envs.Encoding(TINY), table()

    def play():
        for move in game.legal_moves()[:1]:
            game.push(move)

    def search():
        halma.Engine(hash_mb=1).search(game, depth=3)

    readers = [game.to_array, game.copy, lambda: game.perft(4, threads=2), lambda: pickle.loads(pickle.dumps(game))]
    readers += [lambda: encoding.mask(game), lambda: solved.verdicts(game), search]
    hammer([play, play, game.pop, game.pop, *readers], 15, (halma.MoveError, halma.StateError))
    assert pickle.loads(pickle.dumps(game)).fen() == game.fen()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_without_a_gil_short_calls_take_turns():
    game, inside, crowds = halma.Game(), [], []

    class SlowSeat:
        def __index__(self):  # the core's function calls this
            inside.append(self)
            sum(range(200_000))
            crowds.append(len(inside))
            inside.pop()
            return 0

    gc.disable()  # a collection stops all threads, and lets go of the lock meanwhile
    try:
        hammer([lambda: game.pieces(SlowSeat())], 20)
    finally:
        gc.enable()
    assert not sys._is_gil_enabled()
    assert crowds == [1] * 20 * THREADS


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers-3p", "halma,size=6,pieces=3,players=1", TINY])
def test_an_engine(variant):
    game, other = halma.Game(variant), halma.Game(f"{variant},max_moves=99")
    engine = halma.Engine(threads=3, hash_mb=1, table=table() if variant == TINY else None)

    def search(subject):
        assert subject.is_legal(engine.search(subject, nodes=5000, on_progress=str).move)

    calls = [lambda: search(game), lambda: search(other), lambda: engine.evaluate(game), engine.stop, engine.reset]
    hammer(calls, 8, halma.StateError)
    search(game)


def test_a_batch():
    batch = halma.envs.Batch(TINY, games=1024, threads=2)
    some = np.arange(len(batch)) % 3 == 0
    calls = [lambda: batch.step(batch.random_actions()), lambda: batch.reset(some), lambda: batch.game(7)]
    hammer([*calls, batch.observe, batch.copy], 5, halma.MoveError)
    np.testing.assert_equal(pickle.loads(pickle.dumps(batch)).observe(), batch.observe())


def test_a_table_that_several_ask_for():
    expected = table().counts

    def solve():
        solved = halma.solve(TINY, threads=3)
        solved.verify(100)
        assert solved.counts == expected

    hammer([solve], 2)


def test_transfers():
    def transfer():
        found = halma.transfer("halma,size=5,pieces=3", threads=2, memory_mb=16, on_progress=str)
        assert found.game().outcome().winners == (0,)

    hammer([transfer], 1)


def test_the_deepest_calls_fit_the_stack_that_macos_gives_a_thread(run_python):
    program = """
        import halma, threading
        game = halma.Game("halma,size=4,pieces=2,directions=4")
        threading.stack_size(512 * 1024)
        engine = halma.Engine(evaluation="classic")
        threading.Thread(target=lambda: print(engine.search(game, depth=50, nodes=10**7).depth)).start()
    """
    assert int(*run_python(program)) > 30
