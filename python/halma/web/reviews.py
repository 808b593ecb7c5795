"""The API for reviewing a game."""

import contextlib
from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

import halma
from halma import ArgumentError, Engine, Line, Move, Record, Review, Score
from halma.reviews import ReviewedMove
from halma.web import limits
from halma.web.answers import JsonLines, json_lines, streaming
from halma.web.bodies import GameBody
from halma.web.searches import Report, Searches

router = APIRouter()

_PLIES_OF_A_LINE = 8  # as many as a record keeps


class ReviewBody(GameBody):
    time: float = Field(default=0.05, gt=0, le=limits.REVIEW_SEARCH_SECONDS, description="Seconds for each search.")


class Judgement(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    best: str
    line: list[str] = Field(description="The first moves of the best line.")
    mark: str | None = Field(description="inaccuracy, mistake or blunder.")
    loss: float = Field(description="In moves.")
    severity: float = Field(description="How much the move matters. The marks begin at 1, 2 and 4.")
    lead: float = Field(description="The mover's, after the move.")
    plies_to_end: int | None
    expectation: float
    cost: float = Field(description="In the mover's expected points.")
    best_lead: float
    best_plies_to_end: int | None
    best_expectation: float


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
            report(judgements_of(whole))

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
        cost=move.cost,
        **asdict(move.score),
        **{f"best_{name}": value for name, value in asdict(move.best_line.score).items()},
    )


def judgements_of(whole: Review) -> Judgements:
    figures = {name: getattr(whole, name) for name in ("accuracy", "error_rate", "level")}
    return Judgements(moves=list(map(_judgement, whole.moves)), **figures)


def _move(text: str) -> Move:
    start, _, end = text.partition("-")
    return Move(None, None) if text == "pass" else Move(start, end)


def annotated(record: Record, judgements: list[Judgement]) -> Record:
    """The record with these judgements of its first moves."""
    history = record.game.history()
    if len(judgements) > len(history):
        raise ArgumentError("the review has more moves than the record")
    moves = []
    for (number, seat, _), move, one in zip(history, record.game.moves, judgements, strict=False):
        line = tuple(map(_move, one.line or [one.best]))
        best = Line(line[0], Score(one.best_lead, one.best_plies_to_end, one.best_expectation), line)
        score = Score(one.lead, one.plies_to_end, one.expectation)
        moves.append(ReviewedMove(number, seat, move, score, best, one.loss, one.cost, one.mark))
    return Review(record, tuple(moves)).to_record()
