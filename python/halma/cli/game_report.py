"""`halma analyse` on a whole game: the mistakes, the better moves and the plot."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import halma
from halma import Engine, Game, Move, Record, Review, Score, Verdict, seat_letter, svg
from halma.cli import describe, output
from halma.cli.plot import score_plot
from halma.cli.thinking import Limits, score_json, verdict_json

if TYPE_CHECKING:
    from halma.reviews import ReviewedMove


def review(record: Record, engine: Engine, limits: Limits) -> Review:
    """Of all the moves, or of those that were judged before a Ctrl-C."""
    done: list[ReviewedMove] = []
    try:
        with output.Progress("Analysing", total=len(record.game.moves)) as bar:

            def on_progress(one: ReviewedMove) -> None:
                done.append(one)
                bar.update(completed=len(done))

            halma.review(record, engine, limits.time, nodes=limits.nodes, depth=limits.depth, on_progress=on_progress)
    except KeyboardInterrupt:
        if not done:
            raise
    return Review(record, tuple(done))


@dataclass(frozen=True)
class GameReport:
    """A review, with the seat whose lead is plotted."""

    review: Review
    seat: int

    @property
    def complete(self) -> bool:
        return len(self.review.moves) == len(self.review.record.game.moves)

    def show(self) -> None:
        out, moves = output.console(), self.review.moves
        heading, every_move, *summaries = str(self.review).split("\n\n")
        out.print(heading)
        _print_table(every_move)
        out.print(f"\n{seat_letter(self.seat)}'s lead in moves, with each marked move's seat on the axis", style="bold")
        marked = {ply: seat_letter(one.seat) for ply, one in enumerate(moves) if one.mark}
        leads = self.review.leads(self.seat)[1:]
        out.print(*score_plot(leads, [one.number for one in moves], marked, out), sep="\n")
        for table in summaries:
            _print_table(table)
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
            "moves": [_move_json(game, one) for game, one in self._positions()],
            "seat": seat_letter(self.seat),
            "leads": [lead if math.isfinite(lead) else "win" if lead > 0 else "loss" for lead in leads],
            "mistakes": [self.review.moves.index(one) + 1 for one in self.review.mistakes()],
            "players": [self._player_json(seat) for seat in range(record.game.rules.players)],
        }

    def as_svg(self) -> str:
        notes = {len(game.moves): _note(game, one) for game, one in self._positions() if one.mark}
        return svg.score_plot(self.review.record.game, self.review.leads(self.seat), mistakes=notes, seat=self.seat)

    def _positions(self) -> Iterator[tuple[Game, ReviewedMove]]:
        """Each move, with the game before it."""
        game = self.review.record.root.game()
        for one in self.review.moves:
            yield game, one
            game.push(one.move)

    def _player_json(self, seat: int) -> dict[str, object]:
        marks = [one.mark for one in self.review.mistakes(seat)]
        return {
            "seat": seat_letter(seat),
            "name": self.review.record.tags.get(seat_letter(seat)),
            **{mark: marks.count(mark) for mark in halma.describe()["marks"]},
            **{figure: getattr(self.review, figure)[seat] for figure in ("error_rate", "accuracy", "level")},
        }


def _print_table(text: str) -> None:
    out, (titles, *rows) = output.console(), text.split("\n")
    out.print(f"\n{titles}", style="bold")
    for row in rows:
        out.print(row)


def _note(game: Game, one: ReviewedMove) -> str:
    best = one.best_verdict.words if one.best_verdict else one.best_line.score
    played = one.verdict.words if one.verdict else one.score
    return f"{one.mark}; {describe.chain(game, one.best)} was better ({best} against {played})"


def _choice_json(game: Game, move: Move, score: Score, verdict: Verdict | None) -> dict[str, object]:
    value = {"score": None if verdict else score_json(score), "verdict": verdict_json(verdict)}
    return {"move": str(move), "chain": describe.chain(game, move), **value}


def _move_json(game: Game, one: ReviewedMove) -> dict[str, object]:
    best = _choice_json(game, one.best, one.best_line.score, one.best_verdict)
    return {
        "ply": len(game.moves) + 1,
        "number": one.number,
        "seat": seat_letter(one.seat),
        **_choice_json(game, one.move, one.score, one.verdict),
        "best": {**best, "pv": list(map(str, one.best_line.pv))},
        **{key: getattr(one, key) for key in ("loss", "cost", "severity", "mark")},
    }
