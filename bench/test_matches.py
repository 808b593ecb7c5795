"""How far matches and tournaments can be trusted: pytest -s bench/test_matches.py"""

import random

import pytest

import halma
from match_trials import coverage, false_acceptance, lopsided_openings

PRESETS = ["halma", "halma-8x8", "halma-10x10", "chinese-checkers", "ugolki"]


def evenly(players, step):
    return [step * player for player in range(players)]


FIELDS = {
    "two, 100 apart": evenly(2, 100),
    "four, 100 apart": evenly(4, 100),
    "ten, 20 apart": evenly(10, 20),
    "ten, 200 apart": evenly(10, 200),
    "five, 450 apart": evenly(5, 450),
    "four, and one 700 above": [*evenly(4, 100), 1000],
}


@pytest.mark.parametrize("field", FIELDS)
def test_each_interval_holds_the_truth(field):
    shares = coverage(FIELDS[field], 2000)
    print(f"\n{field}: {min(shares):.1%} to {max(shares):.1%}")
    assert min(shares) >= 0.90
    if max(shares) > 0.99 and field == "five, 450 apart":
        pytest.xfail("where clean sweeps are common, the intervals are wider than they need be")
    assert max(shares) <= 0.99


@pytest.mark.parametrize("straying", [0, 0.1])
@pytest.mark.parametrize("elo1", [20, 150])
@pytest.mark.parametrize("openings", [1, 3, 10, 30])
def test_an_sprt_with_few_openings_seldom_accepts_an_equal(openings, elo1, straying):
    share = false_acceptance(openings, 300, elo1, straying)
    print(f"\n{openings} openings, Elo 0 against {elo1}, {straying:.0%} new games: {share:.1%}")
    assert share <= 0.06


@pytest.mark.parametrize("variant", PRESETS)
def test_the_default_openings_are_balanced(variant):
    share = lopsided_openings(variant, 100, 500_000)
    print(f"\n{variant}: {share:.0%} of the openings are outside 25 to 75%")
    assert share <= 0.1


def at_random(game, seconds):
    return random.choice(game.legal_moves())


@pytest.mark.parametrize("settings", [{"games": 10}, {"games": 200, "nodes": 10_000}], ids=["timed", "quick"])
@pytest.mark.parametrize("variant", PRESETS)
def test_the_engine_beats_a_random_mover(variant, settings):
    result = halma.play_match(["engine", at_random], variant, workers=1, **settings)
    print(f"\n{result.variant}, {settings}: +{result.wins} ={result.draws} -{result.losses}")
    assert result.score >= 0.99
