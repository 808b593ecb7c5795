"""Whether the shipped puzzles keep their answers when the search is ten times as long. Run it with -s."""

import json
from pathlib import Path

import pytest

import halma

FOLDER = Path(halma.__file__).parent / "web" / "static" / "puzzles"


@pytest.mark.parametrize("name", ["halma", "chinese-checkers", "ugolki"])
def test_ten_times_the_nodes(name):
    shipped = json.loads((FOLDER / f"{name}.json").read_text())
    puzzles = shipped["puzzles"]
    rows = halma.analyse_many(puzzles, shipped["variant"], nodes=10 * shipped["nodes"])
    kept = sum(row["move"] == puzzle["move"] for row, puzzle in zip(rows, puzzles, strict=True))
    print(f"\n{name}: {kept} of {len(puzzles)} keep their answer")
    assert kept >= 0.98 * len(puzzles)
