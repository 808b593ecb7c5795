"""The PettingZoo environment for Basilinda, in which both sides move at once."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from halma._support import _checks, _stored
from halma.basilinda import Game, Placement
from halma.basilinda._placement import PlacementLike
from halma.envs import _pictures, _placements
from halma.envs._agents import RENDERING, MultiAgentEnv, Observation, option
from halma.envs._encoding import checked_action
from halma.errors import ArgumentError, StateError

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class BasilindaEnv(MultiAgentEnv, ParallelEnv):  # type: ignore[misc]
    """Made by `halma.envs.basilinda_env`. Agent `player_0` is seat A. A refused step changes nothing.

    Every action is playable. With fewer than six men several mean the same placement, and the mask keeps one of them.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "basilinda_v0", **RENDERING}

    def __init__(self, men: Sequence[int], max_moves: int, render_mode: str | None) -> None:
        self._game = Game(men)
        self._men, self._max_moves = self._game.men, _checks.integer("max_moves", max_moves, 1, 10**9)
        self._seat_agents(2, _placements.HIGHEST, _placements.ACTIONS, render_mode)

    @property
    def agents(self) -> list[str]:
        return [] if self._game.outcome() or len(self._game.battles) >= self._max_moves else self.possible_agents.copy()

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._game.copy()

    def placement(self, agent: str, action: int) -> Placement:
        """What the action makes the agent place now."""
        due = self._game.due(self._seat(agent))
        return _placements.placement_of(checked_action(action, _placements.ACTIONS), due)

    def action(self, agent: str, placement: PlacementLike) -> int:
        """The action for a placement that the agent may make now."""
        return _placements.action_of(self._game.check(self._seat(agent), placement))

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Starts again, with `options["men"]` if it is given. The game has no chance in it, so `seed` does nothing."""
        self._game = Game(option(options, "men", self._men))
        self._render_if_human()
        return self._observations(), {agent: {} for agent in self.possible_agents}

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Fights one battle. A win is rewarded with 1, a loss with -1, and a draw with 0."""
        agents = self.agents
        if not agents:
            raise StateError("the game is over: call reset()")
        if not isinstance(actions, Mapping):
            raise _checks.WrongTypeError.of("actions", "a dict by agent", actions)
        if set(actions) != set(agents):
            raise ArgumentError(f"a step takes actions for {' and '.join(agents)}, not {_checks.shown(list(actions))}")
        outcome = self._game.play(*(self.placement(agent, actions[agent]) for agent in agents)).outcome
        self._render_if_human()
        scores = outcome.scores if outcome else (0.5, 0.5)
        return (
            self._observations(),
            {agent: 2 * score - 1 for agent, score in zip(agents, scores, strict=True)},
            dict.fromkeys(agents, outcome is not None),
            dict.fromkeys(agents, outcome is None and not self.agents),
            {agent: {} for agent in agents},
        )

    def state(self) -> NDArray[np.int8]:
        """The game as `player_0` sees it."""
        return _placements.observe(self._game, 0)

    def _observations(self) -> Observations:
        live = bool(self.agents)
        return {
            agent: {
                "observation": _placements.observe(self._game, seat),
                "action_mask": _placements.mask(self._game.due(seat))
                if live
                else np.zeros(_placements.ACTIONS, np.int8),
            }
            for seat, agent in enumerate(self.possible_agents)
        }

    def _text(self) -> str:
        return "\n".join(map(str, [*self._game.battles[-1:], self._game]))

    def _picture(self) -> _pictures.Picture:
        return _pictures.battle(self._game)

    def __repr__(self) -> str:
        return f"<halma.envs.basilinda_env, {self._game}>"

    def __getstate__(self) -> dict[str, object]:
        settings = {"men": self._men, "max_moves": self._max_moves, "render_mode": self.render_mode}
        return _stored.pack(game=self._game, action_spaces=self.action_spaces, **settings)

    def __setstate__(self, state: object) -> None:
        BasilindaEnv.__init__(self, *_stored.unpack(state, "men", "max_moves", "render_mode"))
        game, self.action_spaces = _stored.unpack(state, "game", "action_spaces")
        self._game = _checks.instance("game", game, Game)
