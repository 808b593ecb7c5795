"""A board in parts, for a page that moves the pieces itself."""

from typing import Any
from xml.etree.ElementTree import tostring

from halma.rules import Rules
from halma.svg._ground import ground
from halma.svg._layout import PITCH, Layout
from halma.svg._marks import piece


def parts(variant: str | Rules = "halma", *, flipped: bool = False) -> dict[str, Any]:
    """The `width` and `height`, the centres of the `squares`, the `pitch` between neighbours, and SVG fragments for
    the empty `ground` and for each seat's piece (`pieces`, drawn round the origin). It can be sent as JSON.

    >>> parts("halma-8x8")["squares"]["a1"]
    [46.0, 326.0]
    """
    rules = Rules(variant)
    layout = Layout(rules, flipped=flipped)
    return {
        "width": layout.width,
        "height": layout.height,
        "pitch": PITCH,
        "squares": {name: [round(centre.real, 1), round(centre.imag, 1)] for name, centre in layout.centres.items()},
        "ground": tostring(ground(layout), encoding="unicode"),
        "pieces": [tostring(piece(layout, seat), encoding="unicode") for seat in range(rules.players)],
    }
