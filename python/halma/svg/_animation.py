"""A whole game as a looping picture. It is animated by SMIL, which needs no script and plays inside an <img>."""

from collections.abc import Iterator
from dataclasses import dataclass

from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.outcome import seat_letter
from halma.svg import _marks as marks
from halma.svg._board import board
from halma.svg._layout import Layout, layout_of
from halma.svg._markup import Element, document, element

MAX_PLIES = 10_000
_FINAL_PAUSE = 4  # in plies


@dataclass(frozen=True)
class _Loop:
    """The one clock of the picture. It counts plies: ply n begins at n + 1, after a look at the first position."""

    length: int
    seconds_per_ply: float

    def animate(self, tag: str, times: list[float], **attributes: str) -> Element:
        return element(
            tag,
            dur=f"{self.length * self.seconds_per_ply:.3f}s",
            repeatCount="indefinite",
            keyTimes=";".join(f"{time / self.length:.7f}".rstrip("0").rstrip(".") for time in times),
            **attributes,
        )

    def shown(self, start: float, end: float, *parts: Element) -> Element:
        """A viewer that cannot animate shows what is there at the end."""
        changes = {0: "none", start: "inline", end: "none"}
        changes.pop(self.length, None)
        values = ";".join(changes.values())
        switch = self.animate("animate", list(changes), attributeName="display", calcMode="discrete", values=values)
        return element("g", switch, *parts, display="inline" if end == self.length else "none")


def animation(
    game: Game,
    *,
    seconds_per_move: float = 1.0,
    coordinates: bool = True,
    flipped: bool = False,
    caption: str = "",
    size: int | None = None,
) -> str:
    """The game from its first position to its present one as SVG, hop by hop and in a loop.

    >>> game = Game("halma-8x8")
    >>> game.push("b1-d3")
    >>> "1. A b1-d3" in animation(game, seconds_per_move=0.5)
    True
    """
    plies = len(_checks.instance("game", game, Game).moves)
    seconds = _checks.seconds("seconds_per_move", seconds_per_move, 3600)
    if seconds < 0.01:
        raise ArgumentError(f"seconds_per_move has to be at least 0.01, not {seconds:g}")
    if plies > MAX_PLIES:
        raise ArgumentError(f"an animation holds at most {MAX_PLIES:,} moves, and this game has {plies:,}")
    if not plies:
        return board(game, coordinates=coordinates, flipped=flipped, caption=caption, size=size)

    layout = layout_of(game.rules, flipped, coordinates)
    loop = _Loop(1 + plies + _FINAL_PAUSE, seconds)
    heading, heading_height = marks.caption(layout, _checks.text("caption", caption))
    notes, heights = zip(*_notes(game, layout, loop), strict=True)
    parts = [
        layout.ground,
        *_resting_pieces(game, layout, loop),
        *_moves(game, layout, loop),
        heading,
        element("g", *notes, transform=f"translate(0,{heading_height})"),
    ]
    description = f"{game.rules}, move by move: {game._status()}"
    return document(layout.width, layout.height + heading_height + max(heights), size, description, parts)


def _chains(game: Game) -> Iterator[tuple[int, int, list[str], float]]:
    """Each ply's start on the clock, its seat, its squares, and when the piece lands: a long chain takes longer."""
    for start, (_, seat, text) in enumerate(game.history(), 1):
        chain = [] if text == "pass" else text.split("-")
        yield start, seat, chain, start + min(0.85, 0.15 + 0.12 * len(chain))


def _resting_pieces(game: Game, layout: Layout, loop: _Loop) -> Iterator[Element]:
    """One drawing for each stay of a piece on a square."""

    def standing() -> set[tuple[str, int]]:
        return {(square, seat) for seat in range(game.rules.players) for square in replay.pieces(seat)}

    def stay(square: str, seat: int, end: float) -> Element:
        return loop.shown(since.pop((square, seat)), end, layout.piece(seat, square))

    replay = Game(game.rules, game.first_fen())
    since = dict.fromkeys(sorted(standing()), 0.0)
    for move, (start, _, _, landing) in zip(game.moves, _chains(game), strict=True):
        replay.push(move)
        now = standing()
        for square, seat in sorted(since.keys() - now):  # the mover, and the whole army of a seat that is out
            yield stay(square, seat, start if square == move.start else landing)
        since.update(dict.fromkeys(now - since.keys(), landing))
    for square, seat in list(since):
        yield stay(square, seat, loop.length)


def _moves(game: Game, layout: Layout, loop: _Loop) -> Iterator[Element]:
    last = len(game.moves)
    for start, seat, chain, landing in _chains(game):
        if not chain:
            continue
        points = layout.points(chain)
        times = [0, start, landing, loop.length]
        motion = loop.animate(
            "animateMotion", times, path=marks.route(points, layout.arches), calcMode="linear", keyPoints="0;0;1;1"
        )
        yield loop.shown(start, loop.length if start == last else start + 1, marks.trail(points, layout.arches, seat))
        yield loop.shown(start, landing, element("g", motion, layout.piece(seat)))


def _notes(game: Game, layout: Layout, loop: _Loop) -> Iterator[tuple[Element, float]]:
    """The line under the board: each move in turn, then how the game stands."""
    lines = [f"{number}. {seat_letter(seat)} {chain}" for number, seat, chain in game.history()]
    for start, line in enumerate([*lines, game._status()], 1):
        words, height = marks.caption(layout, line)
        yield loop.shown(start, start + 1 if start <= len(lines) else loop.length, words), height
