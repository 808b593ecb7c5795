"""The API for reviewing a game."""

import contextlib

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

import halma
from halma import ArgumentError, Engine
from halma.reviews import ReviewedMove
from halma.web import limits
from halma.web.answers import JsonLines, json_lines, streaming
from halma.web.bodies import GameBody
from halma.web.searches import Report, Searches

router = APIRouter()

_PLIES_OF_A_LINE = 6


class ReviewBody(GameBody):
    time: float = Field(default=0.05, gt=0, le=limits.REVIEW_SEARCH_SECONDS, description="Seconds for each search.")


class Judgement(BaseModel):
    best: str
    line: list[str] = Field(description="The first moves of the best line.")
    mark: str | None = Field(description="inaccuracy, mistake or blunder.")
    loss: float = Field(description="In moves.")
    severity: float = Field(description="How much the move matters. The marks begin at 1, 2 and 4.")
    lead: float = Field(description="The mover's, after the move.")
    plies_to_end: int | None


class Judgements(BaseModel):
    moves: list[Judgement] = Field(description="Those since the last line.")
    accuracy: list[float | None] | None = Field(default=None, description="By seat, once every move has been judged.")
    error_rate: list[float | None] | None = Field(default=None, description="Likewise: the moves lost a move.")
    level: list[int | None] | None = Field(default=None, description="Likewise: the level that errs as much.")


class _AbandonedError(Exception):
    pass


@router.post("/review", **streaming(Judgements))
async def review(body: ReviewBody, request: Request) -> JsonLines:
    """Judges each move, and answers as it goes, one JSON object to a line. Closing the connection stops it."""
    if body.time * len(body.moves) > limits.REVIEW_SECONDS:
        raise ArgumentError(f"time, multiplied by the number of moves, can be at most {limits.REVIEW_SECONDS} seconds")
    game = await run_in_threadpool(body.replayed)
    judged: list[Judgement] = []
    sent = 0

    def work(report: Report[Judgements]) -> None:
        def note(move: ReviewedMove) -> None:
            judged.append(_judgement(move))
            report(Judgements(moves=judged))
            if report.is_abandoned:
                raise _AbandonedError

        with contextlib.suppress(_AbandonedError):
            whole = halma.review(game, report.using(Engine(hash_mb=limits.HASH_MB)), body.time, on_progress=note)
            figures = {name: getattr(whole, name) for name in ("accuracy", "error_rate", "level")}
            report(Judgements(moves=judged, **figures))

    def news(so_far: Judgements) -> Judgements:
        nonlocal sent
        moves, sent = so_far.moves[sent:], len(so_far.moves)
        return so_far.model_copy(update={"moves": moves})

    searches: Searches = request.app.state.searches
    return await json_lines(searches.start(request, work), news)


def _judgement(move: ReviewedMove) -> Judgement:
    return Judgement(
        best=str(move.best),
        line=list(map(str, move.best_line.pv[:_PLIES_OF_A_LINE])),
        mark=move.mark,
        loss=move.loss,
        severity=move.severity,
        lead=move.score.lead,
        plies_to_end=move.score.plies_to_end,
    )
