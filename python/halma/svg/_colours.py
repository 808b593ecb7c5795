"""The palette."""

# Orange, blue, yellow, sky, wine and white. They differ in lightness and along the blue-yellow axis, which the common
# kinds of colour blindness keep.
SEAT_COLOURS = ("#e2620e", "#145fb0", "#f7d93b", "#66c6ee", "#7d1f45", "#fafafa")
# For a letter on a piece.
SEAT_INKS = ("#ffffff", "#ffffff", "#2b2622", "#2b2622", "#ffffff", "#2b2622")

PAPER = "#faf6ec"
LIGHT_SQUARE = "#f1e6cd"
DARK_SQUARE = "#e3d3b0"
HOLE = "#cdb98f"
EDGE = "#a48d63"
INK = "#2b2622"
FAINT_INK = "#6b5d45"
ARROW = "#00694f"


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in.

    >>> blend("#ff0000", "#000000", 0.2)
    '#cc0000'
    """
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (mixed - own) * share) for own, mixed in channels).hex()


def rim(seat: int) -> str:
    """A shade of the seat's colour that shows on a pale ground."""
    return blend(SEAT_COLOURS[seat], "#000000", 0.42)
