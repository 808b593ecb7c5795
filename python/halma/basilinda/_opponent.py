"""Computer players."""

import random

from halma._support import _checks, _stored
from halma.basilinda._game import Game, checked_seat, require_unfinished
from halma.basilinda._placement import Placement
from halma.basilinda._rules import CANNON, contents, splits
from halma.basilinda._solution import strategy
from halma.errors import ArgumentError, FileError

LEVELS = ("perfect", "easy")
EASY_HABIT = 0.75  # how often the easy opponent leaves its cannons where they were


class Opponent:
    """A computer player. It sees only the game so far, never the placement that it is about to face.

    "perfect" draws its split from `strategy`, and places it at random. "easy" takes any split, and has a habit that
    can be punished: it mostly leaves its cannons where they were.

    >>> game, perfect, easy = Game(), Opponent("perfect", seed=1), Opponent("easy", seed=2)
    >>> while not game.outcome():
    ...     battle = game.play(perfect.place(game, 0), easy.place(game, 1))
    >>> min(game.men)
    0
    """

    __slots__ = ("_level", "_random")

    def __init__(self, level: str = "perfect", seed: int | None = None) -> None:
        self._level = _checks.text("level", level)
        if self._level not in LEVELS:
            raise ArgumentError(f"level has to be {' or '.join(LEVELS)}, not {_checks.shown(level)}")
        self._random = random.Random(None if seed is None else _checks.seed(seed) % 2**64)

    @property
    def level(self) -> str:
        return self._level

    def place(self, game: Game, seat: int) -> Placement:
        """A placement for the seat in the next battle. The game is not changed."""
        if not isinstance(game, Game):
            raise _checks.WrongTypeError.of("game", "a halma.basilinda.Game", game)
        seat = checked_seat(seat)
        require_unfinished(game)
        own, other = game.men[seat], game.men[1 - seat]
        # Two players with one seed would otherwise place alike, and meet cannon with cannon for ever.
        chance = random.Random(2 * self._random.getrandbits(128) + seat)
        weights = list(strategy(own, other).values()) if self._level == "perfect" else None
        spaces = contents(chance.choices(splits(own), weights)[0])
        chance.shuffle(spaces)
        if self._level == "easy" and game.battles and chance.random() < EASY_HABIT:
            others = (content for content in spaces if content != CANNON)
            last = game.battles[-1].placements[seat]
            return Placement(CANNON if content == CANNON else next(others) for content in last.spaces)
        return Placement(spaces)

    def __repr__(self) -> str:
        return f"Opponent({self._level!r})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(level=self._level, random=self._random.getstate())

    def __setstate__(self, state: object) -> None:
        level, random_state = _stored.unpack(state, "level", "random")
        Opponent.__init__(self, level)
        try:
            self._random.setstate(random_state)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise FileError("this pickle is damaged: it has no state of a random generator") from None
