"""Memory stays flat. Each loop has a process to itself, in which no freed memory of other tests can hide a leak."""

import pytest

LOOPS = {
    "push and pop": (1_000_000, "game.push(moves[turn % len(moves)]); game.pop()"),
    "push and pop by text": (50_000, "game.push('b1-d3'); game.pop(); game.legal_moves(); game.is_legal('a1-h8')"),
    "searches": (1000, "engine.search(game, depth=2, lines=2, on_progress=str)"),
    "searches by new engines": (1000, "halma.Engine(threads=2, hash_mb=1).search(halma.Game(game.rules), depth=2)"),
    "abandoned searches": (1000, "with suppress(TypeError): engine.search(game, depth=2, on_progress=int)"),
}


@pytest.mark.parametrize("name", LOOPS)
def test_memory_stays_flat(run_python, name):
    turns, body = LOOPS[name]
    program = f"""
        import gc, halma, psutil, sys
        from contextlib import suppress
        game, engine = halma.Game("halma-8x8"), halma.Engine(hash_mb=1)
        moves = game.legal_moves()

        def use_after(turns):
            for turn in range(turns):
                {body}
            gc.collect()
            return psutil.Process().memory_info().rss, sys.getallocatedblocks()

        before, after = use_after({turns // 5}), use_after({turns})
        print(after[0] - before[0], after[1] - before[1], sep="\\n")
    """
    more_bytes, more_objects = map(int, run_python(program))
    assert more_bytes < 2**20
    assert more_objects < 200
