"""A position as a picture."""

from collections.abc import Iterable

from halma import _core
from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.svg import _marks as marks
from halma.svg._layout import Layout, layout_of
from halma.svg._markup import Element, document

_MOST_ARROWS = 10_000


def board(
    game: Game,
    *,
    arrows: Iterable[Move | str | tuple[str, str]] = (),
    last_move: bool = True,
    coordinates: bool = True,
    flipped: bool = False,
    caption: str = "",
    size: int | None = None,
) -> str:
    """The game's present position as SVG, `size` pixels wide.

    An arrow is a legal move, which is drawn along its chain, or any pair of squares, which are joined directly.

    >>> picture = board(Game("halma-8x8"), arrows=["b1-d3", ("a1", "h8")], caption="Ready & steady")
    >>> picture.startswith("<svg"), "Ready &amp; steady" in picture
    (True, True)
    """
    _checks.instance("game", game, Game)
    arrows = _checks.items("arrows", arrows, "a list of moves or pairs of squares", _MOST_ARROWS)
    layout = layout_of(game.rules, flipped, coordinates)
    parts = [layout.ground]
    for seat in range(game.rules.players):
        parts += [layout.piece(seat, square) for square in game.pieces(seat)]
    if _checks.flag("last_move", last_move) and _core.plies(game):
        before = game.copy()
        if chain := before.path(before.pop()):
            parts.append(marks.trail(layout.points(chain), layout.arches, before.turn))
    for wanted in arrows:
        parts += _arrow(game, layout, wanted)
    words, extra_height = marks.caption(layout, _checks.text("caption", caption))
    description = f"{game.rules}: {game._status()}"
    return document(layout.width, layout.height + extra_height, size, description, [*parts, words])


def _arrow(game: Game, layout: Layout, wanted: Move | str | tuple[str, str]) -> list[Element]:
    if not isinstance(wanted, tuple | list):
        chain = game.path(wanted)
        return [marks.arrow(layout.points(chain), layout.arches)] if chain else []
    by_place = {game.rules.xy(square): centre for square, centre in layout.centres.items()}
    ends = [by_place[game.rules.xy(square)] for square in wanted]
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ArgumentError(f"an arrow joins two different squares, not {_checks.shown(wanted)}")
    return [marks.arrow(ends, arches={})]
