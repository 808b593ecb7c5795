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


class ReviewBody(GameBody):
    time: float = Field(default=0.05, gt=0, le=limits.REVIEW_SEARCH_SECONDS, description="Seconds for each search.")


class Judgement(BaseModel):
    best: str
    mark: str | None = Field(description="inaccuracy, mistake or blunder.")
    loss: float = Field(description="In moves.")
    lead: float = Field(description="The mover's, after the move.")
    plies_to_end: int | None


class Judgements(BaseModel):
    moves: list[Judgement] = Field(description="Those since the last line.")
    accuracy: list[float | None] | None = Field(description="By seat, once every move has been judged.")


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
            report(Judgements(moves=judged, accuracy=None))
            if report.is_abandoned:
                raise _AbandonedError

        with contextlib.suppress(_AbandonedError):
            whole = halma.review(game, report.using(Engine(hash_mb=limits.HASH_MB)), body.time, on_progress=note)
            report(Judgements(moves=judged, accuracy=list(whole.accuracy)))

    def news(so_far: Judgements) -> Judgements:
        nonlocal sent
        moves, sent = so_far.moves[sent:], len(so_far.moves)
        return Judgements(moves=moves, accuracy=so_far.accuracy)

    searches: Searches = request.app.state.searches
    return await json_lines(searches.start(request, work), news)


def _judgement(move: ReviewedMove) -> Judgement:
    score = move.score
    return Judgement(
        best=str(move.best), mark=move.mark, loss=move.loss, lead=score.lead, plies_to_end=score.plies_to_end
    )
