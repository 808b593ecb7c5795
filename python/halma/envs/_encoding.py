"""Positions and moves as numbers."""

import numpy as np
from numpy.typing import NDArray

from halma import _core
from halma._support import _checks, _stored
from halma.game import Game
from halma.move import Move, from_code
from halma.rules import Rules


class Encoding:
    """The observations and actions that the environment and `Batch` share, for any `Game` of one variant.

    With it a trained policy can play outside an environment, and an engine's moves can become training data.
    The layout never changes; docs/environments.md specifies it.

    >>> encoding, game = Encoding("halma-8x8"), Game("halma-8x8")
    >>> encoding.shape, encoding.actions
    ((8, 8, 3), 641)
    >>> encoding.action(game, "b1-d3"), encoding.move(game, 83)
    (83, Move('b1', 'd3'))
    """

    __slots__ = ("_core", "_rules")

    def __init__(self, variant: str | Rules = "halma") -> None:
        self._rules = Rules(variant)
        self._core = _core.Encoding(self._rules._core)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def actions(self) -> int:
        """How many actions there are: pieces × squares, and then the pass."""
        return self._core.actions

    @property
    def shape(self) -> tuple[int, int, int]:
        """The rows, columns and planes of an observation."""
        return self._core.side, self._core.side, self._core.planes

    def observe(self, game: Game, seat: int | None = None) -> NDArray[np.int8]:
        """The board as a seat sees it, by default the seat to move. Plane 0 has its own pieces."""
        core = _core_of(game)
        return self._core.observe(core, game.turn if seat is None else self._rules._seat(seat))

    def mask(self, game: Game) -> NDArray[np.bool_]:
        """For each action, whether it is legal. None is, once the game is over."""
        return self._core.mask(_core_of(game))

    def action(self, game: Game, move: Move | str) -> int:
        """The action for a legal move."""
        return self._core.action(_core_of(game), game._legal_code(move))

    def move(self, game: Game, action: int) -> Move:
        """The move for a legal action. For any other, the error says why it is illegal."""
        return from_code(self._core.move(_core_of(game), checked_action(action, self.actions)))

    def rewards(self, game: Game) -> tuple[float, ...]:
        """By seat, from 1 for finishing ahead of every opponent to -1 for finishing behind them all. 0 until then."""
        return tuple(self._core.rewards(_core_of(game)))

    def __repr__(self) -> str:
        return f"Encoding({str(self._rules)!r})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self._rules))

    def __setstate__(self, state: object) -> None:
        Encoding.__init__(self, *_stored.unpack(state, "variant"))


def checked_action(action: object, actions: int) -> int:
    return _checks.integer("an action", action, 0, actions - 1)


def live_game(variant: str | Rules, fen: str | None) -> Game:
    """A game that an episode can start from."""
    game = Game(variant, fen)
    game._core.require_live()
    return game


def _core_of(game: object) -> _core.Game:
    return _checks.instance("game", game, Game)._core
