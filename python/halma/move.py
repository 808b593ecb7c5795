"""A move: its start and end square."""

from __future__ import annotations

import re
from collections.abc import Callable

from halma._support import _checks, _stored
from halma.errors import MoveError

_SQUARE = re.compile(r"([a-p])([1-9]|1[0-7])")


class Move:
    """A move, identified by its start and end squares. Chains with the same ends are the same move.

    >>> move = Move("b2", "d4")
    >>> str(move), move.start, move.end, move.is_pass
    ('b2-d4', 'b2', 'd4', False)
    >>> str(Move(None, None))
    'pass'
    """

    __slots__ = ("_code",)
    _code: int  # the core's form: 512 * start + end, where a square is 16 * rank + file; 0 is the pass

    def __init__(self, start: str | None, end: str | None) -> None:
        if start is None and end is None:
            self._code = 0
            return
        origin, destination = _square_number(start), _square_number(end)
        if origin == destination:
            raise MoveError(f"a move cannot end on its start square, {_square_name(origin)}")
        self._code = 512 * origin + destination

    @property
    def start(self) -> str | None:
        """The square that the piece leaves; None for a pass."""
        return _square_name(self._code // 512) if self._code else None

    @property
    def end(self) -> str | None:
        """The square on which the piece stops; None for a pass."""
        return _square_name(self._code % 512) if self._code else None

    @property
    def is_pass(self) -> bool:
        return not self._code

    def __str__(self) -> str:
        return f"{self.start}-{self.end}" if self._code else "pass"

    def __repr__(self) -> str:
        return f"Move({self.start!r}, {self.end!r})"

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return self._code

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(start=self.start, end=self.end)

    def __setstate__(self, state: object) -> None:
        Move.__init__(self, *_stored.unpack(state, "start", "end"))


def _square_number(name: object) -> int:
    found = _SQUARE.fullmatch(_checks.text("a square", name).strip().lower())
    if not found:
        raise MoveError(f"{_checks.shown(name)} is not the name of a square, such as c3")
    return 16 * (int(found[2]) - 1) + ord(found[1]) - ord("a")


def _square_name(number: int) -> str:
    return f"{chr(ord('a') + number % 16)}{number // 16 + 1}"


class _MovesByCode(dict[int, Move]):
    """Moves never change, so each is made once. A move list is then only look-ups."""

    def __missing__(self, code: int) -> Move:
        move = self[code] = Move.__new__(Move)
        move._code = code
        return move


from_code: Callable[[int], Move] = _MovesByCode().__getitem__
