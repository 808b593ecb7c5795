"""What the PettingZoo and Gymnasium environments have in common."""

import copy
import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from halma._support import _checks
from halma.envs import _pictures
from halma.envs._encoding import Encoding
from halma.errors import ArgumentError
from halma.game import Game

RenderableT = TypeVar("RenderableT", bound="Renderable")
Observation = dict[str, NDArray[np.int8]]

RENDERING: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


class Renderable:
    """Text or a picture to look at."""

    render_mode: str | None

    def _set_render_mode(self, render_mode: str | None) -> None:
        if render_mode is not None and _checks.text("render_mode", render_mode) not in RENDERING["render_modes"]:
            raise _checks.WrongTypeError(
                f"render_mode has to be 'ansi', 'human', 'rgb_array' or None, not {_checks.shown(render_mode)}"
            )
        self.render_mode = render_mode

    def render(self) -> Any:
        """Returns the game as text in mode "ansi" or as pixels in mode "rgb_array", and prints it in mode "human"."""
        if self.render_mode == "rgb_array":
            return self._picture()
        if self.render_mode == "ansi":
            return self._text()
        if self.render_mode == "human":
            print(self._text(), end="\n\n")
        else:
            warnings.warn("there is nothing to render: make the environment with a render_mode", stacklevel=2)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _text(self) -> str:
        raise NotImplementedError

    def _picture(self) -> _pictures.Picture:
        raise NotImplementedError

    def _render_if_human(self) -> None:
        if self.render_mode == "human":
            self.render()

    def __copy__(self: RenderableT) -> RenderableT:
        return copy.deepcopy(self)


class BoardEnv(Renderable):
    """A game of the Halma family, with its encoding."""

    _game: Game
    _encoding: Encoding

    @property
    def game(self) -> Game:
        """A copy of the game so far, for an engine, a picture or a record."""
        return self._game.copy()

    @property
    def encoding(self) -> Encoding:
        return self._encoding

    def _text(self) -> str:
        return str(self._game)

    def _picture(self) -> _pictures.Picture:
        return _pictures.board(self._game)

    def _ending(self) -> tuple[list[float], list[dict[str, Any]], bool] | None:
        """Once the game is over: each seat's reward and info, and whether it was cut off."""
        outcome = self._game.outcome()
        if not outcome or not (ending := self._encoding._core.ending(self._game)):
            return None
        rewards, places, cut_off = ending
        return rewards, [{"reason": outcome.reason.value, "place": place} for place in places], cut_off


class MultiAgentEnv(Renderable):
    """An agent for each seat, with its spaces."""

    def _seat_agents(self, players: int, highest: NDArray[np.int8], actions: int, render_mode: str | None) -> None:
        """`highest` is the greatest value in each place of an observation."""
        self._set_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.state_space = spaces.Box(0, highest, dtype=np.int8)
        # Each agent has its own spaces, because a space holds the generator that samples from it.
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.int8), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def _seat(self, agent: object) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise ArgumentError(f"the agents are {', '.join(self.possible_agents)}, not {_checks.shown(agent)}")
        return self.possible_agents.index(agent)


def option(options: object, name: str, default: Any) -> Any:
    """One of `reset`'s options. PettingZoo requires that unknown ones are ignored."""
    if options is None:
        return default
    if not isinstance(options, Mapping):
        raise _checks.WrongTypeError.of("options", "a dict", options)
    return options.get(name, default)
