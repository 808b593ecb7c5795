"""Bell's table of shortest transfers, on one thread. `pytest bench/test_transfer_speed.py -s` prints each row."""

import json
import time
from pathlib import Path

import pytest

import halma

ROWS = json.loads((Path(__file__).parents[1] / "tests" / "data" / "transfers.json").read_text())["rows"]


def rows_with(*pieces):
    return [pytest.param(row, id=row["variant"]) for row in ROWS if len(halma.Rules(row["variant"]).home(0)) in pieces]


def measure(benchmark, row, **settings):
    """Processor time stands beside the clock's, which other programs lengthen."""
    began, began_cpu = time.perf_counter(), time.process_time()
    first_seen = {}

    def note(found):
        first_seen.setdefault(len(found.moves), round(time.process_time() - began_cpu, 2))

    settings |= {"seed": 1, "on_progress": note}
    found = benchmark.pedantic(halma.transfer, [row["variant"]], settings, rounds=1)
    assert found.game().outcome().winners == (0,)
    benchmark.extra_info.update(
        bell=row["moves"],
        moves=len(found.moves),
        lower_bound=found.lower_bound,
        found_after_cpu=first_seen[len(found.moves)],
        cpu=round(time.process_time() - began_cpu, 2),
        wall=round(time.perf_counter() - began, 2),
        line=" ".join(map(str, found.moves)),
    )
    print(f"\n{row['variant']} {benchmark.extra_info}")
    return found


@pytest.mark.parametrize("row", rows_with(4, 6))
def test_prove(benchmark, row):
    found = measure(benchmark, row, time=60)
    assert (len(found.moves), found.optimal) == (row["moves"], True)


@pytest.mark.parametrize("row", rows_with(9, 10))
def test_equal(benchmark, row):
    assert len(measure(benchmark, row, time=300, mode="anytime", target=row["moves"]).moves) == row["moves"]


@pytest.mark.parametrize("row", rows_with(15))
def test_open_rows(benchmark, row):
    assert len(measure(benchmark, row, time=60, mode="anytime").moves) <= row["moves"]


@pytest.mark.parametrize("row", rows_with(19))
def test_full_army(benchmark, row):
    assert len(measure(benchmark, row, time=300, mode="anytime", target=row["moves"]).moves) <= row["moves"]
