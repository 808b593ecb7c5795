"""Basilinda: the whole table from nothing, and one look-up after that."""

import pytest

from halma.basilinda import strategy, value
from halma.basilinda._solver import solve


def test_whole_table(benchmark):
    table = benchmark.pedantic(solve, rounds=5)
    assert table[18, 12][0] == pytest.approx(0.713674, abs=1e-6)


@pytest.mark.parametrize("look_up", [value, strategy])
def test_one_look_up(benchmark, look_up):
    first = look_up(18, 12)
    assert benchmark(look_up, 18, 12) == first
