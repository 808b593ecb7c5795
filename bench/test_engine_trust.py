"""Whether the engine's answers can be relied on. Each test prints its figures, and all are seeded."""

import itertools
from collections import Counter

import halma
from claim_trials import false_claims
from trials import (
    GAME_VARIANTS,
    OTHER_DUELS,
    SOLVED_VARIANTS,
    against_level,
    between_levels,
    costs_of_depths,
    engine,
    fault,
    is_draw,
    is_short,
    opened,
    placed_at_random,
    play_out,
)


def judged(wanted, count):
    """The answers to so many positions of each solved board, and what is wrong with them."""
    answers, faults = [], []
    for variant in SOLVED_VARIANTS:
        table = halma.solve(variant)
        for game in placed_at_random(table, wanted, count):
            answers.append(engine(hash_mb=16).search(game, nodes=1_000_000))
            if cause := fault(table, game, answers[-1]):
                faults.append(f"{variant} {cause}")
    return answers, faults


def test_short_endings():
    answers, faults = judged(is_short, 1667)
    proved = sum(found.score.plies_to_end is not None for found in answers)
    print(f"\n{len(faults)} of {len(answers)} thrown or misreported; {proved} proved")
    assert not faults


def test_draws():
    answers, faults = judged(is_draw, 120)
    print(f"\n{len(faults)} of {len(answers)} draws turned into a short loss or misreported")
    assert not faults


def test_against_the_weak_levels():
    missed = []
    for variant, seed in itertools.product(GAME_VARIANTS, range(20)):
        game, seat = against_level(variant, 1 + seed // 2 % 4, seed)
        if seat not in game.outcome().winners:
            missed.append(f"{variant}, seed {seed}: {game.outcome()}, {game.fen()}")
    print(f"\n{len(missed)} of {20 * len(GAME_VARIANTS)} not won", *missed, sep="\n")
    assert len(missed) <= 6


def test_against_level_3():
    for variant in OTHER_DUELS:
        games = [against_level(variant, 3, seed) for seed in range(20)]
        won = sum(game.outcome().winners == (seat,) for game, seat in games)
        print(
            f"\n{variant}: won {won} of 20, {dict(Counter(game.outcome().reason.value for game, _ in games))}", end=""
        )
        assert won == 20


def test_levels_against_each_other():
    variants = [variant for variant in (*GAME_VARIANTS, *OTHER_DUELS) if len(halma.Rules(variant).squares) >= 64]
    pairings = list(enumerate(itertools.product(range(1, 6), repeat=2)))
    endings = Counter(
        (variant, between_levels(variant, levels, seed).outcome().reason.value)
        for variant, (seed, levels) in itertools.product(variants, pairings)
    )
    others = {ending: count for ending, count in endings.items() if ending[1] != "goal"}
    print(f"\n{endings.total() - sum(others.values())} of {endings.total()} ended by goal", others)
    assert sum(others.values()) <= endings.total() / 100


def test_growth_from_depth_to_depth():
    """Over the last moves of self-play games, where a search first sees the end."""
    growths = []
    for variant in GAME_VARIANTS:
        game, player = opened(f"{variant},max_moves=150", 0), engine()
        play_out(game, lambda game, player=player: player.search(game, nodes=10_000).move)
        for _ in range(8):
            for _ in range(3):
                game.pop()
            costs = costs_of_depths(game, nodes=2_000_000)
            growths += [(later / earlier, variant, game.fen()) for earlier, later in itertools.pairwise(costs)]
    print(f"\nthe steepest of {len(growths)} depths:", max(growths))
    assert max(growths)[0] < 100


def test_claims_with_histories_and_deadlines():
    wrong = false_claims(20_000, seed=1)
    print(f"\n{len(wrong)} of 20000 claims are false", *wrong[:5], sep="\n")
    assert not wrong
