"""The empty board and the pieces, as the core draws them. A point is a complex number, x + yj, with y downward."""

import functools
import json
from collections.abc import Iterable
from typing import Any

from halma import _core
from halma._support import _checks
from halma.rules import Rules
from halma.svg._markup import Element, pair

Arches = dict[str, list[float]]


def parts(variant: str | Rules = "halma", *, flipped: bool = False, coordinates: bool = True) -> dict[str, Any]:
    """Returns the parts of a board's picture, as a dict that can be sent as JSON.

    The keys are `width`, `height`, `squares` (their centres), `pitch` (the distance between neighbours), `ground` (SVG
    for the empty board), `pieces` (SVG for each seat's piece, centred on the origin) and `arches` (for the rounded
    `"x,y"` of each hop, the way from its middle to the control point of its curve).

    >>> parts("halma-8x8")["squares"]["a1"]
    [46, 326]
    """
    flags = _checks.flag("flipped", flipped), _checks.flag("coordinates", coordinates)
    return dict(json.loads(_core.describe_picture(Rules(variant)._core, *flags)))


class Layout:
    def __init__(self, rules: Rules, *, flipped: bool = False, coordinates: bool = True) -> None:
        drawn = parts(rules, flipped=flipped, coordinates=coordinates)
        self.width, self.height = drawn["width"], drawn["height"]
        self.centres = {square: complex(*centre) for square, centre in drawn["squares"].items()}
        self.arches: Arches = drawn["arches"]
        self.ground = _restyled(drawn["ground"])
        self._pieces = [_restyled(piece).removeprefix("<g") for piece in drawn["pieces"]]
        self._places = {square: pair(centre) for square, centre in self.centres.items()}

    def points(self, squares: Iterable[str]) -> list[complex]:
        return [self.centres[square] for square in squares]

    def piece(self, seat: int, square: str | None = None) -> Element:
        """Without a square, it is centred on the origin."""
        return Element(f'<g transform="translate({self._places[square] if square else "0,0"})"{self._pieces[seat]}')


def layout_of(rules: Rules, flipped: object, coordinates: object) -> Layout:
    """The empty board takes longest to draw, so recent ones are kept."""
    return _recent(
        rules, flipped=_checks.flag("flipped", flipped), coordinates=_checks.flag("coordinates", coordinates)
    )


_recent = functools.lru_cache(16)(Layout)


def _restyled(markup: str) -> Element:
    """The core's markup, spelt as `element` spells its own."""
    return Element(markup.replace("'", '"').replace("/>", " />"))
