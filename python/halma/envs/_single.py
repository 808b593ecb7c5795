"""The Gymnasium environment, in which an opponent plays all seats but one."""

import copy
import warnings
from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from halma import _core
from halma._support import _checks, _stored
from halma.engine import Engine
from halma.envs._agents import RENDERING, BoardEnv, option
from halma.envs._encoding import Encoding, checked_amount, live_game, stored_settings
from halma.errors import FileError, MoveError, StateError
from halma.game import Game
from halma.move import Move

Opponent = Engine | int | Callable[[Game], Move | str]
Observation = NDArray[np.int8]

_ARGUMENTS = ("opponent", "seat", "fen", "progress", "nodes", "strict", "render_mode")


class SingleAgentEnv(BoardEnv, gymnasium.Env[Observation, SupportsIndex]):
    """Made by `halma.envs.single_agent`."""

    metadata: dict[str, Any] = {**RENDERING}  # noqa: RUF012

    def __init__(
        self,
        encoding: Encoding,
        opponent: Opponent,
        seat: int | None,
        fen: str | None,
        progress: float,
        nodes: int,
        strict: bool,
        render_mode: str | None,
    ) -> None:
        self._encoding = encoding
        self._game, self._fen = live_game(self._encoding.rules, fen), fen
        self._opponent = _checked_opponent(opponent)
        self._chosen_seat = None if seat is None else self._encoding.rules._seat(seat)
        self._progress, self._strict = checked_amount("progress", progress), _checks.flag("strict", strict)
        self._nodes = _checks.integer("nodes", nodes, 1, 10**18)
        self._set_render_mode(render_mode)
        self._seat: int | None = None  # until the first reset
        self._search_seed = self._refusals = 0
        self.observation_space = gymnasium.spaces.Box(0, 1, self._encoding.shape, np.int8)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal, as sb3-contrib asks for it."""
        mask = self._encoding.mask(self._game)
        mask[-1] |= self._game.outcome() is not None  # a vector environment wants one more action, which it ignores
        return mask

    def legal_actions(self) -> NDArray[np.int32]:
        """In ascending order, and padded with -1."""
        listed = self._encoding.legal_actions(self._game)
        if self._game.outcome():
            listed[0] = self._encoding.actions - 1
        return listed

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts again, from `options["fen"]` if it is given, and plays until it is the agent's move."""
        start = live_game(self._encoding.rules, option(options, "fen", self._fen))
        super().reset(seed=None if seed is None else _checks.integer("seed", seed, 0, 2**64 - 1))
        drawn = self.np_random.permutation(start.rules.players).tolist()
        search_seed = int(self.np_random.integers(2**63))
        for seat in drawn if self._chosen_seat is None else [self._chosen_seat]:  # late in a game, not all get a move
            game = start.copy()
            self._play_the_others(game, seat, search_seed)
            if not game.outcome():
                break
        else:
            raise StateError(f"the game has ended before the agent's first move: {game.outcome()}")
        self._game, self._seat, self._search_seed, self._refusals = game, seat, search_seed, 0
        self._render_if_human()
        return self._encoding.observe(game, seat), self._info(seat)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays the agent's move, and the others' until its next.

        Gymnasium lets an agent take any action in its space. So unless the environment is `strict`, one that is masked
        out only gets a warning, with the reason also in `info["error"]`, and nothing moves.
        """
        game, seat = self._game, self._seat
        if seat is None:
            raise StateError("no game is running: call reset()")
        try:
            move = self._encoding.move(game, action)  # type: ignore[arg-type]
        except MoveError as error:
            if self._strict:
                raise
            warnings.warn("an action was masked out, so nothing has moved; see info['error']", stacklevel=2)
            self._refusals += 1
            is_stuck = self._refusals > int(game.rules.options["max_moves"])
            if is_stuck:
                self._seat = None
            return self._encoding.observe(game, seat), 0.0, False, is_stuck, self._info(seat, error=str(error))

        reward, plies = self._progress * self._encoding._core.progress(game, move._code), _core.plies(game)
        game.push(move)
        try:
            self._play_the_others(game, seat, self._search_seed)
        except BaseException:  # the opponent's failure must not leave its turn to the agent
            while _core.plies(game) > plies:
                game.pop()
            raise
        info, terminated, truncated = self._info(seat), False, False
        if ending := self._ending():
            rewards, infos, truncated = ending
            reward, info, terminated = reward + rewards[seat], info | infos[seat], not truncated
        self._render_if_human()
        return self._encoding.observe(game, seat), reward, terminated, truncated, info

    def _info(self, seat: int, **more: object) -> dict[str, Any]:
        """The mask is int8, since `action_space.sample(mask=...)` takes no other type."""
        return {"seat": seat, "action_mask": self.action_masks().view(np.int8), **more}

    def _play_the_others(self, game: Game, seat: int, search_seed: int) -> None:
        while game.turn != seat and not game.outcome():
            if isinstance(self._opponent, Engine):
                self._opponent.reset()  # so that a copy of the environment goes on alike
                game.push(self._opponent._move(game, self._nodes, search_seed))
            else:
                game.push(self._opponent(game.copy()))

    def __repr__(self) -> str:
        return f"<halma.envs.single_agent, {self._game!r}>"

    def __getstate__(self) -> dict[str, object]:
        game = (self._opponent, self._chosen_seat, self._fen)
        arguments = (*game, self._progress, self._nodes, self._strict, self.render_mode)
        return _stored.pack(
            **dict(zip(_ARGUMENTS, arguments, strict=True)),
            **self._encoding._settings,
            variant=self._encoding.rules,
            episode=(self._game, self._seat, self._search_seed, self._refusals),
            random=self.np_random.bit_generator.state,
        )

    def __setstate__(self, state: object) -> None:
        episode, random, variant, actions = _stored.unpack(state, "episode", "random", "variant", "actions")
        encoding = Encoding(variant, **stored_settings(state) | {"actions": actions})
        SingleAgentEnv.__init__(self, encoding, *_stored.unpack(state, *_ARGUMENTS))
        try:
            self._game, self._seat, self._search_seed, self._refusals = episode
            self.np_random.bit_generator.state = random
        except (KeyError, TypeError, ValueError) as error:
            raise FileError(f"this pickle is damaged: {error}") from None


def _checked_opponent(opponent: Opponent) -> Engine | Callable[[Game], Move | str]:
    if isinstance(opponent, Engine):
        return copy.copy(opponent)  # since each move resets it
    if callable(opponent):
        return opponent
    if isinstance(opponent, SupportsIndex):
        return Engine(hash_mb=4, level=opponent)
    raise _checks.WrongTypeError.of("opponent", "a level, an Engine or a function", opponent)
