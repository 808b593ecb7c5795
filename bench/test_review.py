"""How far a review can be trusted: pytest -s bench/test_review.py"""

import re
from pathlib import Path
from statistics import fmean, median

import pytest

import halma
from review_trials import RANDOM, performances, planted_marks, played

NODES = 50_000  # for each search of a review
DUELS = ["halma,win=filled", "chinese-checkers,win=filled", "ugolki"]
VARIANTS = [*DUELS, "halma-8x8,win=filled", "halma-4p,win=filled"]
LEVELS = range(1, 11)


@pytest.fixture(scope="module", params=DUELS)
def ladder(request):
    """By level, its games against level 1 and those against level 8."""
    games = 10 if request.param.startswith("halma") else 20  # those of Halma are twice as long
    found = {
        level: [performances(request.param, level, opponent, games, NODES) for opponent in (1, 8)]
        for level in (RANDOM, *LEVELS)
    }
    print(f"\n{request.param}: level, error rate, accuracy against levels 1 and 8, estimates from five games")
    for level, (weak, strong) in found.items():
        rate = fmean(rate for rate, _, _ in weak + strong)
        print(f"{level:2} {rate:.3f} {accuracy(weak):.1f} {accuracy(strong):.1f}", *estimates(weak + strong))
    return found


def accuracy(games):
    return fmean(accuracy for _, accuracy, _ in games)


def estimates(games):
    return [median(level for _, _, level in games[first : first + 5]) for first in range(0, len(games), 5)]


def test_the_accuracy_rises_with_every_level(ladder):
    means = [accuracy(weak + strong) for weak, strong in ladder.values()]
    assert means == sorted(means)
    assert means[0] < 35
    assert means[-1] > 90


def test_the_opponent_hardly_matters(ladder):
    assert all(abs(accuracy(weak) - accuracy(strong)) <= 5 for weak, strong in ladder.values())


def test_five_games_tell_the_level(ladder):
    hits = [abs(found - level) <= 1 for level in LEVELS for games in ladder[level] for found in estimates(games)]
    print(f"\n{sum(hits)} of {len(hits)} estimates are within one level")
    assert fmean(hits) >= 0.9


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engines_own_games_get_few_marks(variant):
    """With the nodes that it was played with, a review would only repeat the engine's choices."""
    games = [played(variant, [10] * halma.Rules(variant).players, seed, 20_000) for seed in range(3)]
    moves = [one for game in games for one in halma.review(game, nodes=NODES).moves]
    marks = sum(one.mark is not None for one in moves)
    print(f"\n{variant}: {marks} marks on {len(moves)} moves")
    assert marks <= 0.03 * len(moves)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_planted_loss_of_two_moves_is_marked(variant):
    levels = [(8, 2, 5, 5)[seat] for seat in range(halma.Rules(variant).players)]
    found = planted_marks((played(variant, levels, seed, NODES) for seed in range(30)), 10 * NODES, most=20)
    print(f"\n{variant}:", *(f"{sum(map(bool, marks))} of {len(marks)} {kind};" for kind, marks in found.items()))
    assert any(found.values())
    assert all(map(all, found.values()))


def test_the_readme_plays_a_move_that_the_review_accepts():
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    (one,) = halma.review(halma.loads(re.search(r'game.push\("(.*)"\)', readme)[1])).moves
    assert one.mark is None
