"""`halma.prove` at full size: against the tables, and against the clock. Run it with -s to see the figures."""

import time
from collections import Counter

import pytest

import halma
from proof_trials import agrees, sample

# The variant, the positions, and the seconds for each. The 5×5 table is solved first, unless it is in the cache.
BOARDS = [
    ("winther-4x4-6", 5500, 1),
    ("winther-5x5-6", 1000, 0.5),
    ("halma,size=4,pieces=3", 1500, 1),
    ("halma,size=5,pieces=3,win=filled", 3000, 1),
]


def tally(table, games, seconds):
    counts = Counter()
    for game in games:
        found, truth = halma.prove(game, seconds, threads=1), table.probe(game)
        assert found is None or agrees(found, truth), game.fen()
        kind = "drawn" if truth.result == "draw" else "won or lost"
        counts.update([kind, *([f"{kind}, proved"] if found else [])])
        counts["exact distance"] += bool(found and found.plies and found.exact)
    print(f"\n{table.rules}, {seconds} s: {dict(sorted(counts.items()))}")
    return counts


@pytest.mark.parametrize(("variant", "positions", "seconds"), BOARDS)
def test_no_disagreement_with_the_tables(variant, positions, seconds):
    tally(halma.solve(variant), sample(variant, positions), seconds)


@pytest.mark.parametrize(
    "variant", ["winther-6x6-6,pieces=3", "halma,size=6,pieces=3", "halma,size=6,pieces=3,win=filled"]
)
def test_most_wins_with_three_pieces_take_two_seconds(variant):
    table = halma.solve(variant)
    games = sample(variant, 200, lambda game: table.probe(game).result != "draw")
    assert tally(table, games, 2)["won or lost, proved"] >= 0.9 * len(games)


def test_the_start_of_5x5(tmp_path):
    began, reports = time.perf_counter(), []
    found = halma.prove(halma.Game("winther-5x5-6"), 60, threads=1, path=tmp_path / "proof", on_progress=reports.append)
    proved, proof = time.perf_counter(), halma.Proof(tmp_path / "proof")
    assert found.result == proof.check(threads=1).result == "win"
    print(f"\n{found}: {reports[-1].nodes:,} nodes in {proved - began:.2f} s; {proof.positions:,} positions,", end=" ")
    print(f"{proof.path.stat().st_size:,} bytes, checked in {time.perf_counter() - proved:.2f} s")
