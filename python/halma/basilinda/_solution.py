"""Look-ups in the solution, which is computed on first use."""

import functools

from halma._support import _checks
from halma.basilinda._rules import ARMY, Split, splits


def value(a: int, b: int) -> float:
    """The expected score of `a` men against `b` under perfect play, where a win is 1 and a draw ½.

    >>> round(value(6, 0), 6)
    0.899519
    """
    return _table()[_state(a, b)][0]


def strategy(a: int, b: int) -> dict[Split, float]:
    """How often perfect play with `a` men against `b` picks each split, which it then places at random.

    A split is the sizes of the stacks, largest first. Every split is a key, even one that is never played.
    With no men, the only one is `()`: the captain.

    >>> strategy(2, 0)
    {(2,): 0.0, (1, 1): 1.0}
    """
    state = _state(a, b)
    return dict(zip(splits(state[0]), _table()[state][1], strict=True))


def _state(a: object, b: object) -> tuple[int, int]:
    return _checks.integer("the number of men", a, 0, ARMY), _checks.integer("the opponent's men", b, 0, ARMY)


@functools.cache
def _table() -> dict[tuple[int, int], tuple[float, list[float]]]:
    from halma.basilinda._solver import solve  # here, because playing needs neither numpy nor HiGHS

    return solve()
