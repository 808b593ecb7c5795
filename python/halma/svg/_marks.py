"""What is drawn over the board: the last move's trail, arrows and captions."""

from itertools import pairwise

from halma.svg._layout import Arches, Layout
from halma.svg._markup import Element, circle, element, label, pair, polygon, wrapped
from halma.svg._style import ARROW, PAPER, PITCH, RADIUS, SEAT_COLOURS, SEAT_RIMS

_LONGEST_SHORT_HOP = 3 * PITCH
_CAPTION_SIZE = 15
_CAPTION_LEADING = 20


def _bends(points: list[complex], arches: Arches) -> list[complex]:
    """The control point of each leg."""
    legs = ((start, end - start) for start, end in pairwise(points))
    return [start + leg / 2 + complex(*arches.get(f"{round(leg.real)},{round(leg.imag)}", ())) for start, leg in legs]


def _curve(start: complex, bends: list[complex], ends: list[complex]) -> str:
    return f"M{pair(start)}" + "".join(f"Q{pair(bend)} {pair(end)}" for bend, end in zip(bends, ends, strict=True))


def route(points: list[complex], arches: Arches) -> str:
    """Path data along a chain."""
    return _curve(points[0], _bends(points, arches), points[1:])


def _pointer(points: list[complex], arches: Arches, colour: str, width: float, gaps: tuple[float, float]) -> Element:
    """An arrow through the points that keeps `gaps` clear of the first and the last."""
    bends = _bends(points, arches)
    leaving, arriving = (leg / abs(leg) for leg in (bends[0] - points[0], points[-1] - bends[-1]))
    tip = points[-1] - gaps[1] * arriving
    neck = tip - 2.8 * width * arriving
    start = points[0] + gaps[0] * leaving
    if len(points) == 2 and abs(points[1] - points[0]) < 1.5 * PITCH:
        bends = [(start + neck) / 2]
    shaft = _curve(start, bends, [*points[1:-1], neck])
    head = [tip, neck + 1.6j * width * arriving, neck - 1.6j * width * arriving]
    # A long hop passes many squares, so the piece that it clears is ringed.
    hurdles = [(one + other) / 2 for one, other in pairwise(points) if arches and abs(other - one) > _LONGEST_SHORT_HOP]
    return element(
        "g",
        *(
            circle(at, RADIUS + 4, fill="none", stroke=colour, stroke_width=2.4, stroke_dasharray="3 5")
            for at in hurdles
        ),
        element("path", d=shaft, fill="none", stroke=PAPER, stroke_width=width + 3, opacity=0.8),
        polygon(head, stroke=PAPER, stroke_width=3, opacity=0.8),
        element("path", d=shaft, fill="none", stroke=colour, stroke_width=width),
        polygon(head),
        *(circle(landing, 1.4 * width, stroke=PAPER, stroke_width=1.5) for landing in points[1:-1]),
        fill=colour,
    )


def trail(points: list[complex], arches: Arches, seat: int) -> Element:
    """A move that has been played: the place that the piece left, and its way from there."""
    colour = SEAT_RIMS[seat]
    ghost = circle(points[0], 0.7 * RADIUS, fill=SEAT_COLOURS[seat], fill_opacity=0.35, stroke=colour)
    return element("g", ghost, _pointer(points, arches, colour, 3.2, gaps=(0, RADIUS)))


def arrow(points: list[complex], arches: Arches) -> Element:
    return _pointer(points, arches, ARROW, 4.5, gaps=(0.5 * RADIUS, 0))


def caption(layout: Layout, words: str) -> tuple[Element, float]:
    """Text under the board, and the height that it adds."""
    lines = wrapped(words, layout.width - 16, _CAPTION_SIZE)
    first = complex(layout.width / 2, layout.height + 6)
    rows = (label(line, first + row * _CAPTION_LEADING * 1j, _CAPTION_SIZE) for row, line in enumerate(lines))
    return element("g", *rows), _CAPTION_LEADING * len(lines) + 6 if lines else 0
