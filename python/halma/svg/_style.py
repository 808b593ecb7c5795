"""The core's measures and colours, which the browser board has too."""

import json

from halma import _core

_LIBRARY = json.loads(_core.describe_library())
_STYLE = _LIBRARY["style"]

PITCH: int = _STYLE["pitch"]  # between the centres of neighbours
RADIUS: float = _STYLE["piece_radius"]
SEAT_COLOURS: tuple[str, ...] = tuple(_LIBRARY["colours"])
SEAT_INKS, SEAT_RIMS = _STYLE["seat_inks"], _STYLE["seat_rims"]
PAPER, INK, FAINT_INK, ARROW = _STYLE["paper"], _STYLE["ink"], _STYLE["faint_ink"], _STYLE["arrow"]
DARK_SQUARE, EDGE = _STYLE["dark_square"], _STYLE["edge"]
