"""The API for the engine and the solved tables."""

import contextlib
import json
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from halma import Engine, Game, SearchResult, StateError, Table
from halma.web import limits
from halma.web.bodies import Answer, GameBody
from halma.web.positions import with_path
from halma.web.searches import Searches

HASH_MB = 32

router = APIRouter()


class SearchBody(GameBody):
    time: float = Field(default=1, gt=0, le=limits.SECONDS, description="Seconds.")
    depth: int | None = Field(default=None, ge=1, le=Engine.MAX_DEPTH)
    lines: int = Field(default=1, ge=1, le=limits.LINES)
    level: int = Field(default=Engine.MAX_LEVEL, ge=1, le=Engine.MAX_LEVEL)
    seed: int | None = Field(default=None, ge=0, lt=2**64)


@router.post("/search")
async def search(body: SearchBody, request: Request) -> Answer:
    """The engine's best moves."""
    game, results = await _start(body, request)
    return _described(game, [result async for result in results][-1])


@router.post("/analyse")
async def analyse(body: SearchBody, request: Request) -> StreamingResponse:
    """The same as it deepens, one JSON object to a line. Closing the connection stops the search."""
    game, results = await _start(body, request)
    first = await anext(results)  # while an error can still set the status

    async def lines() -> AsyncIterator[str]:
        async with contextlib.aclosing(results):
            yield json.dumps(_described(game, first)) + "\n"
            async for result in results:
                yield json.dumps(_described(game, result)) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


@router.post("/verdicts")
def verdicts(body: GameBody) -> Answer:
    """What a solved table says of the position and of each move, if the variant has one."""
    game = _unfinished(body)
    table = Table.cached(game.rules)
    if table is None:
        return {"verdict": None, "moves": []}
    return {
        "verdict": asdict(table.probe(game)),
        "moves": [with_path(game, move) | asdict(verdict) for move, verdict in table.verdicts(game).items()],
    }


def _unfinished(body: GameBody) -> Game:
    game = body.replayed()
    if outcome := game.outcome():
        raise StateError(f"the game is over: {outcome}")
    return game


async def _start(body: SearchBody, request: Request) -> tuple[Game, AsyncGenerator[SearchResult, None]]:
    game = await run_in_threadpool(_unfinished, body)

    def make_engine() -> Engine:
        table = Table.cached(game.rules) if body.level == Engine.MAX_LEVEL else None
        return Engine(hash_mb=HASH_MB, level=body.level, seed=body.seed, table=table)

    searches: Searches = request.app.state.searches
    return game, searches.start(request, make_engine, game.copy(), body.time, body.depth, body.lines)


def _described(game: Game, result: SearchResult) -> Answer:
    lines = [
        with_path(game, line.move) | {"score": asdict(line.score), "pv": list(map(str, line.pv))}
        for line in result.lines
    ]
    return {**lines[0], "depth": result.depth, "nodes": result.nodes, "time": result.time, "lines": lines}
