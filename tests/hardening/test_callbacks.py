"""Callbacks that raise, or that call back in."""

import gc

import pytest

import halma
from specimens import TINY


def search(on_progress):
    return halma.Engine(threads=2, hash_mb=1).search(halma.Game("halma-8x8"), depth=3, on_progress=on_progress).depth


def transfer(on_progress):
    return len(halma.transfer("halma,size=5,pieces=3", threads=2, memory_mb=16, on_progress=on_progress).moves)


def solve(on_progress):
    return halma.solve(TINY, threads=2, on_progress=on_progress).counts


def prove(on_progress):
    return halma.prove(halma.Game(TINY), threads=2, on_progress=on_progress).result


@pytest.mark.parametrize("call", [search, transfer, solve, prove])
@pytest.mark.parametrize("kind", [RuntimeError, StopIteration, KeyboardInterrupt, SystemExit, halma.FileError])
def test_what_a_callback_raises_comes_out_unchanged(call, kind):
    error, seen = kind("mine"), []

    def fail(progress):
        raise error

    with pytest.raises(kind) as caught:
        call(fail)
    assert caught.value is error
    assert call(seen.append) == call(None)
    assert seen


def test_an_engine_refuses_its_own_callback_and_goes_on():
    game, engine, refused = halma.Game("halma-8x8"), halma.Engine(threads=2, hash_mb=1), []

    def call_back_in(so_far):
        game.push(game.legal_moves()[0])
        engine.evaluate(game)
        for call in (engine.reset, lambda: engine.search(game, depth=1)):
            with pytest.raises(halma.StateError, match="already searching"):
                call()
        refused.append(so_far.depth)

    assert halma.Game("halma-8x8").is_legal(engine.search(game, depth=3, on_progress=call_back_in).move)
    assert refused == [1, 2, 3]


def test_a_callback_may_replace_all_that_the_search_was_given():
    game, engine = halma.Game("halma-8x8"), halma.Engine(threads=2, hash_mb=1)

    def replace(so_far):
        game.rules.__init__("halma")
        game.__init__("chinese-checkers")
        engine.__init__(hash_mb=2)
        gc.collect(0)

    assert halma.Game("halma-8x8").is_legal(engine.search(game, depth=4, on_progress=replace).move)


def test_a_solve_does_not_wait_for_its_own_caller():
    with pytest.raises(halma.StateError, match="its own on_progress"):
        solve(lambda progress: solve(None))
    assert solve(None).wins


def test_callbacks_cannot_nest_searches_until_the_stack_ends(run_python):
    program = """
        import halma, sys
        sys.setrecursionlimit(10**6)
        def dive(so_far):
            halma.Engine(hash_mb=1).search(halma.Game(), depth=1, on_progress=dive)
        try:
            dive(None)
        except halma.StateError as error:
            print(error)
        print(halma.Game().perft(3))
    """
    assert run_python(program) == ["callbacks have nested 32 long calls, which is the most", "85440"]
