"""`halma analyse` on a whole game: the mistakes, the better moves and the plot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from halma import Record, Verdict, svg
from halma.cli import describe, output, review
from halma.cli.output import printable
from halma.cli.plot import score_plot
from halma.cli.review import GLYPHS, Choice, Judgement
from halma.cli.thinking import score_json, verdict_json
from halma.outcome import seat_letter


def collect(judgements: Iterator[Judgement], plies: int) -> list[Judgement]:
    """All of them, or those that were made before a Ctrl-C."""
    done: list[Judgement] = []
    try:
        with output.progress_bar() as bar:
            for judgement in bar.track(judgements, total=plies, description="Analysing"):
                done.append(judgement)  # noqa: PERF402 - list() would lose them on Ctrl-C
    except KeyboardInterrupt:
        if not done:
            raise
    return done


@dataclass(frozen=True)
class GameReport:
    """The judgements on a record's moves, or on its first ones, with the seat whose lead is plotted."""

    record: Record
    judgements: Sequence[Judgement]
    seat: int

    @property
    def complete(self) -> bool:
        return len(self.judgements) == len(self.record.game.moves)

    def show(self) -> None:
        out, game = output.console(), self.record.game
        state = self.record.result or "unfinished"
        out.print(printable(f"{game.rules}, {describe.count(len(game.moves), 'ply', 'plies')}: {state}"), end="\n\n")
        solved = isinstance(self.judgements[0].played.value, Verdict)
        header = ("move", "played", "verdict" if solved else "score", "", "better")
        output.print_columns([header, *map(_row, self.judgements)], "><<<<" if solved else "><><<")
        out.print(f"\n{seat_letter(self.seat)}'s lead in moves, with each marked move's seat on the axis", style="bold")
        marked = {ply: seat_letter(one.seat) for ply, one in enumerate(self.judgements) if one.mark}
        out.print(*score_plot(self._leads()[1:], [one.number for one in self.judgements], marked, out), "", sep="\n")
        rows = [
            (printable(f"{seat_letter(seat)} {self._name(seat) or ''}"), *map(str, self._counts(seat).values()))
            for seat in range(game.rules.players)
        ]
        output.print_columns([("seat", "inaccuracies ?!", "mistakes ?", "blunders ??"), *rows], "<>>>")
        if not self.complete:
            out.print(f"\nInterrupted after {describe.count(len(self.judgements), 'ply', 'plies')}.")

    def as_json(self) -> dict[str, object]:
        game, result = self.record.game, self.record.result
        return {
            "variant": str(game.rules),
            "fen": game._core.first_fen(),
            "result": result and {"winners": [seat_letter(seat) for seat in result.winners], "reason": result.reason},
            "complete": self.complete,
            "moves": [_judgement_json(ply, one) for ply, one in enumerate(self.judgements, 1)],
            "seat": seat_letter(self.seat),
            "leads": [lead if math.isfinite(lead) else "win" if lead > 0 else "loss" for lead in self._leads()],
            "players": [
                {"seat": seat_letter(seat), "name": self._name(seat), **self._counts(seat)}
                for seat in range(game.rules.players)
            ],
        }

    def as_svg(self) -> str:
        notes = {ply: f"{one.mark}; {one.note}" for ply, one in enumerate(self.judgements) if one.mark}
        return svg.score_plot(self.record.game, self._leads(), mistakes=notes, seat=self.seat)

    def _leads(self) -> list[float]:
        game = self.record.game.copy()
        for _ in game.moves[len(self.judgements) :]:
            game.pop()
        return review.leads(game, self.judgements, self.seat)

    def _name(self, seat: int) -> str | None:
        return self.record.tags.get(seat_letter(seat))

    def _counts(self, seat: int) -> dict[str, int]:
        return {mark: sum(one.seat == seat and one.mark == mark for one in self.judgements) for mark in GLYPHS}


def _row(one: Judgement) -> tuple[str, ...]:
    remarks = (f"{GLYPHS[one.mark]:<2} {one.mark}", f"{one.best.move} ({one.best.words})") if one.mark else ("", "")
    return f"{one.number}. {seat_letter(one.seat)}", str(one.played.move), one.played.words, *remarks


def _choice_json(choice: Choice) -> dict[str, object]:
    value = choice.value
    score, verdict = (None, verdict_json(value)) if isinstance(value, Verdict) else (score_json(value), None)
    return {"move": str(choice.move), "chain": choice.chain, "score": score, "verdict": verdict}


def _judgement_json(ply: int, one: Judgement) -> dict[str, object]:
    place = {"ply": ply, "number": one.number, "seat": seat_letter(one.seat)}
    return {**place, **_choice_json(one.played), "best": _choice_json(one.best), "loss": one.loss, "mark": one.mark}
