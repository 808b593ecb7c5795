"""A player's clock."""

from __future__ import annotations

import re
from dataclasses import dataclass

from halma import _core
from halma._support import _checks
from halma._support._stored import Versioned
from halma.errors import ArgumentError

_SECONDS = r"(\d{1,20}(?:\.\d*)?|\.\d+)"
_TEXT = re.compile(rf"(?:(\d{{1,20}})/)?(?:(\d{{1,20}}):)?{_SECONDS}(?:\+{_SECONDS})?", re.ASCII)
_MOST_SECONDS = 1e7


@dataclass(frozen=True)
class Clock(Versioned):
    """A player's clock: the seconds `left`, and the `increment` that is added after each move.

    `moves_to_go` is the number of moves until more time is added. `overhead` is the time that each move loses outside
    the search, which the engine allows for.

    >>> clock = Clock(60, increment=0.5)
    >>> print(clock.after_move(2), clock.after_move(61))
    58.5+0.5 None
    """

    left: float
    increment: float = 0.0
    moves_to_go: int | None = None
    overhead: float = 0.01

    def __post_init__(self) -> None:
        for name in ("left", "increment", "overhead"):
            vars(self)[name] = _checks.seconds(f"a clock's {name}", getattr(self, name), may_be_zero=True)
        if self.moves_to_go is not None:
            vars(self)["moves_to_go"] = _checks.integer("moves_to_go", self.moves_to_go, 1, _core.MAX_MOVE_NUMBER)

    @classmethod
    def parse(cls, text: str) -> Clock:
        """Reads text of the form `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, which is also what `str` writes.

        >>> Clock.parse("40/1:30+0.5")
        Clock(left=90.0, increment=0.5, moves_to_go=40, overhead=0.01)
        """
        found = _TEXT.fullmatch(re.sub(" *([/:+]) *", r"\1", " ".join(_checks.text("a clock", text).split())))
        if not found:
            raise ArgumentError(
                f"{_checks.shown(text)} is not a clock; write seconds and any increment, as in 60+0.5 or 5:00,"
                " or 40/60 for 40 moves in every 60 s"
            )
        moves, minutes, seconds, increment = found.groups()
        return cls(60 * int(minutes or 0) + float(seconds), float(increment or 0), int(moves) if moves else None)

    def after_move(self, seconds: float, control: Clock | None = None) -> Clock | None:
        """Returns the clock after a move that took `seconds`, or None if the time has run out.

        With `moves_to_go`, also pass the game's initial clock as `control`. Its time is added when the moves are done.

        >>> print(Clock(4, moves_to_go=1).after_move(1, control=Clock(60, moves_to_go=40)))
        40/63
        """
        control = self if control is None else _checks.instance("control", control, Clock)
        left = self.left - _checks.seconds("seconds", seconds, may_be_zero=True)
        if left < 0:
            return None
        moves_to_go = self.moves_to_go and self.moves_to_go - 1
        if moves_to_go == 0:
            left, moves_to_go = left + control.left, control.moves_to_go
        return self._at(min(left + self.increment, _MOST_SECONDS), moves_to_go)

    def _at(self, left: float, moves_to_go: int | None) -> Clock:
        """Without the checks, which a match would pay for twice in every ply."""
        later = object.__new__(type(self))
        vars(later).update(vars(self), left=left, moves_to_go=moves_to_go)
        return later

    def _plain(self) -> tuple[float, float, int | None, float]:
        return self.left, self.increment, self.moves_to_go, self.overhead

    def __str__(self) -> str:
        left, increment = (f"{seconds:.6f}".rstrip("0").rstrip(".") for seconds in (self.left, self.increment))
        return (f"{self.moves_to_go}/" if self.moves_to_go else "") + left + (f"+{increment}" if self.increment else "")
