"""Perft with a hash table, against perft without one and against a count of paths."""

import itertools
from collections import Counter
from pathlib import Path

import pytest

import halma
import reference
from playouts import mixed_variants, playout, random_board_variant, random_regional_variant

# Deadlines, places and equal moves make the same pieces count differently. Some camps have no mirror.
AWKWARD = [
    "halma,size=4,pieces=1,players=4,play_on=true",
    "halma,size=4,pieces=1,players=4,play_on=true,vacate=2",
    "halma,size=4,pieces=1,players=4,teams=true",
    "halma,size=4,pieces=1,players=3,win=filled",
    "halma,size=5,pieces=3,players=3,vacate=3",
    "halma,size=4,pieces=1,equal_moves=true",
    "halma,size=4,pieces=2",
    "halma,size=5,camp=3-1,directions=4",
    "halma,size=5,pieces=3,players=1",
    "halma,size=5,pieces=3,directions=6,forced_jump=true",
    "halma,size=5,pieces=3,leave_first=true,lock_goal=true",
    "halma,size=4x5,pieces=3",
    "chinese-checkers,point=2,own_points=true",
    "chinese-checkers,point=2,homes=0-1",
]


@pytest.mark.parametrize(
    "variant",
    [
        *reference.PRESETS,
        *AWKWARD,
        *mixed_variants(25, seed=2),
        *mixed_variants(10, seed=2, draw=random_regional_variant),
        *mixed_variants(10, seed=2, draw=random_board_variant),
    ],
)
def test_the_table_changes_no_count(variant):
    _, positions = playout(variant)
    for position in [positions[0], positions[len(positions) // 2], positions[max(0, len(positions) - 4)]]:
        game = halma.Game(variant, reference.write_fen(position))
        depth = next(depth for depth in itertools.count(3) if depth == 12 or game.perft(depth - 1) > 8000)
        assert game.divide(depth, threads=2, hash_mb=1) == game.divide(depth), game.fen()


def test_a_table_that_overflows_changes_no_count():
    game = halma.Game("halma-8x8")
    assert game.perft(6, threads=2, hash_mb=1) == game.perft(6, threads=2)


def test_the_manual_gives_the_right_counts():
    section = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8").split("## Perft")[1].split("## ")[0]
    checked = set()
    for line in (line for line in section.splitlines() if line.startswith("| ")):
        depth, *cells = (cell.strip(" `").replace(",", "") for cell in line.split("|")[1:-1])
        if depth == "depth":
            variants = cells
        elif int(depth) <= 5:
            assert [str(halma.Game(variant).perft(int(depth), hash_mb=4)) for variant in variants] == cells
            checked.update(variants)
    assert "halma" in checked


def counts_by_paths(variant):
    """Perft 1, 2 and so on, from the number of ways to each position."""
    ways = Counter([halma.Game(variant).fen()])
    while True:
        before, ways = ways, Counter()
        for fen, count in before.items():
            game = halma.Game(variant, fen)
            for move in game.legal_moves():
                game.push(move)
                ways[game.fen()] += count
                game.pop()
        yield sum(ways.values())


def test_counts_are_exact_up_to_64_bits_and_then_refused():
    variant = "halma,size=4,pieces=1"
    fitting = list(itertools.takewhile(lambda count: count < 2**64, counts_by_paths(variant)))
    game = halma.Game(variant)
    assert fitting[-1] > 2**61
    assert [game.perft(depth, hash_mb=1) for depth in range(1, len(fitting) + 1)] == fitting
    for depth in (len(fitting) + 1, 64):
        with pytest.raises(halma.ArgumentError, match="does not fit in 64 bits"):
            game.perft(depth, threads=2, hash_mb=1)


@pytest.mark.parametrize("hash_mb", [-1, 65537, 1.5, "64"])
def test_a_bad_size_is_refused(hash_mb):
    for count in (halma.Game().perft, halma.Game().divide):
        with pytest.raises(halma.HalmaError, match="hash_mb"):
            count(3, hash_mb=hash_mb)


def test_progress_rises_and_its_error_ends_the_count():
    shares = []

    def note(share):
        shares.append(share)
        if share > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        halma.Game().perft(7, hash_mb=16, on_progress=note)
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 0.5
