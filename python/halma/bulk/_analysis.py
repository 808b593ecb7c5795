"""Scores for every position, or a review of every game."""

import functools
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

from halma import reviews
from halma._support import _checks
from halma.analysis import SearchResult
from halma.bulk._engines import Searcher
from halma.bulk._games import COLUMNS, PLACE, SEATS, Task, rows_or_error
from halma.bulk._rows import OnProgress, Rows
from halma.bulk._sources import Source, Tasks, read_tasks
from halma.bulk._tables import Values
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.game import Game
from halma.records._record import Record
from halma.rules import Rules

DEFAULT_NODES = 10_000
_REVIEW_NODES = 100_000
_PLIES_IN_A_TASK = 16
_REVIEW_COLUMNS = (
    *PLACE,
    *("number", "move", "lead", "expectation", "plies_to_end"),
    *("best", "best_lead", "best_expectation", "best_plies_to_end", "best_line"),
    *("loss", "cost", "severity", "mark", "result", "error"),
)


def analyse_many(
    source: Source,
    variant: str | Rules | None = None,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    review: bool = False,
    engine: Engine | None = None,
    reading: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Rows:
    """Scores every position, or with `review` judges every move that was played. The rows come in input order.

    `source` is a file, a folder, a game, a record, a FEN or a row with a `fen`, or any iterable of them. `variant` is
    for those that name none, and `reading` has further keywords of `records.scan`, such as `{"encoding": "cp1251"}`.
    Whatever cannot be read or searched gives a row with its `error`.

    The limits are for one search: by default 10,000 nodes, or 100,000 in a review. Each position, or each reviewed
    game, gets a new engine with the settings of `engine`. The work runs on local `workers` (by default one a core), on
    the Dask cluster at `scheduler`, or on an `executor`. `on_progress` gets the number of rows so far, and the share
    that is done, or None if that is not known.

    >>> rows = analyse_many(["6/4A1/6/6/1B4/6 A 1", "6/6/6/6 A 1"], "halma,size=6,pieces=1", workers=1)
    >>> [(row["move"], row["plies_to_end"], bool(row["error"])) for row in rows]
    [('e5-f6', 1, False), (None, None, True)]
    """
    review = _checks.flag("review", review)
    searcher = Searcher(engine, time, depth, nodes, _REVIEW_NODES if review else DEFAULT_NODES)
    tasks, pool = read_tasks(source, variant, reading), searcher.pool(executor, workers, scheduler)
    settings = {"run": "review" if review else "scores", **searcher.settings}
    columns, work = (_REVIEW_COLUMNS, _reviewed) if review else (COLUMNS, _scored)
    guarded = functools.partial(rows_or_error, columns, functools.partial(work, searcher))
    return Rows(columns, tasks if review else _in_parts(tasks), guarded, settings, pool, on_progress)


def scored_row(task: Task, ply: int, game: Game, found: SearchResult, played: str | None) -> list[Any]:
    score, pv = found.score, [*map(str, found.pv)]
    return [
        *task.place(ply, game),
        *(pv[0], score.lead, score.expectation, score.plies_to_end, found.depth, found.nodes, " ".join(pv)),
        *(played, task.points(game.turn), None),
    ]


def _in_parts(tasks: Tasks) -> Tasks:
    """So that even a single game is spread over the workers."""
    before = 0.0
    for task, share in tasks:
        if (positions := task.moves.count(" ") + 2) <= _PLIES_IN_A_TASK:
            yield task, share
        else:
            for first in range(0, positions, _PLIES_IN_A_TASK):
                end = min(first + _PLIES_IN_A_TASK, positions)
                yield task._replace(plies=(first, end)), share and before + (share - before) * end / positions
        before = share or before


def _scored(searcher: Searcher, task: Task) -> Iterator[Values]:
    for ply, game, played in task.positions():
        yield scored_row(task, ply, game, searcher.engine().search(game, *searcher.limits), played)


def _reviewed(searcher: Searcher, task: Task) -> Iterator[Values]:
    if not task.moves:
        raise ArgumentError("there are no moves to review")
    names = {seat: name for seat, name in zip(SEATS, task.players, strict=False) if name is not None}
    time, depth, nodes = searcher.limits
    for row in reviews.review(Record(task.game(), names), searcher.engine(), time, nodes=nodes, depth=depth).rows():
        row |= {"source": task.source, "game": task.number, "variant": task.variant}
        row["result"] = task.points(SEATS.index(row["seat"]))
        yield list(map(row.get, _REVIEW_COLUMNS))
