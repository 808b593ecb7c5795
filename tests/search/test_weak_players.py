"""Under the plain rules, the engine beats opponents who linger in its goal."""

import random
from pathlib import Path

import pytest

import halma
from bot_trials import (
    against_bot,
    count_wins,
    differs_from_its_fen,
    greedy,
    greedy_for_stragglers,
    has_left_the_goal,
    live_positions,
    random_mover,
)
from halma import Game
from trials import engine, play_out

VARIANTS = ["halma", "chinese-checkers", "halma-8x8", "halma,size=9,pieces=9,directions=4", "halma-4p"]


@pytest.fixture(scope="module", params=VARIANTS)
def games(request):
    return [against_bot(request.param, random_mover, seed) for seed in range(4)]


def test_it_beats_a_random_mover(games):
    assert count_wins(games) == len(games)


def test_a_position_has_the_evaluation_of_its_fen(games):
    judge = engine()
    assert not [one.fen() for game, _ in games for one in live_positions(game) if differs_from_its_fen(judge, one)]


def test_without_repetitions_a_position_has_the_search_of_its_fen(games):
    game = games[0][0].copy()
    for _ in range(10):
        for _ in range(7):
            game.pop()
        found, fresh = (engine().search(one, depth=4) for one in (game, Game(game.rules, game.fen())))
        assert (found.move, found.score) == (fresh.move, fresh.score)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("bot", [greedy, greedy_for_stragglers])
def test_it_beats_a_greedy_bot_that_leaves_the_goal(variant, bot):
    games = [against_bot(variant, bot, seed) for seed in range(4)]
    open_games = [(game, seat) for game, seat in games if has_left_the_goal(game, seat)]
    assert count_wins(open_games) == len(open_games) >= 3


def test_it_takes_a_goal_that_an_opponent_has_left_at_last():
    game = halma.load(Path(__file__).parents[1] / "data" / "search" / "free-goal.halma")
    while len(game.moves) > 400:
        game.pop()
    found, fresh = (engine().search(one, nodes=10_000) for one in (game, Game(game.rules, game.fen())))
    assert (found.move, found.score) == (fresh.move, fresh.score)
    assert found.score.lead > 10
    player, lot = engine(), random.Random(0)
    play_out(game, lambda game: random_mover(game, lot) if game.turn else player.search(game, nodes=10_000).move)
    assert game.outcome().winners == (0,)
    assert len(game.moves) < 414
