"""Judging the moves of a played game."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from halma import _core
from halma._review_table import GLYPHS, review_table
from halma._support import _checks
from halma._support._stored import Versioned
from halma.analysis import Line, LineFields, Score, line_of
from halma.engine import Engine, checked_limits
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.outcome import seat_letter
from halma.records._record import Record, copied
from halma.tables import Verdict

DEFAULT_SECONDS = 0.2

_Judgement = tuple[int, float, str | None]


@dataclass(frozen=True)
class ReviewedMove(Versioned):
    """A played move with its `score`, and the `best_line`, which starts with that move if nothing was better.

    `loss` is in moves, and `cost` is in expected points, scaled to a two-player game. `mark` is None, "inaccuracy",
    "mistake" or "blunder". `verdict` and `best_verdict` come from the engine's table or proof, if any.
    """

    number: int
    seat: int
    move: Move
    score: Score
    best_line: Line
    loss: float
    cost: float
    mark: str | None
    verdict: Verdict | None = None
    best_verdict: Verdict | None = None
    _added_later = ("verdict", "best_verdict")

    @property
    def best(self) -> Move:
        return self.best_line.move

    @property
    def glyph(self) -> str | None:
        """The mark as a record has it: ?!, ? or ??."""
        return GLYPHS[self.mark] if self.mark else None

    @property
    def severity(self) -> float:
        """How much the move matters, by its loss or its cost, whichever is worse. The marks begin at 1, 2 and 4."""
        return _core.severity(round(100 * self.loss), self.cost)


@dataclass(frozen=True)
class Review(Versioned):
    """The review of a record's main line, or of its first moves if it was interrupted. `str()` gives a report."""

    record: Record = field(hash=False)
    moves: tuple[ReviewedMove, ...]

    @property
    def error_rate(self) -> tuple[float | None, ...]:
        """By seat, the moves lost for each move played; None for a seat that has not moved."""
        return tuple(one and one[0] for one in self._performances())

    @property
    def accuracy(self) -> tuple[float | None, ...]:
        """For each seat, a rating from 0 to 100 that is derived from the error rate."""
        return tuple(one and one[1] for one in self._performances())

    @property
    def level(self) -> tuple[int | None, ...]:
        """For each seat, the engine level with the nearest error rate."""
        return tuple(one and one[2] for one in self._performances())

    def _performances(self) -> list[tuple[float, float, int] | None]:
        rules = self.record.game.rules
        moves = [(one.seat, round(100 * one.best_line.score.lead), round(100 * one.loss)) for one in self.moves]
        return [_core.performance(rules._core, moves, seat) for seat in range(rules.players)]

    def mistakes(self, seat: int | None = None) -> list[ReviewedMove]:
        """The marked moves of one seat or of all, the worst first."""
        seat = None if seat is None else self.record.game.rules._seat(seat)
        marked = [one for one in self.moves if one.mark and seat in (None, one.seat)]
        return sorted(marked, key=lambda one: -one.severity)

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each move, as `pandas.DataFrame` takes them. `fen` is the position before the move."""
        game, rows = self.record.root.game(), []
        for ply, one in enumerate(self.moves, 1):
            letter = seat_letter(one.seat)
            rows.append(
                {"ply": ply, "number": one.number, "seat": letter, "player": self.record.tags.get(letter)}
                | {"fen": game.fen(), "move": str(one.move), **vars(one.score), "best": str(one.best)}
                | {f"best_{name}": value for name, value in vars(one.best_line.score).items()}
                | {"best_line": " ".join(map(str, one.best_line.pv))}
                | {"loss": one.loss, "cost": one.cost, "severity": one.severity, "mark": one.mark}
            )
            game.push(one.move)
        return rows

    def __str__(self) -> str:
        return review_table(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def leads(self, seat: int = 0) -> list[float]:
        """The seat's lead in each position from the first, for `svg.score_plot`. A proved result is infinite."""
        game = self.record.game
        seat, sides = game.rules._seat(seat), len(game.rules._sides())
        if not self.moves:
            return [0.0]
        first = self.moves[0]
        if sides == 1:  # a score counts the move itself, which has been made by then
            return [first.best_line.score.lead, *(one.score.lead + 1 for one in self.moves)]

        def seen(mover: int, score: Score) -> float | None:
            lead = math.copysign(math.inf, score.plies_to_end) if score.plies_to_end else score.lead
            if (mover - seat) % sides == 0:
                return lead
            return 0.0 - lead if sides == 2 else None  # one of several opponents' score says little about this seat's

        known = [seen(first.seat, first.best_line.score), *(seen(one.seat, one.score) for one in self.moves)]
        if len(self.moves) == len(game.moves) and (outcome := game.outcome()):
            known[-1] = math.inf if seat in outcome.winners else -math.inf if outcome.winners else 0.0
        latest = next((lead for lead in known if lead is not None), 0.0)
        return [latest := latest if lead is None else lead for lead in known]

    def to_record(self) -> Record:
        """A copy of the record that holds this review, with a mark and the best line at each bad move.

        It takes the place of an earlier review. The user's own comments, marks and moves stay.
        """
        record = copied(self.record)
        try:
            _core.annotate(record._tree, list(map(_fields, self.moves)))
        except (AttributeError, TypeError, OverflowError):
            raise ArgumentError("the review's moves have to be those that a review has found") from None
        return record

    @classmethod
    def from_record(cls, record: Record) -> Review:
        """Reads the review that `to_record` stored, without searching. It has no moves if the record has no review."""
        twin = copied(_checks.instance("record", record, Record))
        return cls(twin, tuple(_reviewed_move(*fields) for fields in _core.stored_review(twin._tree)))


