"""The API for the engine, the solved tables and the opening books."""

from collections.abc import AsyncGenerator
from dataclasses import asdict
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from halma import Book, Clock, Engine, Game, SearchResult, StateError, Table
from halma.web import limits
from halma.web.answers import Chain, JsonLines, json_lines, streaming
from halma.web.bodies import Body, GameBody
from halma.web.searches import Report, Searches

router = APIRouter()


class ClockBody(Body):
    left: float
    increment: float = 0


class SearchBody(GameBody):
    clock: ClockBody | None = Field(default=None, description="The mover's, in seconds. `time` still holds.")
    time: float = Field(default=1, gt=0, le=limits.SECONDS, description="Seconds.")
    depth: int | None = Field(default=None, ge=1, le=Engine.MAX_DEPTH)
    lines: int = Field(default=1, ge=1, le=limits.LINES)
    level: int = Field(default=Engine.MAX_LEVEL, ge=1, le=Engine.MAX_LEVEL)
    seed: int | None = Field(default=None, ge=0, lt=2**64)


class Score(BaseModel):
    """From the point of view of the seat to move."""

    lead: float = Field(description="In moves.")
    plies_to_end: int | None = Field(description="Once proved: +N wins in N plies, and -N loses.")
    expectation: float = Field(description="The expected points, from 0 to 1.")


class Line(Chain):
    score: Score
    pv: list[str]


class Found(Line):
    depth: int
    nodes: int
    time: float
    lines: list[Line]


class Verdict(BaseModel):
    result: Literal["win", "draw", "loss"]
    plies: int | None


class JudgedMove(Verdict, Chain):
    pass


class Verdicts(BaseModel):
    verdict: Verdict | None
    moves: list[JudgedMove]


class BookMove(Chain):
    score: Score | None
    games: int
    wins: int
    draws: int
    losses: int
    name: str | None
    is_mirror_image: bool = Field(description="Of the move before it in the list.")


class BookMoves(BaseModel):
    moves: list[BookMove] | None = Field(description="The best first. Null if the variant has no book.")


@router.post("/search")
async def search(body: SearchBody, request: Request) -> Found:
    """The engine's best moves."""
    game, results = await _start(body, request)
    return _described(game, [result async for result in results][-1])


@router.post("/analyse", **streaming(Found))
async def analyse(body: SearchBody, request: Request) -> JsonLines:
    """The same as it deepens, one JSON object to a line. Closing the connection stops the search."""
    game, results = await _start(body, request)
    return await json_lines(results, lambda result: _described(game, result))


@router.post("/verdicts")
def verdicts(body: GameBody) -> Verdicts:
    """What a solved table says of the position and of each move, if the variant has one."""
    game = _unfinished(body)
    table = Table.cached(game.rules)
    if table is None:
        return Verdicts(verdict=None, moves=[])
    moves = [
        JudgedMove(move=str(move), path=game.path(move), **asdict(verdict))
        for move, verdict in table.verdicts(game).items()
    ]
    return Verdicts(verdict=Verdict(**asdict(table.probe(game))), moves=moves)


@router.post("/book")
def book(body: GameBody) -> BookMoves:
    """The moves that the shipped opening book has for the position."""
    game = body.replayed()
    shipped = Book.shipped(game.rules)
    return BookMoves(moves=None if shipped is None else [BookMove(**row) for row in shipped.describe_moves(game)])


def _unfinished(body: GameBody) -> Game:
    game = body.replayed()
    if outcome := game.outcome():
        raise StateError(f"the game is over: {outcome}")
    return game


async def _start(body: SearchBody, request: Request) -> tuple[Game, AsyncGenerator[SearchResult, None]]:
    game = await run_in_threadpool(_unfinished, body)

    clock = None if body.clock is None else Clock(body.clock.left, body.clock.increment)

    def work(report: Report[SearchResult]) -> None:
        table = Table.cached(game.rules) if body.level == Engine.MAX_LEVEL else None
        engine = report.using(Engine(hash_mb=limits.HASH_MB, level=body.level, seed=body.seed, table=table))
        report(engine.search(game.copy(), body.time, body.depth, lines=body.lines, clock=clock, on_progress=report))

    searches: Searches = request.app.state.searches
    return game, searches.start(request, work)


def _described(game: Game, result: SearchResult) -> Found:
    lines = [
        Line(
            move=str(line.move),
            path=game.path(line.move),
            score=Score(**asdict(line.score)),
            pv=list(map(str, line.pv)),
        )
        for line in result.lines
    ]
    return Found(**dict(lines[0]), depth=result.depth, nodes=result.nodes, time=result.time, lines=lines)
