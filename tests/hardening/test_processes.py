"""Forks, and the interpreter's exit, while the core is at work."""

import os

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")

FORKING = """
        import halma, os, signal, threading
        game, engine = halma.Game("halma-8x8"), halma.Engine(threads=2, hash_mb=1)

        def attempt(call):
            try:
                print(call(), flush=True)
            except halma.StateError as error:
                print(error, flush=True)

        def in_child(*calls):
            if os.fork() == 0:
                signal.alarm(60)
                for call in calls:
                    attempt(call)
                os._exit(0)
            assert os.wait()[1] == 0
"""


@needs_fork
def test_a_fork_after_the_work(run_python):
    program = """
        def work():
            counts = halma.solve("halma,size=4,pieces=1", f"{os.getpid()}.table", threads=2).counts
            found = halma.transfer("halma,size=4,pieces=1", threads=2)
            return engine.search(game, depth=3).depth, game.perft(3, threads=2), counts, len(found.moves)

        attempt(work)
        in_child(work)
        attempt(work)
    """
    before, child, after = run_python(FORKING + program)
    assert before == child == after
    assert before.startswith("(3, ")


@needs_fork
def test_a_fork_while_another_thread_searches(run_python):
    program = """
        begun = threading.Event()
        # Not at once: AddressSanitizer holds a lock while a thread starts, which the child would wait for.
        listen = lambda found: found.nodes > 200_000 and begun.set()
        thread = threading.Thread(target=engine.search, args=(game, 1e6), kwargs={"on_progress": listen})
        thread.start()
        begun.wait()
        in_child(lambda: engine.search(game, depth=2), lambda: halma.Engine(threads=2).search(game, depth=2).depth)
        engine.stop()
        thread.join()
        print(engine.search(game, depth=3).depth)
    """
    assert run_python(FORKING + program) == ["this engine is already searching", "2", "3"]


@needs_fork
def test_a_fork_while_another_thread_steps_a_batch(run_python):
    program = """
        batch = halma.envs.Batch("halma-8x8", games=4096)

        def step():
            while True:
                batch.step(batch.random_actions())

        in_child(lambda: batch.game(0).turn)
        threading.Thread(target=step, daemon=True).start()
        for _ in range(5):
            batch.game(0)
            in_child(lambda: batch.game(0).rules)
    """
    idle, *busy = run_python(FORKING + program)
    lost = "this batch is lost, because another thread was using it when the process forked"
    assert idle == "0"
    assert len(busy) == 5
    assert set(busy) <= {lost, "halma-8x8"}


@needs_fork
@pytest.mark.parametrize(
    ("call", "in_the_child"),
    [
        ("engine.search(game, depth=4, on_progress=fork).depth", "4"),
        ("game.perft(30, threads=2)", "this call cannot go on after a fork, which leaves its threads behind"),
    ],
)
def test_a_fork_from_within_a_call(run_python, call, in_the_child):
    program = f"""
        parent = os.getpid()

        def fork(*_):
            if os.getpid() != parent:
                return
            if os.fork():
                os._exit(os.wait()[1] != 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)

        if "perft" in {call!r}:
            signal.signal(signal.SIGALRM, fork)
            signal.setitimer(signal.ITIMER_REAL, 0.2)
        attempt(lambda: {call})
    """
    assert run_python(FORKING + program) == [in_the_child]


@pytest.mark.parametrize(
    "endless",
    [
        "halma.Engine(threads=2).search(halma.Game(), 1e6)",
        "halma.Engine(threads=2).search(halma.Game(), 1e6, on_progress=linger)",
        "halma.Game().perft(30, threads=2)",
        "halma.transfer(time=1e6, on_progress=linger)",
        "halma.solve('winther-4x4-6', on_progress=linger)",
        "halma.prove(halma.Game(), on_progress=linger)",
        "halma.solve('halma,size=4,pieces=1').verify(10**15)",
    ],
)
def test_the_interpreter_exits_while_a_daemon_thread_is_at_work(run_python, endless):
    program = f"""
        import halma, halma.proofs, halma.transfers, sys, threading, time, types

        def linger(progress):
            while True:
                time.sleep(0.001)

        class SlowToGo:
            def __del__(self, never=threading.Event()):  # on Windows, time.sleep fails by then
                never.wait(0.1)  # the daemon thread wakes meanwhile, and finds the interpreter going

        sys.modules["last"] = types.SimpleNamespace(to_go=SlowToGo())
        thread = threading.Thread(target=lambda: {endless}, daemon=True)
        thread.start()
        time.sleep(0.2)
        print(thread.is_alive())
    """
    assert run_python(program) == ["True"]
