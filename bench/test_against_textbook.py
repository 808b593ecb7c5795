"""Perft beside textbook.cpp, on the same positions in the same run, with no hash table. Each test prints its ratios."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

import pytest

import halma

HERE = Path(__file__).parent
POSITIONS = json.loads((HERE.parent / "tests" / "data" / "speed.json").read_text())
ROUNDS = 2


def best_seconds(benchmark, count, rounds=ROUNDS):
    """For each position, its best time. `count` gives a position's leaves, and the seconds that they took."""
    passes = []

    def count_all():
        leaves, seconds = zip(*map(count, POSITIONS), strict=True)
        assert list(leaves) == [row["leaves"] for row in POSITIONS]
        passes.append(seconds)

    benchmark.group = "perft, five positions"
    benchmark.pedantic(count_all, rounds=rounds)
    best = benchmark.extra_info["seconds"] = [min(times) for times in zip(*passes, strict=True)]
    return best


def counter(threads=1, bulk=True):
    def count(row):
        game = halma.Game(row["variant"], row["fen"])
        start = time.perf_counter()
        leaves = halma._core.perft(game, row["depth"], threads, 0, None, bulk)  # only the core can turn bulk off
        return leaves, time.perf_counter() - start

    return count


@pytest.fixture(scope="module")
def baselines():
    return {}


@pytest.fixture
def compare(baselines, capsys):
    def show(name, seconds, baseline):
        if baseline not in baselines:  # its test was skipped or not selected
            return
        ratios = [theirs / ours for theirs, ours in zip(baselines[baseline], seconds, strict=True)]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        with capsys.disabled():
            print(f"\nperft, {name} against {baseline}: {statistics.geometric_mean(ratios):.2f}x ({each})", end="")

    return show


def test_textbook(benchmark, baselines, tmp_path, capsys):
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    program = tmp_path / "textbook"
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", HERE / "textbook.cpp", "-o", program], check=True)

    def count(row):
        leaves, seconds = subprocess.check_output([program, "perft", str(row["depth"]), row["fen"]]).split()
        return int(leaves), float(seconds)

    baselines["textbook"] = best_seconds(benchmark, count)
    with capsys.disabled():
        print("\nperft, textbook, seconds:", ", ".join(f"{seconds:.2f}" for seconds in baselines["textbook"]), end="")


@pytest.mark.parametrize(
    ("simd", "bulk"), [("auto", True), ("avx2", True), ("portable", True), ("auto", False), ("avx2", False)]
)
def test_halma(benchmark, compare, monkeypatch, simd, bulk):
    if simd == "avx2" and halma.Rules("halma").kernel != "avx512":
        pytest.skip("AVX2 is the default here, or missing")
    monkeypatch.setenv("HALMA_SIMD", simd)
    name = f"{'bulk' if bulk else 'full lists'}, {halma.Rules('halma').kernel}"
    compare(name, best_seconds(benchmark, counter(bulk=bulk)), "textbook")


@pytest.mark.parametrize("threads", [1, 2])
def test_threads(benchmark, baselines, compare, threads):
    seconds = best_seconds(benchmark, counter(threads), rounds=5)
    if threads == 1:
        baselines["one thread"] = seconds
    else:
        compare("two threads", seconds, "one thread")


def test_hash_table(benchmark, capsys):
    game = halma.Game("halma-8x8")

    def timed(hash_mb):
        start = time.perf_counter()
        return game.perft(7, hash_mb=hash_mb), time.perf_counter() - start

    (plain, without), (hashed, seconds) = benchmark.pedantic(lambda: (timed(0), timed(512)), rounds=1)
    assert hashed == plain
    with capsys.disabled():
        print(f"\nperft 7 of halma-8x8: {without:.1f} s, and {seconds:.1f} s with a table: {without / seconds:.1f}x")