def review(
    game_or_record: Game | Record,
    engine: Engine | None = None,
    time: float | None = None,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    on_progress: Callable[[ReviewedMove], object] | None = None,
) -> Review:
    """Judges each move of the main line. The limits are for one search; with none, it takes 0.2 seconds.

    The engine is reset first, so with one thread and no `time` a review repeats exactly. `on_progress` gets each move
    once it is judged. Other threads run meanwhile, and Ctrl-C ends the review.

    >>> game = Game("halma,size=6,pieces=1", "6/4A1/6/6/1B4/6 A 1")
    >>> game.push("e5-d5")
    >>> (lapse,) = review(game, nodes=1000).moves
    >>> print(lapse.move, lapse.mark, lapse.best)
    e5-d5 blunder e5-f6
    """
    record = copied(game_or_record, "what is reviewed")
    limits = checked_limits(DEFAULT_SECONDS if time is None and nodes is None and depth is None else time, depth, nodes)
    _checks.callback("on_progress", on_progress)
    engine = Engine() if engine is None else _checks.instance("engine", engine, Engine)
    moves: list[ReviewedMove] = []
    solved, replay = engine._settings["table"] or engine._settings["proof"], record.root.game()

    def on_move(fields: Any) -> None:
        one, verdicts = _reviewed_move(*fields), solved.verdicts(replay) if solved else {}
        moves.append(replace(one, verdict=verdicts.get(one.move), best_verdict=verdicts.get(one.best)))
        replay.push(one.move)
        if on_progress is not None:
            on_progress(moves[-1])

    _core.review(record.game, engine._core_for(record.game), *limits, solved is not None, on_move)
    return Review(record, tuple(moves))


def _reviewed_move(seat: int, number: int, played: LineFields, best: LineFields, judged: _Judgement) -> ReviewedMove:
    line, (loss, cost, mark) = line_of(played), judged
    return ReviewedMove(number, seat, line.move, line.score, line_of(best), loss / 100, cost, mark)


def _fields(one: ReviewedMove) -> tuple[int, int, LineFields, LineFields, _Judgement]:
    def line(score: Score, pv: tuple[Move, ...]) -> LineFields:
        return (round(100 * score.lead), score.plies_to_end, score.expectation), [move._code for move in pv]

    lines = line(one.score, (one.move,)), line(one.best_line.score, one.best_line.pv)
    return one.seat, one.number, *lines, (round(100 * one.loss), one.cost, one.mark)
