"""A review as text. Blank lines part its heading and its tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from halma._support._columns import columns
from halma.descriptions import describe
from halma.files import printable
from halma.outcome import seat_letter

if TYPE_CHECKING:
    from halma.reviews import Review, ReviewedMove

GLYPHS: dict[str, str] = describe()["marks"]
_WORST_SHOWN = 5
_PLIES_SHOWN = 4


def review_table(review: Review) -> str:
    game = review.record.game
    plies, seats = len(game.moves), range(game.rules.players)
    state = printable(str(review.record.result or "unfinished"))
    parts = [[f"{game.rules}, {plies:,} {'ply' if plies == 1 else 'plies'}: {state}"], _moves("move", review.moves)]
    if worst := [one for seat in seats for one in review.mistakes(seat)[:_WORST_SHOWN]]:
        parts.append(_moves("worst", tuple(worst)))
    titles = ["seat", "inaccuracies ?!", "mistakes ?", "blunders ??", "error rate", "level", "accuracy"]
    parts.append(columns([titles, *(_seat(review, seat) for seat in seats)]))
    return "\n\n".join("\n".join(lines) for lines in parts)


def _moves(title: str, moves: tuple[ReviewedMove, ...]) -> list[str]:
    value = "verdict" if moves and all(one.verdict for one in moves) else "score"
    return columns([[title, "played", value, "loss", "", "better"], *map(_move, moves)], "><>><<")


def _move(one: ReviewedMove) -> list[str]:
    played = one.verdict.words if one.verdict else str(one.score)
    best = one.best_verdict.words if one.best_verdict else str(one.best_line.score)
    better = " ".join([f"{one.best} ({best})", *map(str, one.best_line.pv[1:_PLIES_SHOWN])])
    return [
        f"{one.number}. {seat_letter(one.seat)}",
        str(one.move),
        played,
        f"{one.loss:.2f}",
        f"{one.glyph:<2} {one.mark}" if one.mark else "",
        "" if one.best == one.move else better,
    ]


def _seat(review: Review, seat: int) -> list[str]:
    letter, marks = seat_letter(seat), [one.mark for one in review.mistakes(seat)]
    rate, level, accuracy = review.error_rate[seat], review.level[seat], review.accuracy[seat]
    return [
        printable(f"{letter} {review.record.tags.get(letter, '')}"),
        *(str(marks.count(mark)) for mark in GLYPHS),
        *(["-"] * 3 if rate is None else [f"{rate:.3f}", str(level), f"{accuracy:.0f}%"]),
    ]
