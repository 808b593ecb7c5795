"""The pieces, the ways to split them, and who kills whom. The game and its solution both take the rules from here."""

from collections.abc import Iterator
from typing import Final, Literal

ARMY = 18
SPACES = 9
CANNONS = 3
MEN_IN_BATTLE = 6

CANNON: Final = "C"
CAPTAIN: Final = "K"

Content = int | Literal["C", "K"]  # of one space: a cannon, the captain, or a number of men, which may be 0
Split = tuple[int, ...]  # the sizes of the stacks, largest first; the captain's is empty


def men_due(army: int) -> int:
    return min(army, MEN_IN_BATTLE)


def loss(own: Content, facing: Content) -> int:
    """How many pieces die in a space: all of its men, the captain, or none."""
    if isinstance(own, int):
        return own if isinstance(facing, str) or facing > own else 0
    return int(own == CAPTAIN and facing == CANNON)


def splits(army: int) -> list[Split]:
    """Every way for an army to stack the men that are due, from one stack to all apart."""
    return list(_partitions(men_due(army), MEN_IN_BATTLE))


def _partitions(men: int, largest: int) -> Iterator[Split]:
    if men == 0:
        yield ()
    for first in range(min(men, largest), 0, -1):
        for rest in _partitions(men - first, first):
            yield (first, *rest)


def contents(split: Split) -> list[Content]:
    """What the nine spaces hold under a split, like beside like."""
    pieces: list[Content] = [*split] if split else [CAPTAIN]
    pieces += [CANNON] * CANNONS
    return pieces + [0] * (SPACES - len(pieces))
