"""Learning environments: for Gymnasium and PettingZoo, and a stepper for many games at once.

>>> from halma import envs
>>> batch = envs.Batch("chinese-checkers", games=64, seed=1)
>>> step = batch.step(batch.random_actions())
>>> step.observations.shape, step.masks.shape
((64, 17, 17, 3), (64, 1211))
"""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from halma.envs._batch import Advice, Batch, Step
from halma.envs._encoding import ActionKind, Encoding
from halma.errors import HalmaError, VariantError
from halma.rules import Rules

if TYPE_CHECKING:
    from halma.engine import Engine
    from halma.envs._basilinda import BasilindaEnv
    from halma.envs._single import SingleAgentEnv
    from halma.envs._turns import HalmaEnv
    from halma.game import Game
    from halma.move import Move

__all__ = ["Advice", "Batch", "Encoding", "Step", "basilinda_env", "env", "single_agent"]


class _MissingExtraError(HalmaError, ImportError):
    """Caught by `except HalmaError` and by `except ImportError` alike."""


def env(
    variant: str | Rules = "halma",
    fen: str | None = None,
    *,
    render_mode: str | None = None,
    actions: ActionKind = "pieces",
    forward_only: bool = False,
    by_distance: bool = False,
) -> HalmaEnv:
    """A PettingZoo AEC environment, in which one action is one whole move. It needs the extra `rl`.

    >>> environment = env("halma-8x8")
    >>> environment.reset()
    >>> observation, reward, terminated, truncated, info = environment.last()
    >>> environment.step(observation["action_mask"].argmax())
    >>> environment.agent_selection, str(environment.game.moves[0])
    ('player_1', 'a1-c3')
    """
    if isinstance(variant, str) and variant.strip().lower() == "basilinda":
        raise VariantError("in Basilinda both sides move at once, so it has its own environment: basilinda_env()")
    _require("pettingzoo")
    from halma.envs._turns import HalmaEnv

    return HalmaEnv(
        Encoding(variant, actions=actions, forward_only=forward_only, by_distance=by_distance), fen, render_mode
    )


def single_agent(
    variant: str | Rules = "halma",
    opponent: Engine | int | Callable[[Game], Move | str] = 3,
    *,
    seat: int | None = None,
    fen: str | None = None,
    actions: ActionKind = "pieces",
    progress: float = 0.0,
    nodes: int = 10_000,
    strict: bool = False,
    render_mode: str | None = None,
    forward_only: bool = False,
    by_distance: bool = False,
) -> SingleAgentEnv:
    """A Gymnasium environment for one seat, which by default is drawn for each game. It needs the extra `rl`.

    The `opponent` plays all other seats. It is a level, an engine that gets `nodes` a move, or a function of the game.

    >>> environment = single_agent("halma-8x8", opponent=1, seat=0, actions="squares")
    >>> observation, info = environment.reset(seed=1)
    >>> action = environment.action_space.sample(mask=info["action_mask"])
    >>> observation, reward, terminated, truncated, info = environment.step(action)
    >>> len(environment.game.moves)
    2
    """
    _require("gymnasium")
    from halma.envs._single import SingleAgentEnv

    encoding = Encoding(variant, actions=actions, forward_only=forward_only, by_distance=by_distance)
    return SingleAgentEnv(encoding, opponent, seat, fen, progress, nodes, strict, render_mode)


def basilinda_env(
    men: Sequence[int] = (18, 18), *, max_moves: int = 500, render_mode: str | None = None
) -> BasilindaEnv:
    """A PettingZoo parallel environment for Basilinda, cut off after `max_moves` battles. It needs the extra `rl`.

    >>> environment = basilinda_env()
    >>> observations, infos = environment.reset()
    >>> observations, *_ = environment.step({"player_0": 0, "player_1": 38807})
    >>> environment.game.battles[0].placements
    (Placement('C C C 6 . . . . .'), Placement('. . . . . 6 C C C'))
    """
    _require("pettingzoo")
    from halma.envs._basilinda import BasilindaEnv

    return BasilindaEnv(men, max_moves, render_mode)


def _require(library: str) -> None:
    try:
        importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise _MissingExtraError(
            f"this environment needs {library}: pip install {library} (halma.envs.Batch works without it)"
        ) from error


def _register() -> None:
    """Neither library is needed, so one that is missing or broken must not stop the import."""
    with contextlib.suppress(ImportError, AttributeError):
        importlib.import_module("gymnasium").register("halma/SingleAgent-v0", "halma.envs:single_agent")
        from halma.envs._single import SingleAgentEnv

        vars(single_agent)["metadata"] = SingleAgentEnv.metadata  # `make` looks for the render modes there
    with contextlib.suppress(ImportError, AttributeError):
        pettingzoo = importlib.import_module("pettingzoo")
        pettingzoo.register("aec", "halma/halma-v0", "halma.envs:env")
        pettingzoo.register("parallel", "halma/basilinda-v0", "halma.envs:basilinda_env")


_register()
