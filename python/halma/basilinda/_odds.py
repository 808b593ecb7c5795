"""The exact odds of a battle between two splits that are placed at random."""

import math
from collections import Counter

from halma.basilinda._rules import SPACES, Content, Split, contents, loss

Row = tuple[Content, ...]
Dead = tuple[int, int]  # the pieces that each side loses

ORDERS = math.factorial(SPACES)


class Odds:
    """Counts the ways to pair two sides' spaces. Most battles share their last few spaces, which are counted once."""

    def __init__(self) -> None:
        self._known: dict[tuple[Row, Row], Counter[Dead]] = {((), ()): Counter({(0, 0): 1})}

    def of(self, a: Split, b: Split) -> dict[Dead, float]:
        """The probability of each pair of losses."""
        return {dead: ways / ORDERS for dead, ways in self._ways(tuple(contents(a)), tuple(contents(b))).items()}

    def _ways(self, a: Row, b: Row) -> Counter[Dead]:
        if (a, b) not in self._known:
            ways: Counter[Dead] = Counter()
            for facing in dict.fromkeys(b):
                lost_a, lost_b, alike, index = loss(a[0], facing), loss(facing, a[0]), b.count(facing), b.index(facing)
                for (dead_a, dead_b), rest in self._ways(a[1:], b[:index] + b[index + 1 :]).items():
                    ways[dead_a + lost_a, dead_b + lost_b] += alike * rest
            self._known[a, b] = ways
        return self._known[a, b]
