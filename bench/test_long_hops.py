"""Perft with long hops beside long_hops_mailbox.cpp. They take turns, and each test prints the ratios."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

import pytest

import halma

HERE = Path(__file__).parent
ROWS = json.loads((HERE.parent / "tests" / "data" / "perft.json").read_text())
ROUNDS = 3
MOST_LEAVES = 16_000_000


@pytest.fixture(scope="module")
def mailbox(tmp_path_factory: pytest.TempPathFactory) -> Path:
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    program = tmp_path_factory.mktemp("mailbox") / "mailbox"
    source = HERE / "long_hops_mailbox.cpp"
    subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", source, "-o", program], check=True)
    return program


def by_mailbox(program: Path, game: halma.Game, depth: int) -> tuple[int, float]:
    rules, cells = game.rules, game.to_array().tolist()
    goals = {rules.xy(square): seat for seat in (0, 1) for square in rules.goal(seat)}
    numbers = [depth, rules.options["directions"], int("win=filled" in rules.canonical_text), game.turn, len(cells)]
    numbers += [n for y, row in enumerate(cells) for x, owner in enumerate(row) for n in (owner, goals.get((x, y), -1))]
    leaves, seconds = subprocess.check_output([program], input=" ".join(map(str, numbers)), text=True).split()
    return int(leaves), float(seconds)


def by_halma(game: halma.Game, depth: int) -> tuple[int, float]:
    start = time.perf_counter()
    return game.perft(depth), time.perf_counter() - start


def deepest_within_the_limit(game: halma.Game) -> int:
    """Each ply is expected to multiply the leaves as the one before it did."""
    depth = 2
    while game.perft(depth) ** 2 <= MOST_LEAVES * game.perft(depth - 1):
        depth += 1
    return depth


@pytest.mark.parametrize("portable", [False, True], ids=["fastest", "portable"])
@pytest.mark.parametrize("variant", ["halma,hops=long", "super-halma", "super-chinese-checkers"])
def test_long_hops(benchmark, mailbox, monkeypatch, capsys, variant, portable):
    if portable:
        monkeypatch.setenv("HALMA_SIMD", "portable")
    games = [halma.Game(variant, row["fen"]) for row in ROWS if row["variant"] == variant]
    depths = list(map(deepest_within_the_limit, games))
    times = [([], []) for _ in games]

    def count_all() -> None:
        for game, depth, (ours, theirs) in zip(games, depths, times, strict=True):
            leaves, seconds = by_halma(game, depth)
            expected, baseline = by_mailbox(mailbox, game, depth)
            assert leaves == expected
            ours.append(seconds)
            theirs.append(baseline)

    benchmark.pedantic(count_all, rounds=ROUNDS)
    ratios = benchmark.extra_info["ratios"] = [min(theirs) / min(ours) for ours, theirs in times]
    each = ", ".join(f"{ratio:.1f}" for ratio in ratios)
    with capsys.disabled():
        print(f"\n{variant}, {games[0].rules.kernel}: {statistics.geometric_mean(ratios):.1f}x ({each})", end="")
