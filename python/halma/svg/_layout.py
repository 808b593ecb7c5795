"""The empty board and the pieces, as the core draws them. A point is a complex number, x + yj, with y downward."""

import json
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from halma import _core
from halma._support import _checks
from halma.rules import Rules
from halma.svg._markup import element, pair


def parts(variant: str | Rules = "halma", *, flipped: bool = False, coordinates: bool = True) -> dict[str, Any]:
    """Returns the parts of a board's picture, as a dict that can be sent as JSON.

    The keys are `width`, `height`, `squares` (their centres), `pitch` (the distance between neighbours), `ground` (SVG
    for the empty board) and `pieces` (SVG for each seat's piece, centred on the origin).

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
        self.ground = fromstring(drawn["ground"])
        self._pieces = list(map(fromstring, drawn["pieces"]))

    def points(self, squares: Iterable[str]) -> list[complex]:
        return [self.centres[square] for square in squares]

    def piece(self, seat: int, centre: complex = 0) -> Element:
        return element("g", *self._pieces[seat], transform=f"translate({pair(centre)})")
