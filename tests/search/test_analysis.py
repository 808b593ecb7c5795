import asyncio
import gc
import time

import pytest

import halma


def outline(results):
    return [(result.depth, result.nodes, result.lines) for result in results]


@pytest.fixture
def engine():
    return halma.Engine(hash_mb=1)


@pytest.fixture
def expected():
    found = []
    halma.Engine(hash_mb=1).search(halma.Game(), depth=4, lines=2, on_progress=found.append)
    return outline(found)


def test_it_gives_what_the_search_reports_whatever_becomes_of_the_game(engine, expected):
    game = halma.Game()
    with engine.analysis(game, depth=4, lines=2) as running:
        game.push("b2-d4")
        assert outline(running) == expected
        assert list(running) == []
    assert running.wait().lines == running.latest.lines == expected[-1][2]


def test_async_for_loses_nothing_when_a_wait_is_cancelled(engine, expected):
    async def read():
        async with engine.analysis(halma.Game(), depth=4, lines=2) as running:
            first = asyncio.ensure_future(anext(running))
            await asyncio.sleep(0)
            early = [] if first.cancel() else [first.result()]
            return early + [result async for result in running]

    assert outline(asyncio.run(read())) == expected


def test_leaving_at_once_stops_an_endless_search_and_frees_the_engine(engine):
    for _ in range(10):
        with engine.analysis(halma.Game()) as running:
            pass
        assert halma.Game().is_legal(running.wait().move)


def test_a_second_analysis_is_refused_and_does_not_stop_the_first(engine):
    with engine.analysis(halma.Game()) as first:
        next(first)
        with pytest.raises(halma.StateError, match="already"), engine.analysis(halma.Game()):
            pass
        with pytest.raises(halma.StateError, match="already"):
            next(engine.analysis(halma.Game()))
        assert any(result.depth >= 5 for result in first)


def test_a_dropped_analysis_stops(engine):
    next(engine.analysis(halma.Game()))
    gc.collect()
    deadline = time.monotonic() + 60
    while True:
        try:
            engine.reset()
            break
        except halma.StateError:
            assert time.monotonic() < deadline


def test_a_bad_request_is_refused_before_anything_starts(engine):
    with pytest.raises(halma.MoveError):
        engine.analysis(halma.Game(), moves=["a1-p16"])
    with pytest.raises(halma.StateError, match="over"):
        engine.analysis(halma.Game("winther-4x4-6", "1AAA/B1AA/BB1A/B1BB B 9"))
