"""Positions and moves as numbers."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halma import _core
from halma._support import _checks, _stored
from halma.envs._mirror import Mirror
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move, from_code
from halma.rules import Rules

ActionKind = Literal["pieces", "squares"]

_DEFAULTS = {"actions": "pieces", "forward_only": False, "by_distance": False}


class Encoding:
    """The observations and actions that the environment and `Batch` share, for any `Game` of one variant.

    With it a trained policy can play outside an environment, and an engine's moves can become training data.
    The layout never changes; docs/encoding.md specifies it.

    With `forward_only`, only `Game.forward_moves` are offered as actions. With `by_distance`, a game that reaches
    `max_moves` is won by the side that has the least way to go.

    >>> encoding, game = Encoding("halma-8x8"), Game("halma-8x8")
    >>> encoding.shape, encoding.actions
    ((8, 8, 3), 641)
    >>> encoding.action(game, "b1-d3"), encoding.move(game, 83)
    (83, Move('b1', 'd3'))
    >>> divmod(Encoding("halma-8x8", actions="squares").action(game, "d1-e1"), 64)
    (3, 4)
    """

    __slots__ = ("_core", "_kept_mirror", "_rules", "_settings")

    def __init__(
        self,
        variant: str | Rules = "halma",
        *,
        actions: ActionKind = "pieces",
        forward_only: bool = False,
        by_distance: bool = False,
    ) -> None:
        self._rules = Rules(variant)
        if _checks.text("actions", actions) not in ("pieces", "squares"):
            raise ArgumentError(f"actions has to be 'pieces' or 'squares', not {_checks.shown(actions)}")
        aids = {"forward_only": forward_only, "by_distance": by_distance}
        self._settings: dict[str, Any] = {"actions": actions} | {
            name: _checks.flag(name, on) for name, on in aids.items()
        }
        self._kept_mirror: Mirror | None = None  # made when it is first needed, since not all rules have one
        self._core = _core.Encoding(self._rules._core, *self._flags())

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def actions(self) -> int:
        """How many actions there are: pieces × squares or squares × squares, and then the pass."""
        return self._core.actions

    @property
    def most_legal(self) -> int:
        """The length of a padded list of legal actions."""
        return self._core.most_legal

    @property
    def shape(self) -> tuple[int, int, int]:
        """The rows, columns and planes of an observation."""
        return self._rules.height, self._rules.width, self._core.planes

    def observe(self, game: Game, seat: int | None = None) -> NDArray[np.int8]:
        """The board as a seat sees it, by default the seat to move. Plane 0 has its own pieces."""
        core = _core_of(game)
        return self._core.observe(core, game.turn if seat is None else self._rules._seat(seat))

    def mask(self, game: Game) -> NDArray[np.bool_]:
        """Returns whether each action is legal. All are false once the game is over."""
        return self._core.mask(_core_of(game))

    def legal_actions(self, game: Game) -> NDArray[np.int32]:
        """The legal actions in ascending order, padded with -1."""
        return self._core.legal_actions(_core_of(game))

    def action(self, game: Game, move: Move | str) -> int:
        """The action for a legal move."""
        return self._core.action(_core_of(game), game._legal_code(move))

    def move(self, game: Game, action: int) -> Move:
        """The move for a legal action. For any other, the error says why it is illegal."""
        return from_code(self._core.move(_core_of(game), checked_action(action, self.actions)))

    def rewards(self, game: Game) -> tuple[float, ...]:
        """Returns each seat's reward, from 1 for first place to -1 for last. All are 0 until the game ends."""
        ending = self._core.ending(_core_of(game))
        return tuple(ending[0]) if ending else (0.0,) * self._rules.players

    def mirror_observations(self, observations: ArrayLike) -> NDArray[Any]:
        """One observation or many, with left and right exchanged, as seen from home."""
        return self._mirror().observations(observations)

    def mirror_actions(self, actions: ArrayLike, observations: ArrayLike | None = None) -> NDArray[Any]:
        """The same moves on the mirrored board: one for each observation, or a padded list.

        With "pieces" it takes the observations, unmirrored, since those number the pieces.
        """
        return self._mirror().actions(actions, observations)

    def mirror_masks(self, masks: ArrayLike, observations: ArrayLike | None = None) -> NDArray[Any]:
        """The same for masks, or anything else with a value for each action, such as a policy."""
        return self._mirror().masks(masks, observations)

    def _mirror(self) -> Mirror:
        if self._kept_mirror is None:
            self._kept_mirror = Mirror(
                self._rules, self._core.mirror(), self.shape, by_pieces=self._settings["actions"] == "pieces"
            )
        return self._kept_mirror

    def _flags(self) -> tuple[bool, bool, bool]:
        return self._settings["actions"] == "squares", self._settings["forward_only"], self._settings["by_distance"]

    def _packed(self) -> dict[str, Any]:
        """For a pickle, in which a batch has another use for the name `actions`."""
        return {"kind" if name == "actions" else name: value for name, value in self._settings.items()}

    def _arguments(self) -> str:
        return "".join(f", {name}={value!r}" for name, value in self._settings.items() if value != _DEFAULTS[name])

    def __repr__(self) -> str:
        return f"Encoding({str(self._rules)!r}{self._arguments()})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self._rules), **self._packed())

    def __setstate__(self, state: object) -> None:
        Encoding.__init__(self, *_stored.unpack(state, "variant"), **stored_settings(state))


def stored_settings(state: object) -> dict[str, Any]:
    """The keywords of `Encoding` in a pickle."""
    stored = _stored.added_later(state, kind="pieces", forward_only=False, by_distance=False)
    return {"actions": stored.pop("kind"), **stored}


def checked_amount(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating):
        raise _checks.WrongTypeError.of(name, "a number", value)
    if not 0 <= value <= 1000:
        raise ArgumentError(f"{name} has to be from 0 to 1,000, not {_checks.shown(value)}")
    return float(value)


def checked_action(action: object, actions: int) -> int:
    return _checks.integer("an action", action, 0, actions - 1)


def live_game(variant: str | Rules, fen: str | None) -> Game:
    """A game that an episode can start from."""
    game = Game(variant, fen)
    _core.require_live(game)
    return game


def _core_of(game: object) -> Game:
    return _checks.instance("game", game, Game)
