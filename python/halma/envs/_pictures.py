"""Games as pixels, for videos. They have the measures and colours of `halma.svg`, and need only NumPy."""

import functools

import numpy as np
from numpy.typing import NDArray

from halma import basilinda
from halma.basilinda._rules import ARMY, CANNON, CAPTAIN, SPACES
from halma.game import Game
from halma.rules import Rules
from halma.svg import parts
from halma.svg._style import ARROW, DARK_SQUARE, EDGE, INK, PAPER, PITCH, RADIUS, SEAT_COLOURS, SEAT_RIMS

Picture = NDArray[np.uint8]  # [y, x, red green blue]

_BLOCK = 16  # video encoders want sides that are multiples of this
_CAMP_TINT = 0.3


def board(game: Game) -> Picture:
    """The position, with a dot where the last move began and a ring where it ended."""
    ground, centres = _empty_board(game.rules)
    picture = ground.copy()
    if game.moves and (last := game.moves[-1]).start and last.end:
        for square, radius in (last.start, 0.5 * RADIUS), (last.end, PITCH / 2 - 1):
            _spot(picture, centres[square], radius, ARROW)
    for seat in range(game.rules.players):
        for square in game.pieces(seat):
            _piece(picture, centres[square], RADIUS, seat)
    return picture


def battle(game: basilinda.Game) -> Picture:
    """Each side's remaining men, and its spaces in the last battle. A is at the bottom, and a cannon is a square."""
    picture = _paper((SPACES + 1) * PITCH, 5 * PITCH)
    middle = complex(picture.shape[1], picture.shape[0]) / 2
    for seat, outward in enumerate((1j, -1j)):
        for man in range(game.men[seat]):
            _piece(picture, middle + PITCH * ((man - (ARMY - 1) / 2) / 2 + 1.7 * outward), PITCH / 5, seat)
        placed = game.battles[-1].placements[seat].spaces if game.battles else (0,) * SPACES
        for space, content in enumerate(placed):
            centre = middle + PITCH * (space - SPACES // 2 + 0.6 * outward)
            _spot(picture, centre, PITCH / 2 - 1, DARK_SQUARE, square=True)
            if content == CANNON:
                _spot(picture, centre, PITCH / 4, INK, square=True)
            elif content == CAPTAIN:
                _piece(picture, centre, RADIUS, seat)
            for man in range(content if isinstance(content, int) else 0):
                _piece(picture, centre + PITCH * complex(0.3 * (man % 3 - 1), 0.4 * (man // 3 - 0.5)), PITCH / 8, seat)
    return picture


@functools.lru_cache(maxsize=8)
def _empty_board(rules: Rules) -> tuple[Picture, dict[str, complex]]:
    drawn = parts(rules, coordinates=False)
    picture = _paper(drawn["width"], drawn["height"])
    margin = complex(picture.shape[1] - drawn["width"], picture.shape[0] - drawn["height"]) / 2
    centres = {square: complex(*centre) + margin for square, centre in drawn["squares"].items()}
    paint = functools.partial(_spot, picture, radius=RADIUS if rules.star else PITCH / 2, square=not rules.star)
    for square, centre in centres.items():
        paint(centre, colour=DARK_SQUARE, opacity=1 if rules.star or sum(rules.xy(square)) % 2 == 0 else 0.4)
        if rules.star:
            _spot(picture, centre, RADIUS / 4, EDGE)
    for seat in range(rules.players):
        for square in rules.home(seat):
            paint(centres[square], colour=SEAT_COLOURS[seat], opacity=_CAMP_TINT)
    return picture, centres


def _paper(width: float, height: float) -> Picture:
    rows, columns = (int(-(-side // _BLOCK) * _BLOCK) for side in (height, width))
    return np.tile(_rgb(PAPER), (rows, columns, 1))


def _piece(picture: Picture, centre: complex, radius: float, seat: int) -> None:
    _spot(picture, centre, radius + 0.7, SEAT_RIMS[seat])
    _spot(picture, centre, radius - 0.7, SEAT_COLOURS[seat])


def _spot(
    picture: Picture, centre: complex, radius: float, colour: str, opacity: float = 1, *, square: bool = False
) -> None:
    """Paints a disc or a square with a smooth edge."""
    rows, columns = (slice(int(along - radius), int(along + radius) + 1) for along in (centre.imag, centre.real))
    y, x = np.ogrid[rows, columns]
    down, across = abs(y + 0.5 - centre.imag), abs(x + 0.5 - centre.real)
    distance = np.maximum(down, across) if square else np.hypot(down, across)
    cover = opacity * np.clip(radius + 0.5 - distance, 0, 1)[..., None]
    picture[rows, columns] = (cover * _rgb(colour) + (1 - cover) * picture[rows, columns]).round()


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour.removeprefix("#")), np.uint8)
