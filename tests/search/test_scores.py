import itertools
import pickle

import pytest

import halma
from halma import Game, Score
from proof_trials import sample
from trials import engine

WORST_FIRST = [Score(9, -1), Score(-9, -8), Score(-99), Score(0), Score(0.01), Score(99), Score(9, 9), Score(1, 3)]


def test_scores_compare_as_a_player_would_choose():
    for (i, one), (j, other) in itertools.product(enumerate(WORST_FIRST), repeat=2):
        assert (one < other, one <= other, one == other, one > other) == (i < j, i <= j, i == j, i > j)
    with pytest.raises(TypeError):
        sorted([Score(0), 0])


def test_a_score_made_by_hand_has_an_expectation_in_the_same_order():
    expectations = [score.expectation for score in WORST_FIRST]
    assert expectations == sorted(expectations)
    assert (expectations[0], expectations[-1]) == (0, 1)


def test_the_expectation_is_pickled_but_not_compared():
    score = pickle.loads(pickle.dumps(Score(1, None, 0.125)))
    assert (score, hash(score), score.expectation) == (Score(1), hash(Score(1)), 0.125)


def test_the_engine_expects_more_of_the_side_that_is_ahead():
    engine = halma.Engine(hash_mb=1)
    ahead, behind = (halma.Game("halma,size=8,pieces=1", f"7B/8/5A2/8/8/8/8/8 {seat} 1") for seat in "AB")
    assert 0 <= engine.evaluate(behind).expectation < 0.5 < engine.evaluate(ahead).expectation <= 1
    won, lost = (halma.Game("halma,size=4,pieces=1", f"4/2A1/4/3B {seat} 1") for seat in "AB")
    assert [engine.search(game, depth=4).score.expectation for game in (won, lost)] == [1, 0]


@pytest.mark.parametrize("variant", ["winther-4x4-6", "winther-5x5-6", "winther-6x6-6"])
def test_no_estimate_on_a_small_board_reaches_the_score_of_a_win(variant):
    player = engine()
    leads = [abs(player.evaluate(game).lead) for game in sample(variant, 500)]
    assert 2 < max(leads) < 3


def test_a_blockade_in_the_middle_of_5x5_is_known_as_a_draw():
    # The solved table has it drawn, although B is far behind.
    found = engine().search(Game("winther-5x5-6", "1AAAA/1B1BA/2AB1/1B3/2BB1 B 21"), nodes=10_000)
    assert 0.3 < found.score.expectation < 0.7
