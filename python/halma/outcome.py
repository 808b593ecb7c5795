"""How a game ended."""

import enum
from dataclasses import dataclass

from halma import _core
from halma._support import _checks
from halma._support._stored import Versioned


class Reason(str, enum.Enum):
    """The event that ended a game."""

    GOAL = "goal"
    VACATE = "vacate"
    REPETITION = "repetition"
    MOVE_LIMIT = "move_limit"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


@dataclass(frozen=True)
class Outcome(Versioned):
    """The result of a game: the `winners` (empty in a draw), each seat's place from 1, and the `reason`.

    >>> print(Outcome(winners=(0,), places=(1, 2), reason=Reason.GOAL))
    A wins (goal)
    """

    winners: tuple[int, ...]
    places: tuple[int, ...]
    reason: Reason

    def __str__(self) -> str:
        reason = self.reason.value.replace("_", " ")
        if not self.winners:
            return f"{'draw' if len(self.places) > 1 else 'no winner'} ({reason})"
        winners = " and ".join(map(seat_letter, self.winners))
        return f"{winners} {'wins' if len(self.winners) == 1 else 'win'} ({reason})"


def from_fields(winners: list[int], places: list[int], reason: str) -> Outcome:
    """The core makes its outcomes with this."""
    return Outcome(tuple(winners), tuple(places), Reason(reason))


def seat_letter(seat: int) -> str:
    """Returns the letter that names a seat in FENs, records and messages.

    >>> seat_letter(1)
    'B'
    """
    return chr(ord("A") + _checks.integer("seat", seat, 0, _core.MAX_SEATS - 1))
