"""The PettingZoo environment for the games that are played in turns."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from halma._support import _checks, _stored
from halma.envs._agents import RENDERING, BoardEnv, MultiAgentEnv, Observation, option
from halma.envs._encoding import Encoding, live_game, stored_settings
from halma.errors import ArgumentError, StateError
from halma.game import Game


class HalmaEnv(BoardEnv, MultiAgentEnv, AECEnv):  # type: ignore[misc]
    """Made by `halma.envs.env`. Agent `player_0` is seat A. A refused action changes nothing.

    Every agent stays until the game ends, and is rewarded then. One that has arrived or is out is not selected.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "halma_v0",
        **RENDERING,
        "is_parallelizable": False,
    }

    def __init__(self, encoding: Encoding, fen: str | None, render_mode: str | None) -> None:
        self._encoding, self._fen = encoding, fen
        highest = np.ones(self._encoding.shape, np.int8)
        self._seat_agents(self._encoding.rules.players, highest, self._encoding.actions, render_mode)
        self._begin(live_game(self._encoding.rules, fen))

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts again, from `options["fen"]` if it is given. The game has no chance in it, so `seed` does nothing."""
        self._begin(live_game(self._encoding.rules, option(options, "fen", self._fen)))
        self._render_if_human()

    def observe(self, agent: str) -> Observation:
        """The board from the agent's own side, and a mask that is empty unless it is the agent's move."""
        seat = self._seat(agent)
        if seat == self._game.turn:
            mask = self._encoding.mask(self._game).view(np.int8)
        else:
            mask = np.zeros(self._encoding.actions, np.int8)
        return {"observation": self._encoding.observe(self._game, seat), "action_mask": mask}

    def legal_actions(self) -> NDArray[np.int32]:
        """The selected agent's, in ascending order and padded with -1."""
        return self._encoding.legal_actions(self._game)

    def state(self) -> NDArray[np.int8]:
        """The board as `player_0` sees it."""
        return self._encoding.observe(self._game, 0)

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward, termination, truncation and info."""
        self._require_agents()
        return super().last(_checks.flag("observe", observe))

    def step(self, action: int | None) -> None:
        """Plays the selected agent's move. After the end, each agent leaves by a step with None."""
        self._require_agents()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise StateError(f"the game is over, so {agent}'s only action is None")
            self._was_dead_step(None)
            return
        if action is None:
            raise ArgumentError(f"it is {agent}'s move, so the action cannot be None")
        self._game.push(self._encoding.move(self._game, action))
        self._follow_game()
        self._render_if_human()

    def _require_agents(self) -> None:
        if not self.agents:
            raise StateError("the game is over and every agent has left: call reset()")

    def _begin(self, game: Game) -> None:
        self._game = game
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_game()

    def _follow_game(self) -> None:
        self.agent_selection: str = self.possible_agents[self._game.turn]
        if ending := self._ending():
            rewards, infos, cut_off = ending
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, not cut_off)
            self.truncations = dict.fromkeys(self.agents, cut_off)
            self.infos = dict(zip(self.agents, infos, strict=True))

    def _repr_svg_(self) -> str:
        return self._game._repr_svg_()

    def __repr__(self) -> str:
        return f"<halma.envs.env, {self._game!r}>"

    def __getstate__(self) -> dict[str, object]:
        progress = {name.lstrip("_"): getattr(self, name) for name in _PROGRESS}
        return _stored.pack(
            game=self._game, fen=self._fen, render_mode=self.render_mode, **self._encoding._packed(), **progress
        )

    def __setstate__(self, state: object) -> None:
        game, fen, render_mode = _stored.unpack(state, "game", "fen", "render_mode")
        HalmaEnv.__init__(
            self, Encoding(_checks.instance("game", game, Game).rules, **stored_settings(state)), fen, render_mode
        )
        self._game = game
        for name in _PROGRESS:
            setattr(self, name, *_stored.unpack(state, name.lstrip("_")))


# PettingZoo's own bookkeeping. It does not follow from the game, since agents leave one by one and wrappers change it.
_PROGRESS = (
    "action_spaces",
    "agents",
    "agent_selection",
    "_skip_agent_selection",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
)
