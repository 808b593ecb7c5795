"""The solver, from nothing to a table on disk, and one probe. `-k "not 7x7"` leaves out the long run."""

import itertools
import json
from pathlib import Path

import pytest

import halma

ROWS = json.loads((Path(__file__).parents[1] / "tests" / "data" / "solved.json").read_text())
VARIANTS = {"winther-4x4-6": "winther-4x4-6", "7x7-3": "halma,size=7,pieces=3,directions=6,win=filled"}


@pytest.mark.parametrize(("name", "rounds"), [("winther-4x4-6", 5), ("7x7-3", 1)])
def test_solve(benchmark, tmp_path, name, rounds):
    variant = VARIANTS[name]
    paths = (tmp_path / f"{number}.table" for number in itertools.count())
    table = benchmark.pedantic(lambda: halma.solve(variant, next(paths), threads=2), rounds=rounds)
    row = next(row for row in ROWS if row["variant"] == variant)
    counts = table.counts
    assert counts.wins + counts.losses == (row.get("wins_plus_losses") or row["wins"] + row["losses"])
    assert (counts.draws, counts.already_won) == (row["draws"], row["already_won"])
    assert table.probe(halma.Game(variant)).result == row["start"]


def test_probe(benchmark, tmp_path):
    table = halma.solve("winther-4x4-6", tmp_path / "table")
    assert benchmark(table.probe, halma.Game("winther-4x4-6")).plies == 25
