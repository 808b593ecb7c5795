"""Basilinda's placements and positions as numbers. The order never changes; docs/encoding.md specifies it."""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from halma.basilinda import Game, Placement
from halma.basilinda._rules import ARMY, CANNON, CANNONS, CAPTAIN, MEN_IN_BATTLE, SPACES, Content

_FREE = SPACES - CANNONS
_BATTERIES = list(combinations(range(SPACES), CANNONS))
# For each of the six men, which of the free spaces he takes.
_FORMATIONS = list(combinations_with_replacement(range(_FREE), MEN_IN_BATTLE))
_CODES: dict[Content, int] = {CANNON: MEN_IN_BATTLE + 1, CAPTAIN: MEN_IN_BATTLE + 2}

ACTIONS = len(_BATTERIES) * len(_FORMATIONS)
HIGHEST = np.array([ARMY] * 2 + [_CODES[CAPTAIN]] * 2 * SPACES, np.int8)


def placement_of(action: int, due: int) -> Placement:
    """A side with fewer than six men places the first of them. Its captain takes the first man's space."""
    battery, formation = divmod(action, len(_FORMATIONS))
    men = _FORMATIONS[formation]
    spaces: list[Content] = [men[:due].count(space) for space in range(_FREE)]
    if not due:
        spaces[men[0]] = CAPTAIN
    for space in _BATTERIES[battery]:
        spaces.insert(space, CANNON)
    return Placement(spaces)


def action_of(placement: Placement) -> int:
    """The one action for a legal placement that the mask offers: it has the missing men in the last free space."""
    battery = tuple(space for space, content in enumerate(placement.spaces) if content == CANNON)
    free = (content for content in placement.spaces if content != CANNON)
    men = [space for space, content in enumerate(free) for _ in range(content if isinstance(content, int) else 1)]
    men += [_FREE - 1] * (MEN_IN_BATTLE - len(men))
    return _BATTERIES.index(battery) * len(_FORMATIONS) + _FORMATIONS.index(tuple(men))


def mask(due: int) -> NDArray[np.int8]:
    return np.tile(_distinct_formations(due), len(_BATTERIES))


@cache
def _distinct_formations(due: int) -> NDArray[np.int8]:
    return np.array([all(space == _FREE - 1 for space in men[max(due, 1) :]) for men in _FORMATIONS], np.int8)


def observe(game: Game, seat: int) -> NDArray[np.int8]:
    """The seat's men and the opponent's, and then what each of them placed in the last battle."""
    observation = np.zeros_like(HIGHEST)
    observation[:2] = game.men[seat], game.men[1 - seat]
    if battles := game.battles:
        placed = battles[-1].placements
        observation[2:] = [_CODES.get(content, content) for content in placed[seat].spaces + placed[1 - seat].spaces]
    return observation
