"""A game of Basilinda, and its saved form."""

import json
import os
from collections.abc import Sequence
from typing import TypeVar

from halma._support import _atomic, _checks, _stored
from halma.basilinda._battle import Battle, Outcome, settle
from halma.basilinda._placement import Placement, PlacementLike, check_against_army, counted_men
from halma.basilinda._rules import ARMY, men_due
from halma.errors import FileError, HalmaError, MoveError, StateError
from halma.outcome import seat_letter

GameT = TypeVar("GameT", bound="Game")

JSON_FORMAT = 1
MAX_FILE_BYTES = 1 << 24  # a long game takes a few thousand


class Game(_stored.Copyable):
    """Two armies and the battles that they have fought. Seat 0 is A and seat 1 is B. A refused call changes nothing.

    Games are equal if they have the same first armies and battles.

    >>> game = Game(men=(2, 0))
    >>> game.play("C C C 1 1 . . . .", "K . . C . . . C C").men
    (1, 0)
    >>> print(game.outcome())
    A wins: B's captain is dead
    """

    __slots__ = ("__weakref__", "_battles", "_start")

    def __init__(self, men: Sequence[int] = (ARMY, ARMY)) -> None:
        try:
            a, b = men
        except (TypeError, ValueError):
            raise _checks.WrongTypeError(f"men has to be a pair of army sizes, not {_checks.shown(men)}") from None
        self._start = _checks.integer("A's men", a, 0, ARMY), _checks.integer("B's men", b, 0, ARMY)
        self._battles: list[Battle] = []

    @property
    def men(self) -> tuple[int, int]:
        """The men that each seat has left."""
        return self._battles[-1].men if self._battles else self._start

    @property
    def battles(self) -> tuple[Battle, ...]:
        """The battles so far, first to last."""
        return tuple(self._battles)

    def due(self, seat: int) -> int:
        """How many men the seat places in the next battle. With 0 it places the captain.

        >>> game = Game(men=(18, 4))
        >>> game.due(0), game.due(1)
        (6, 4)
        """
        return men_due(self.men[checked_seat(seat)])

    def check(self, seat: int, placement: PlacementLike) -> Placement:
        """One side's placement if it is legal now, or an error that names the rule. Nothing is played.

        >>> Game().check(0, "C 3 . C 2 . . C .")
        Traceback (most recent call last):
        halma.errors.MoveError: illegal placement: 6 men have to be placed, not 5
        """
        army = self.men[checked_seat(seat)]
        require_unfinished(self)
        placement = Placement(placement)
        check_against_army(placement, army)
        return placement

    def play(self, a: PlacementLike, b: PlacementLike) -> Battle:
        """Lifts the screen on both placements, and settles the battle.

        >>> print(Game().play("C 3 . C 2 . 1 C .", "2 C C . 1 C 1 . 2"))
        space    1  2  3  4  5  6  7  8  9
        dead        x
        A        C  3  .  C  2  .  1  C  .   loses 3 men, 15 left
        B        2  C  C  .  1  C  1  .  2   loses 3 men, 15 left
        dead     x           x
        """
        battle = settle(self.men, self._check_naming_seat(0, a), self._check_naming_seat(1, b))
        self._battles.append(battle)
        return battle

    def outcome(self) -> Outcome | None:
        """Returns the result, or None while both captains are alive."""
        return self._battles[-1].outcome if self._battles else None

    def copy(self: GameT) -> GameT:
        """An independent game with the same history."""
        twin = object.__new__(type(self))
        twin._start, twin._battles = self._start, self._battles.copy()
        return twin

    def dumps(self) -> str:
        """The game as JSON, with its format version.

        >>> Game.loads(Game(men=(7, 3)).dumps()).men
        (7, 3)
        """
        return json.dumps({"game": "basilinda", "format": JSON_FORMAT, **self._history()}, indent=2) + "\n"

    @classmethod
    def loads(cls: type[GameT], text: str | bytes) -> GameT:
        """The game that `dumps` wrote. Every battle is checked and settled again."""
        start, battles = _read_json(text)
        game = object.__new__(cls)
        game._replay(start, battles)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `dumps` to a file. If that fails, an older file stays whole."""
        _atomic.write_text(_checks.path("path", path), self.dumps())

    @classmethod
    def load(cls: type[GameT], path: str | os.PathLike[str]) -> GameT:
        """The game that `save` wrote."""
        name = _checks.path("path", path)
        try:
            with name.open("rb") as stream:
                content = stream.read(MAX_FILE_BYTES + 1)
            if len(content) > MAX_FILE_BYTES:
                raise FileError("it is too large to be a saved game")
            return cls.loads(content)
        except OSError as error:
            raise FileError(f"cannot read {name}: {error.strerror or error}") from error
        except FileError as error:
            raise FileError(f"cannot read {name}: {error}") from None

    def _check_naming_seat(self, seat: int, placement: PlacementLike) -> Placement:
        try:
            return self.check(seat, placement)
        except MoveError as error:
            raise MoveError(f"{seat_letter(seat)}'s {error}") from None

    def _history(self) -> dict[str, object]:
        return {"start": self._start, "battles": [list(map(str, battle.placements)) for battle in self._battles]}

    def _replay(self, start: Sequence[int], battles: object) -> None:
        where = "start"
        try:
            Game.__init__(self, start)
            where = "battles"
            for number, pair in enumerate(_checks.instance("it", battles, list), 1):
                where = f"battle {number}"
                if not isinstance(pair, list) or len(pair) != 2:
                    raise FileError("it has to be a list of two placements")
                self.play(*pair)
        except HalmaError as error:
            raise FileError(f"the saved game is damaged at {where}: {error}") from None

    def __str__(self) -> str:
        a, b = map(counted_men, self.men)
        return str(self.outcome() or f"battle {len(self._battles) + 1}: A has {a}, B has {b}")

    def __repr__(self) -> str:
        return f"<basilinda.Game, {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._start, self._battles) == (other._start, other._battles)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(**self._history())

    def __setstate__(self, state: object) -> None:
        self._replay(*_stored.unpack(state, "start", "battles"))


def checked_seat(seat: object) -> int:
    return _checks.integer("seat", seat, 0, 1)


def require_unfinished(game: Game) -> None:
    if outcome := game.outcome():
        raise StateError(f"the game is over ({outcome})")


def _read_json(text: str | bytes) -> tuple[Sequence[int], object]:
    """The first armies and the battles of a saved game, still unchecked."""
    if not isinstance(text, str | bytes):
        raise _checks.WrongTypeError.of("a saved game", "text", text)
    try:
        saved = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"a saved game is JSON, and this is not: {error}") from None
    if not isinstance(saved, dict) or saved.get("game") != "basilinda":
        raise FileError('this is not a saved game of Basilinda, which has "game": "basilinda"')
    if type(saved.get("format")) is not int:
        raise FileError('the saved game is damaged: it needs a whole number as its "format"')
    if saved["format"] != JSON_FORMAT:
        raise FileError(
            f"the saved game has format {_checks.shown(saved['format'])}, and this release of halma reads "
            f"format {JSON_FORMAT}; it may come from a newer one"
        )
    for key in ("start", "battles"):
        if key not in saved:
            raise FileError(f'the saved game is damaged: it lacks "{key}"')
    return saved["start"], saved["battles"]
