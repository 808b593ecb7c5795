"""Learning environments: PettingZoo for every game, and a stepper for many games at once.

>>> from halma import envs
>>> batch = envs.Batch("chinese-checkers", games=64, seed=1)
>>> step = batch.step(batch.random_actions())
>>> step.observations.shape, step.masks.shape
((64, 17, 17, 3), (64, 1211))
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from halma.envs._batch import Batch, Step
from halma.envs._encoding import Encoding
from halma.errors import HalmaError, VariantError
from halma.rules import Rules

if TYPE_CHECKING:
    from halma.envs._basilinda import BasilindaEnv
    from halma.envs._turns import HalmaEnv

__all__ = ["Batch", "Encoding", "Step", "basilinda_env", "env"]


class _MissingExtraError(HalmaError, ImportError):
    """Caught by `except HalmaError` and by `except ImportError` alike."""


def env(variant: str | Rules = "halma", fen: str | None = None, *, render_mode: str | None = None) -> HalmaEnv:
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
    _require_pettingzoo()
    from halma.envs._turns import HalmaEnv

    return HalmaEnv(variant, fen, render_mode)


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
    _require_pettingzoo()
    from halma.envs._basilinda import BasilindaEnv

    return BasilindaEnv(men, max_moves, render_mode)


def _require_pettingzoo() -> None:
    try:
        importlib.import_module("pettingzoo")
    except ModuleNotFoundError as error:
        raise _MissingExtraError(
            "this environment needs PettingZoo: pip install 'halma[rl]' (halma.envs.Batch works without it)"
        ) from error
