"""Perft against counts from independent programs, and its shortcuts against plain counting."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import halma
import reference
from playouts import KERNELS, mixed_variants, playout, random_regional_variant, rules_on, scattered_fen

DATA = Path(__file__).parents[1] / "data"
COUNTS = json.loads((DATA / "perft.json").read_text())
DEEP_COUNTS = json.loads((DATA / "speed.json").read_text())
COUNTED_VARIANTS = list(dict.fromkeys(row["variant"] for row in COUNTS))

# Plain rules take the shortcuts. These make the cases in which the shortcuts have to stand aside frequent.
CROWDED = [
    "halma,size=4,pieces=6",
    "halma,size=4,pieces=6,directions=4",
    "halma,size=4,pieces=3,players=4,play_on=true",
    "halma,size=4,pieces=4,players=3,backward=false",
    "halma,size=5,pieces=3,players=4,teams=true",
    "halma,size=5,pieces=3,players=3,win=filled",
    "halma,size=5,pieces=1,players=4,vacate=2,play_on=true",
    "halma,size=6,pieces=3,players=4,vacate=4,first=C",
    "halma,size=6,pieces=6,backward=false",
    "halma,size=6,pieces=4,players=1",
    "halma,backward=false",
    "halma,directions=6,pieces=21",
    "halma,directions=4,size=15",
    "halma,size=4,pieces=3,equal_moves=true",
    "halma,size=5,pieces=1,equal_moves=true,first=B,vacate=2",
    "halma,camp=5-5-5-5-5",
    "halma,size=5,pieces=6,hops=long",
    "halma,size=13,pieces=3,players=4,hops=long",
    "halma,size=13,pieces=6,directions=6,hops=long,backward=false",
    "halma,size=15,camp=5-5-5-5-5,directions=4,hops=long",
    "chinese-checkers-6p,teams=true,hops=long",
    "chinese-checkers,point=2,players=6,hops=long",
    "chinese-checkers,point=2,pieces=6,homes=0-2,win=filled",
    "halma,size=4x16,pieces=6,hops=long",
    "halma,size=16x5,pieces=10,directions=6,hops=long",
]


def plain_count(game, depth):
    moves = game.legal_moves()
    return len(moves) if depth == 1 else sum(plain_divide(game, depth).values())


def plain_divide(game, depth):
    counts = {}
    for move in game.legal_moves():
        game.push(move)
        counts[move] = plain_count(game, depth - 1)
        game.pop()
    return counts


def without_move_limit(variant):
    return ",".join([*(part for part in variant.split(",") if "max_moves" not in part), "max_moves=1000000000"])


def sample_fens(variant):
    """Positions from all stages of a game, its last few, and some that are scattered."""
    _, positions = playout(variant)
    fens = [reference.write_fen(position) for position in positions[3 :: len(positions) // 4 + 1] + positions[-5:]]
    chance = random.Random(variant)
    for _ in range(8):
        with suppress(reference.Refused):
            fen = scattered_fen(positions[0].variant, chance)
            reference.read_fen(positions[0].variant, fen)
            fens.append(fen)
    return fens


def test_each_kernel_is_chosen():
    assert [rules_on(kernel, "halma")._core.kernel for kernel in ["auto", *KERNELS]] == [KERNELS[0], *KERNELS]
    cpu = Path("/proc/cpuinfo")
    if not cpu.exists():
        pytest.skip("cannot tell what this processor has")
    flags = set(cpu.read_text().split())
    assert ("avx2" in KERNELS, "avx512" in KERNELS) == ("avx2" in flags, "avx512_vbmi2" in flags)


@pytest.mark.parametrize("variant", COUNTED_VARIANTS)
def test_the_reference_gives_the_known_counts(variant):
    for row in (row for row in COUNTS if row["variant"] == variant):
        position = reference.read_fen(reference.read_variant(variant), row["fen"])
        counts = [1, *row["perft"]]
        deepest = next((depth for depth, count in enumerate(counts) if count > 100), len(counts) - 1)
        assert [reference.perft(position, depth) for depth in range(deepest + 1)] == counts[: deepest + 1], row["fen"]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("variant", COUNTED_VARIANTS)
def test_known_counts(variant, kernel):
    for row in (row for row in COUNTS if row["variant"] == variant):
        game = halma.Game(rules_on(kernel, variant), row["fen"])
        for depth, count in enumerate(row["perft"], 1):
            assert game.perft(depth) == count, (row["fen"], depth)
            assert halma._core.perft(game, depth, 1, 0, None, False) == count, (row["fen"], depth)
            assert sum(game.divide(depth, threads=2).values()) == count, (row["fen"], depth)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("row", DEEP_COUNTS, ids=lambda row: str(row["leaves"]))
def test_known_deep_counts(row, kernel):
    game = halma.Game(rules_on(kernel, row["variant"]), row["fen"])
    assert game.perft(row["depth"], threads=2) == row["leaves"]


@pytest.mark.parametrize(
    "variant",
    [
        *reference.PRESETS,
        *CROWDED,
        *mixed_variants(60, seed=1),
        *mixed_variants(20, seed=1, draw=random_regional_variant),
    ],
)
def test_shortcuts_count_what_push_and_pop_count(variant):
    # Perft ignores the move limit and push does not. Three plies from a FEN are too few to repeat twice.
    unlimited = without_move_limit(variant)
    for fen in sample_fens(variant):
        plain = halma.Game(unlimited, fen)
        two_plies = plain_divide(plain, 2)
        three_plies = plain_divide(plain, 3) if sum(two_plies.values()) < 500 else None
        for kernel in KERNELS:
            game = halma.Game(rules_on(kernel, variant), fen)
            assert game.perft(1) == len(two_plies), fen
            assert game.perft(2) == sum(two_plies.values()), fen
            assert game.divide(2) == two_plies, fen
            if three_plies is not None:
                assert game.divide(3) == game.divide(3, threads=2) == three_plies, fen
            if game.perft(2) < 20_000:
                assert game.perft(3) == game.perft(3, threads=2) == halma._core.perft(game, 3, 1, 0, None, False), fen
            if game.perft(2) < 500:
                assert game.perft(4, threads=3) == halma._core.perft(game, 4, 1, 0, None, False), fen
            assert game.fen() == plain.fen()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(6))
def test_a_whole_army_in_one_plane(kernel, seed):
    """Lists are made eight pieces of a plane at a time, and eight ends of each. Here there are more of both."""
    chance, variant = random.Random(seed), "halma,camp=5-5-5-5-5"
    names = {(x, y): f"{chr(ord('a') + x)}{y + 1}" for x in range(16) for y in range(16)}
    planes = [[name for (x, y), name in names.items() if (x + seed) % 2 == odd == y % 2] for odd in (0, 1)]
    fen = halma.Game.from_pieces(variant, [chance.sample(plane, 25) for plane in planes]).fen()
    position = reference.read_fen(reference.read_variant(variant), fen)
    game = halma.Game(rules_on(kernel, variant), fen)
    assert len(set(game.legal_moves())) == reference.perft(position, 1)
    assert all(map(game.is_legal, game.legal_moves()))
    assert game.perft(2) == plain_count(game, 2)


def test_depth_zero_counts_the_position_itself():
    finished = halma.Game("halma,size=4,pieces=1", "3A/4/1B2/4 B 4")
    assert (halma.Game().perft(0), finished.perft(0), finished.perft(1), finished.divide(1)) == (1, 1, 0, {})


def test_a_pass_is_a_move():
    game = halma.Game("halma,size=4,pieces=2,directions=4,backward=false", "AABB/4/4/4 A 9")
    assert game.divide(1) == {halma.Move(None, None): 1}
    assert game.perft(2) == 2  # c4-c3 and d4-d3


def test_draws_are_ignored_even_at_the_root():
    assert halma.Game("halma,max_moves=1").perft(3) == 85440
    game = halma.Game()
    for move in ["e1-f1", "l16-k16", "f1-e1", "k16-l16"] * 2:
        game.push(move)
    assert game.outcome().reason is halma.Reason.REPETITION
    assert game.perft(3) == sum(game.divide(3).values()) == 85440
