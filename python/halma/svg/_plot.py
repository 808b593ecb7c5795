"""The score over a game."""

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.outcome import seat_letter
from halma.svg._markup import Element, circle, document, element, label, pair, polygon, worded, wrapped
from halma.svg._style import DARK_SQUARE, EDGE, FAINT_INK, INK, SEAT_COLOURS, SEAT_INKS, SEAT_RIMS

_WIDTH, _HEIGHT = 720, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 700, 22, 252
_LARGEST_LEAD = 1e6


@dataclass(frozen=True)
class _Axes:
    plies: int
    reach: float  # the lead at the top of the plot

    def point(self, ply: float, lead: float) -> complex:
        height = max(-1, min(1, lead / self.reach))
        return complex(_LEFT + (_RIGHT - _LEFT) * ply / self.plies, (_TOP + _BOTTOM - height * (_BOTTOM - _TOP)) / 2)


def score_plot(
    game: Game,
    leads: Iterable[float],
    *,
    mistakes: Mapping[int, str] | None = None,
    seat: int = 0,
    caption: str = "",
    size: int | None = None,
) -> str:
    """A plot of how many moves `seat` was ahead, as SVG.

    `leads[n]` belongs to the position after n plies, and the last position's may be left out. A proved win is
    `math.inf`, and a proved loss `-math.inf`. `mistakes` maps an index into `game.moves` to a note, which shows when
    the pointer rests on that move's mark.

    >>> game = Game("halma-8x8")
    >>> game.push("a4-a5")
    >>> "1. A a4-a5: b1-d3 was better" in score_plot(game, [0.5, -0.5], mistakes={0: "b1-d3 was better"})
    True
    """
    history = _checks.instance("game", game, Game).history()
    seat = game.rules._seat(seat)
    values = _checked_leads(leads, len(history))
    if not isinstance(mistakes, Mapping | None):
        raise _checks.WrongTypeError.of("mistakes", "a dict of notes by ply", mistakes)

    largest = max([1.0, *(abs(lead) for lead in values if math.isfinite(lead))])
    step = _round_step(largest / 3)
    is_proved = not all(map(math.isfinite, values))
    steps = math.ceil(largest / step) + is_proved  # proved results get a line of their own
    axes = _Axes(max(1, len(history)), steps * step)
    move_numbers = [number for number, _, _ in history] or [game.move_number]
    parts = [*_grid(axes, steps, is_proved, move_numbers), *_curve(axes, values, seat, game.rules.players)]
    for index, note in (mistakes or {}).items():
        ply = _checks.integer("a mistake's ply", index, 0, len(history) - 1)
        number, mover, chain = history[ply]
        words = ": ".join(filter(None, [f"{number}. {seat_letter(mover)} {chain}", _checks.text("a note", note)]))
        parts.append(_mistake(axes.point(ply + 1, values[min(ply + 1, len(values) - 1)]), mover, words))

    meaning = f"{seat_letter(seat)}’s lead, in moves"
    parts.append(label(meaning, 0, 13, transform=f"translate(16,{(_TOP + _BOTTOM) // 2})rotate(-90)"))
    parts.append(label("move", complex((_LEFT + _RIGHT) / 2, _BOTTOM + 34), 13))
    lines = wrapped(_checks.text("caption", caption), _WIDTH - 16, 15)
    parts += (label(line, complex(_WIDTH / 2, _HEIGHT + 10 + 20 * row), 15) for row, line in enumerate(lines))
    return document(_WIDTH, _HEIGHT + 20 * len(lines) + 8 * bool(lines), size, meaning, parts)


def _checked_leads(leads: Iterable[float], plies: int) -> list[float]:
    # With room to spare, so that a near miss is told its count.
    values: list[float] = _checks.items("leads", leads, "a list of numbers", plies + 1000)
    if len(values) not in (max(1, plies), plies + 1):
        raise ArgumentError(f"the game has {plies + 1:,} positions, but there are {len(values):,} leads")
    for lead in values:
        if not isinstance(lead, numbers.Real):
            raise _checks.WrongTypeError.of("a lead", "a number", lead)
        if not (abs(lead) <= _LARGEST_LEAD or abs(lead) == math.inf):
            raise ArgumentError(f"a lead has to be within ±{_LARGEST_LEAD:,.0f} or infinite, not {_checks.shown(lead)}")
    return [float(lead) for lead in values]


def _round_step(least: float) -> float:
    """The first of ... 0.5, 1, 2, 5, 10 ... that is at least so large."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def _grid(axes: _Axes, steps: int, is_proved: bool, move_numbers: list[int]) -> Iterator[Element]:
    edges = {-steps: "lost", steps: "won"} if is_proved else {}
    for count in range(-steps, steps + 1):
        lead = axes.reach * count / steps
        left = axes.point(0, lead)
        yield element("path", d=f"M{pair(left)}H{_RIGHT}", stroke=DARK_SQUARE if lead else EDGE)
        words = edges.get(count, f"{lead:+g}".replace("-", "−") if lead else "0")
        yield label(words, left - 8, 12, text_anchor="end", fill=FAINT_INK)
    every = _round_step(max(1, (move_numbers[-1] - move_numbers[0]) / 10))
    for ply, number in enumerate(move_numbers):
        if number % every == 0 and (ply == 0 or move_numbers[ply - 1] != number):
            foot = axes.point(ply + 1, -math.inf)
            yield element("path", d=f"M{pair(foot)}v5", stroke=EDGE)
            yield label(str(number), foot + 15j, 12, fill=FAINT_INK)


def _curve(axes: _Axes, leads: list[float], seat: int, players: int) -> Iterator[Element]:
    points = [axes.point(ply, lead) for ply, lead in enumerate(leads)]
    level = axes.point(0, 0).imag
    outline = [complex(_LEFT, level)]
    for point in points:
        before = outline[-1]
        if (before.imag - level) * (point.imag - level) < 0:  # the two fills meet where the lead changes hands
            outline.append(before + (point - before) * (level - before.imag) / (point.imag - before.imag))
        outline.append(point)
    outline.append(complex(points[-1].real, level))
    behind = SEAT_COLOURS[1 - seat] if players == 2 else FAINT_INK
    for side, colour in ((min, SEAT_COLOURS[seat]), (max, behind)):
        yield polygon((complex(point.real, side(point.imag, level)) for point in outline), fill=colour, opacity=0.4)
    yield element("polyline", points=" ".join(map(pair, points)), fill="none", stroke=INK, stroke_width=1.8)


def _mistake(centre: complex, seat: int, note: str) -> Element:
    return element(
        "g",
        worded("title", note),
        circle(centre, 8, fill=SEAT_COLOURS[seat], stroke=SEAT_RIMS[seat], stroke_width=1.4),
        label("?", centre, 12, fill=SEAT_INKS[seat], font_weight="bold"),
    )
