"""How a recorded game ended, on the board or off it."""

from __future__ import annotations

from dataclasses import dataclass

from halma import _core
from halma._support import _checks, _stored
from halma.game import Game
from halma.outcome import Outcome

_Fields = tuple[list[int], str, int | None, str]


@dataclass(frozen=True)
class Result(_stored.Versioned):
    """The seats that won (none in a draw) and the reason.

    The reason is the value of a `Reason`, or "resignation" or "forfeit" with the `seat` that gave up, or
    "adjudication" for any other result that was declared before the end. `detail` is free text for those three.

    >>> result = Result.resignation(Game("halma-teams"), 2)
    >>> result
    Result(winners=(1, 3), reason='resignation', seat=2, detail='')
    >>> print(result)
    B and D win (C resigns)
    """

    winners: tuple[int, ...]
    reason: str
    seat: int | None = None
    detail: str = ""

    @classmethod
    def resignation(cls, game: Game, seat: int, detail: str = "") -> Result:
        """The result if this seat resigns now. That stops the game, however many play."""
        return _conceded(game, "resignation", seat, detail)

    @classmethod
    def forfeit(cls, game: Game, seat: int, detail: str = "") -> Result:
        """The result if this seat forfeits now; `detail` says why, such as "out of time"."""
        return _conceded(game, "forfeit", seat, detail)

    def __str__(self) -> str:
        return _core.result_text(to_fields(self))


def _conceded(game: Game, reason: str, seat: object, detail: str) -> Result:
    loser = _checks.instance("game", game, Game).rules._seat(seat)
    return Result(tuple(_core.concession(game, reason, loser)), reason, loser, _checks.instance("detail", detail, str))


def settled(game: Game, result: object) -> Result | None:
    """The result, checked against the game. One that is reached on the board always follows the board."""
    if not isinstance(result, Result | Outcome | None):
        raise _checks.WrongTypeError.of("result", "a Result or None", result)
    return from_fields(_core.settled(game, to_fields(result) if isinstance(result, Result) else None))


def to_fields(result: Result) -> _Fields:
    def seat(value: object) -> int:
        return _checks.integer("seat", value, 0, _core.MAX_SEATS - 1)

    return (
        list(map(seat, _checks.items("winners", result.winners, "a tuple of seats", _core.MAX_SEATS))),
        _checks.text("reason", result.reason),
        None if result.seat is None else seat(result.seat),
        _checks.instance("detail", result.detail, str),
    )


def from_fields(fields: _Fields | None) -> Result | None:
    return None if fields is None else Result(tuple(fields[0]), *fields[1:])
