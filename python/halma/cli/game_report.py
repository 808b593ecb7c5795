"""`halma analyse` on a whole game: the mistakes, the better moves and the plot."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import halma
from halma import Engine, Game, Move, Proof, Record, Review, Score, Table, Verdict, seat_letter, svg
from halma.cli import describe, output
from halma.cli.output import printable
from halma.cli.plot import score_plot
from halma.cli.thinking import Limits, score_json, verdict_json, verdict_words

if TYPE_CHECKING:
    from halma.reviews import ReviewedMove

_MARKS = ("inaccuracy", "mistake", "blunder")


def review(record: Record, engine: Engine, limits: Limits) -> Review:
    """Of all the moves, or of those that were judged before a Ctrl-C."""
    done: list[ReviewedMove] = []
    try:
        with output.progress_bar() as bar:
            task = bar.add_task("Analysing", total=len(record.game.moves))

            def on_progress(one: ReviewedMove) -> None:
                done.append(one)
                bar.advance(task)

            halma.review(record, engine, limits.time, nodes=limits.nodes, depth=limits.depth, on_progress=on_progress)
    except KeyboardInterrupt:
        if not done:
            raise
    return Review(record, tuple(done))


@dataclass(frozen=True)
class _Choice:
    """A move and its value for the mover: the verdict of a table or a proof, or else a search's score."""

    words: str
    fields: dict[str, object]

    @classmethod
    def of(cls, game: Game, move: Move, score: Score, verdict: Verdict | None) -> _Choice:
        value = {"score": None if verdict else score_json(score), "verdict": verdict_json(verdict)}
        fields: dict[str, object] = {"move": str(move), "chain": describe.chain(game, move), **value}
        return cls(verdict_words(verdict) if verdict else str(score), fields)


@dataclass(frozen=True)
class GameReport:
    """A review, with the seat whose lead is plotted."""

    review: Review
    seat: int
    table: Table | None
    proof: Proof | None

    @property
    def complete(self) -> bool:
        return len(self.review.moves) == len(self.review.record.game.moves)

    def show(self) -> None:
        record, moves = self.review.record, self.review.moves
        out, game = output.console(), record.game
        state = record.result or "unfinished"
        out.print(printable(f"{game.rules}, {describe.count(len(game.moves), 'ply', 'plies')}: {state}"), end="\n\n")
        header = ("move", "played", "verdict" if self.table else "score", "", "better")
        output.print_columns([header, *(_row(*one) for one in self._moves)], "><<<<" if self.table else "><><<")
        out.print(f"\n{seat_letter(self.seat)}'s lead in moves, with each marked move's seat on the axis", style="bold")
        marked = {ply: seat_letter(one.seat) for ply, one in enumerate(moves) if one.mark}
        leads = self.review.leads(self.seat)[1:]
        out.print(*score_plot(leads, [one.number for one in moves], marked, out), "", sep="\n")
        rows = [
            (
                printable(f"{seat_letter(seat)} {self._name(seat) or ''}"),
                *map(str, self._counts(seat).values()),
                "-" if accuracy is None else f"{accuracy:.0f}%",
            )
            for seat, accuracy in enumerate(self.review.accuracy)
        ]
        output.print_columns([("seat", "inaccuracies ?!", "mistakes ?", "blunders ??", "accuracy"), *rows], "<>>>>")
        if not self.complete:
            out.print(f"\nInterrupted after {describe.count(len(moves), 'ply', 'plies')}.")

    def as_json(self) -> dict[str, object]:
        record = self.review.record
        result, leads = record.result, self.review.leads(self.seat)
        return {
            "variant": str(record.game.rules),
            "fen": record.root.game().fen(),
            "result": result and {"winners": [seat_letter(seat) for seat in result.winners], "reason": result.reason},
            "complete": self.complete,
            "moves": [self._move_json(ply, *one) for ply, one in enumerate(self._moves, 1)],
            "seat": seat_letter(self.seat),
            "leads": [lead if math.isfinite(lead) else "win" if lead > 0 else "loss" for lead in leads],
            "players": [
                {"seat": seat_letter(seat), "name": self._name(seat), **self._counts(seat), "accuracy": accuracy}
                for seat, accuracy in enumerate(self.review.accuracy)
            ],
        }

    def as_svg(self) -> str:
        notes = {
            ply: f"{one.mark}; {best.fields['chain']} was better ({best.words} against {played.words})"
            for ply, (one, played, best) in enumerate(self._moves)
            if one.mark
        }
        return svg.score_plot(self.review.record.game, self.review.leads(self.seat), mistakes=notes, seat=self.seat)

    @cached_property
    def _moves(self) -> list[tuple[ReviewedMove, _Choice, _Choice]]:
        """Each with what was played and what was best."""
        game, moves = self.review.record.root.game(), []
        judge = self.table or self.proof
        for one in self.review.moves:
            verdicts = judge.verdicts(game) if judge else {}
            played = _Choice.of(game, one.move, one.score, verdicts.get(one.move))
            moves.append((one, played, _Choice.of(game, one.best, one.best_line.score, verdicts.get(one.best))))
            game.push(one.move)
        return moves

    def _move_json(self, ply: int, one: ReviewedMove, played: _Choice, best: _Choice) -> dict[str, object]:
        is_proved = one.score.plies_to_end or one.best_line.score.plies_to_end
        loss = None if self.table or (is_proved and self.review.record.game.rules.players > 1) else one.loss
        place = {"ply": ply, "number": one.number, "seat": seat_letter(one.seat)}
        return {**place, **played.fields, "best": best.fields, "loss": loss, "cost": one.cost, "mark": one.mark}

    def _name(self, seat: int) -> str | None:
        return self.review.record.tags.get(seat_letter(seat))

    def _counts(self, seat: int) -> dict[str, int]:
        return {mark: sum(one.seat == seat and one.mark == mark for one in self.review.moves) for mark in _MARKS}


def _row(one: ReviewedMove, played: _Choice, best: _Choice) -> tuple[str, ...]:
    remarks = (f"{one.glyph:<2} {one.mark}", f"{one.best} ({best.words})") if one.mark else ("", "")
    return f"{one.number}. {seat_letter(one.seat)}", str(one.move), played.words, *remarks
