"""A move: its start and end square. The members without a body are in cpp/bindings/python/move.cpp."""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from halma import _core
from halma._support import _checks, _stored
from halma._support._native import native
from halma.errors import MoveError

# A move's code is 512 * start + end, by these numbers. Higher bits say which board it comes from. The pass is 0.
_SQUARES = {f"{file}{rank + 1}": 16 * rank + x for rank in range(17) for x, file in enumerate("abcdefghijklmnop")}


@native
class Move:
    """A move, identified by its start and end squares. Chains with the same ends are the same move.

    Moves sort by start and then end square, as `Game.legal_moves` lists them.

    >>> move = Move("b2", "d4")
    >>> str(move), move.start, move.end, move.is_pass
    ('b2-d4', 'b2', 'd4', False)
    >>> str(Move(None, None))
    'pass'
    """

    _code: int

    def __init__(self, start: str | None, end: str | None) -> None:
        _core.set_up_move(self, _code(start, end))

    @property
    def start(self) -> str | None:
        """The square that the piece leaves; None for a pass."""

    @property
    def end(self) -> str | None:
        """The square on which the piece stops; None for a pass."""

    @property
    def start_index(self) -> int:
        """The start's place in `Rules.squares`. A pass goes from 0 to 0.

        Indices depend on the board, so a move that you have made from two names has none. `Game.parse_move` gives one
        that has.

        >>> from halma import Game
        >>> move = Game("halma-8x8").parse_move("b1-d3")
        >>> move.start_index, move.end_index
        (1, 19)
        """

    @property
    def end_index(self) -> int:
        """The end's place in `Rules.squares`."""

    @property
    def is_pass(self) -> bool:
        """Whether this is the move of a player who cannot move."""

    if TYPE_CHECKING:

        def __lt__(self, other: Move) -> bool: ...

        def __le__(self, other: Move) -> bool: ...

    def __repr__(self) -> str:
        return f"Move({self.start!r}, {self.end!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _stored.reduce(self)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(start=self.start, end=self.end, board=self._code // _core.SHAPE_UNIT)

    def __setstate__(self, state: object) -> None:
        code = _code(*_stored.unpack(state, "start", "end"))
        board = _checks.integer("board", _stored.added_later(state, board=0)["board"], 0, 255)
        _core.set_up_move(self, code and code + board * _core.SHAPE_UNIT)


def _code(start: object, end: object) -> int:
    if start is None and end is None:
        return 0
    origin, destination = _square(start), _square(end)
    if origin == destination:
        raise MoveError(f"a move cannot end on its start square, {origin}")
    return 512 * _SQUARES[origin] + _SQUARES[destination]


def _square(name: object) -> str:
    plain = _checks.text("a square", name).strip().lower()
    if plain not in _SQUARES:
        raise MoveError(f"{_checks.shown(name)} is not the name of a square, such as c3")
    return plain


from_code: Callable[[int], Move] = functools.cache(_core.make_move)
