import json
import math
import random
from collections import Counter

import pytest

from halma.match import _statistics
from halma.match._results import PlayedGame, Sprt, TimeUsed
from halma.match._tally import Tally


def game_with(number, points):
    seat = (number - 1) % 2
    winners = {1: (seat,), 0.5: (), 0: (1 - seat,)}[points]
    return PlayedGame(number, (seat, 1 - seat), (), (), winners, "goal", None, (TimeUsed(), TimeUsed()))


def tally_of(numbered_points, sprt=None):
    tally = Tally("halma", 0, ["one", "two"], 2, 2, sprt)
    for number, points in numbered_points:
        tally.add(game_with(number, points))
    return tally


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
    result = tally_of(enumerate([1, 1, 1, 0.5, 0.5, 1, 0, 1], 1)).result()
    assert (result.wins, result.draws, result.losses, result.score) == (5, 2, 1, 0.75)
    assert result.elo == pytest.approx(400 * math.log10(3))
    assert result.elo_interval[0] < result.elo < result.elo_interval[1]
    assert (result.players[1].wins, result.players[1].score) == (1, 0.25)
    assert "Elo of one: +191 (95% interval" in str(result)


def test_a_clean_sweep_has_a_finite_lower_end_and_valid_json():
    result = tally_of(enumerate([1] * 100, 1)).result()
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
    games = list(enumerate([0] * 40 + [1] * 60, 1))
    in_order, wins_first = (tally_of(order, Sprt(0, 150)).result() for order in (games, games[::-1]))
    assert in_order == wins_first
    assert in_order.sprt.accepted == "H0"


def test_a_match_stops_when_its_test_is_decided(play, bot):
    seen = []
    result = play([bot("greedy"), bot("anything")], games=1000, sprt=(0, 200), on_progress=seen.append)
    assert result.sprt.accepted == "H1"
    assert len(result.games) < 60
    assert [len(so_far.games) for so_far in seen] == list(range(1, len(result.games) + 1))
    assert "H1 accepted" in str(result)
