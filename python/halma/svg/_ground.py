"""The empty board: squares or holes, camps and coordinates."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from xml.etree.ElementTree import Element

from halma._support import _checks
from halma.svg import _colours as colours
from halma.svg._layout import PITCH, Layout
from halma.svg._markup import circle, element, label, pair, polygon

_CELL_CORNERS = [PITCH / 2 * corner for corner in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)]
_HOLE_RADIUS = 0.3 * PITCH


def ground(layout: Layout, *, coordinates: bool = True) -> Element:
    parts = list(_holes(layout) if layout.has_holes else _squares(layout))
    if _checks.flag("coordinates", coordinates):
        parts.append(element("g", *_coordinates(layout), fill=colours.FAINT_INK))
    return element("g", *parts)


def _camps(layout: Layout) -> Iterator[tuple[int, tuple[str, ...], bool]]:
    """Each seat's home, and its goal where that is nobody's home: the seat, the squares, and whether it is a home."""
    rules = layout.rules
    homes = [rules.home(seat) for seat in range(rules.players)]
    for seat, home in enumerate(homes):
        yield seat, home, True
        if set(rules.goal(seat)) not in map(set, homes):
            yield seat, rules.goal(seat), False


def _tint(seat: int) -> str:
    return colours.blend(colours.SEAT_COLOURS[seat], "#ffffff", 0.58)


def _squares(layout: Layout) -> Iterator[Element]:
    def cells(centres: list[complex]) -> str:
        return "".join(f"M{pair(centre + _CELL_CORNERS[0])}h{PITCH}v{PITCH}h-{PITCH}z" for centre in centres)

    rules = layout.rules
    everything = layout.points(rules.squares)
    dark = [centre for square, centre in layout.centres.items() if sum(rules.xy(square)) % 2 == 0]
    yield element("path", d=_border(everything), fill="none", stroke=colours.EDGE, stroke_width=4)
    side = rules.size * PITCH
    corner = (layout.width - side) / 2
    yield element("rect", x=corner, y=corner, width=side, height=side, fill=colours.LIGHT_SQUARE)
    yield element("path", d=cells(dark), fill=colours.DARK_SQUARE)
    for seat, squares, is_home in _camps(layout):
        centres = layout.points(squares)
        yield element("path", d=cells(centres), fill=_tint(seat), opacity=0.7 if is_home else 0.4)
        dashes = "none" if is_home else "4 6"
        yield element("path", d=_border(centres), stroke=colours.rim(seat), stroke_width=2, stroke_dasharray=dashes)


def _border(centres: list[complex]) -> str:
    """The cells' sides that no other of these cells shares."""
    inside = set(centres)
    sides = zip(_CELL_CORNERS, _CELL_CORNERS[1:] + _CELL_CORNERS[:1], strict=True)
    return "".join(
        f"M{pair(centre + start)}L{pair(centre + end)}"
        for start, end in sides
        for centre in centres
        if centre + start + end not in inside
    )


def _holes(layout: Layout) -> Iterator[Element]:
    rules = layout.rules
    if rules.star:
        outlines = [layout.points(("a1", "a13", "m13")), layout.points(("a17", "a5", "m5"))]
    else:
        side, squares = rules.size, rules.squares
        outlines = [layout.points((squares[0], squares[side - 1], squares[-1], squares[-side]))]
    for colour, width in ((colours.EDGE, 1.4 * PITCH + 4), (colours.LIGHT_SQUARE, 1.4 * PITCH)):
        yield element("g", *map(polygon, outlines), fill=colour, stroke=colour, stroke_width=width)
    for seat, squares, is_home in _camps(layout):
        tint = colours.blend(colours.LIGHT_SQUARE, _tint(seat), 0.9 if is_home else 0.45)
        links = _links(layout.points(squares))
        yield element("path", d=links, stroke=colours.blend(tint, colours.INK, 0.2), stroke_width=PITCH)
        yield element("path", d=links, stroke=tint, stroke_width=PITCH - 2)
    holes = (circle(centre, _HOLE_RADIUS) for centre in layout.centres.values())
    yield element("g", *holes, fill=colours.HOLE, fill_opacity=0.6, stroke=colours.EDGE, stroke_opacity=0.6)


def _links(centres: list[complex]) -> str:
    """Lines between neighbouring holes. Drawn as wide as they are long, they cover a camp of any shape."""
    pairs = combinations_with_replacement(centres, 2)
    return "".join(
        f"M{pair(one)}L{pair(other)}"
        for one, other in pairs
        if abs(other - one) < 1.5 * PITCH and (one != other or len(centres) == 1)
    )


def _coordinates(layout: Layout) -> Iterator[Element]:
    if layout.rules.star:  # the letters count along each row, so they form no columns
        yield from (label(square, centre, 9.5) for square, centre in layout.centres.items())
        return
    distance = 1.2 if layout.has_holes else 0.84
    last = layout.rules.size - 1
    for square, centre in layout.centres.items():
        x, y = layout.rules.xy(square)
        if x in (0, last):
            yield label(square[1:], centre + distance * layout.along_rank * (1 if x else -1), 13)
        if y in (0, last):
            yield label(square[0], centre + distance * layout.along_file * (1 if y else -1), 13)
