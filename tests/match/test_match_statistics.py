import json
import math
import random
import re
from collections import Counter

import pytest

import halma
from halma.match import _statistics
from halma.match._results import Sprt
from match_trials import false_acceptance, game_with, tally_of


def games_with(points):
    return [game_with(number, one) for number, one in enumerate(points, 1)]


def test_independent_games_get_wilsons_interval():
    # 0 of 20 and 1 of 29 are in Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    assert _statistics.interval({(0, 1): 20}) == pytest.approx((0, 0.1611), abs=1e-4)
    assert _statistics.interval({(1, 1): 1, (0, 1): 28}) == pytest.approx((0.0061, 0.1718), abs=3e-3)


@pytest.mark.parametrize(
    ("rounds", "chances"),
    [
        (50, [(0.75, 0.75)]),
        (50, [(0.97, 0.97)]),
        (50, [(0.9, 0.2), (0.2, 0.9)]),  # the opening favours a seat
        (50, [(0.9, 0.9), (0.3, 0.3)]),  # the opening favours a player
        (5, [(0.6, 0.6)]),
        (17, [(0.85,) * 6]),
    ],
)
def test_the_interval_holds_the_truth_about_95_times_in_100(rounds, chances):
    chance = random.Random(1)
    truth = sum(map(sum, chances)) / sum(map(len, chances))
    hits = 0
    for _ in range(1000):
        openings = chance.choices(chances, k=rounds)
        low, high = _statistics.interval(Counter((sum(chance.random() < p for p in o), len(o)) for o in openings))
        hits += low <= truth <= high
    assert 925 <= hits <= 985


def test_counts_score_and_elo():
    result = tally_of(games_with([1, 1, 1, 0.5, 0.5, 1, 0, 1])).result()
    assert (result.wins, result.draws, result.losses, result.score) == (5, 2, 1, 0.75)
    assert result.elo == pytest.approx(400 * math.log10(3))
    assert result.elo_interval[0] < result.elo < result.elo_interval[1]
    assert (result.players[1].wins, result.players[1].score) == (1, 0.25)
    assert (result.players[0].seat_scores, result.seat_scores) == ((0.625, 0.875), (0.375, 0.625))
    assert re.search(r"^all +37.5% +62.5%$", str(result), re.MULTILINE)
    assert "Elo of one: +191 (95% interval" in str(result)


def test_a_clean_sweep_has_a_finite_lower_end_and_valid_json():
    result = tally_of(games_with([1] * 100)).result()
    assert result.score_interval == pytest.approx((0.963, 1), abs=1e-3)
    assert result.elo == result.elo_interval[1] == math.inf
    printed = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (printed["elo"], printed["elo_interval"]) == (None, [pytest.approx(566, abs=1), None])


def test_with_two_outcomes_the_ratio_is_walds():
    p0, p1 = 0.5, 1 / (1 + 10 ** (-50 / 400))
    wald = 60 * math.log(p1 / p0) + 40 * math.log((1 - p1) / (1 - p0))
    assert _statistics.log_likelihood_ratio({1.0: 60, 0.0: 40}, 0, 50) == pytest.approx(wald, abs=1e-3)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (150, "H0")])
def test_the_sprt_seldom_errs(elo, wrong):
    chance, verdicts = random.Random(2), Counter()
    for _ in range(150):
        tally = tally_of([], Sprt(0, 150))
        while not tally.sprt.accepted:
            tally.add(game_with(len(tally.games) + 1, int(chance.random() < _statistics.expected_score(elo))))
        verdicts[tally.sprt.accepted] += 1
    assert verdicts[wrong] <= 12


def test_the_order_of_finishing_does_not_sway_the_result():
    games = games_with([0] * 40 + [1] * 60)
    in_order, wins_first = (tally_of(order, Sprt(0, 150)).result() for order in (games, games[::-1]))
    assert in_order == wins_first
    assert in_order.sprt.accepted == "H0"


def test_the_repeats_of_deterministic_players_count_once():
    def result(games):
        usual = [1, 1, 1, 0, 0.5, 1]
        played = (game_with(index + 1, usual[index % 6], index % 6 // 2, "usual") for index in range(games))
        return tally_of(played, Sprt(0, 50)).result()

    once, often = result(6), result(101)
    assert (often.elo, often.elo_interval, often.sprt) == (once.elo, once.elo_interval, once.sprt)
    assert (often.distinct_games, often.wins) == (6, 67)
    assert "101 games, 6 distinct" in str(often)


@pytest.mark.parametrize("plies", [3, 100])
def test_games_that_agree_by_chance_do_not_bias_the_score(plies):
    """Every win is the same game, and every loss is another."""
    chance = random.Random(3)
    wins = [chance.random() < 0.8 for _ in range(400)]
    games = [game_with(number, won, 0, "win" if won else None, plies) for number, won in enumerate(wins, 1)]
    result = tally_of(games).result()
    low, high = result.score_interval
    assert result.score == pytest.approx(sum(wins) / 400)
    assert low < 0.8 < high
    assert high - low < 0.1 if plies == 3 else high - low > 0.5


@pytest.mark.parametrize("straying", [0, 0.1])
def test_an_sprt_with_three_openings_seldom_accepts_an_equal(straying):
    assert false_acceptance(3, 40, 100, straying, games=120) <= 0.06


def test_a_real_match_with_two_openings_has_four_games_that_count(play):
    openings = [halma.loads(moves, "halma-8x8") for moves in ("a2-c4 h8-f6", "b1-d3 h7-f5")]
    players = ["engine,hash_mb=1,nodes=300", "engine,hash_mb=1,nodes=400"]
    few, many = (play(players, "halma-8x8", games, openings=openings) for games in (4, 14))
    assert (many.distinct_games, many.elo_interval) == (4, few.elo_interval)


def test_a_match_stops_when_its_test_is_decided(play, bot):
    seen = []
    result = play([bot("greedy"), bot("anything")], games=1000, sprt=(0, 200), on_progress=seen.append)
    assert result.sprt.accepted == "H1"
    assert len(result.games) < 60
    assert [len(so_far.games) for so_far in seen] == list(range(1, len(result.games) + 1))
    assert "H1 accepted" in str(result)
