"""The engine against a random mover and greedy bots, under the plain rules. Each test prints its figures."""

import pytest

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
from trials import engine

GAMES = 100
# The evaluation's numbers were not set on the last four.
VARIANTS = [
    "halma",
    "chinese-checkers",
    "chinese-checkers-15",
    "super-chinese-checkers",
    "halma,size=14,pieces=21",
    "halma,size=12,pieces=13",
    "halma,size=9,pieces=10,directions=6",
]


def report_evaluations(games):
    judge = engine()
    differ = [differs_from_its_fen(judge, one) for game, _ in games for one in live_positions(game)]
    print(f"; {sum(differ)} of {len(differ)} positions differ from their FEN", end="")
    assert not any(differ)


@pytest.mark.parametrize("variant", VARIANTS)
def test_against_a_random_mover(variant):
    games = {level: [against_bot(variant, random_mover, seed, level) for seed in range(GAMES)] for level in (10, 4, 5)}
    wins = {level: count_wins(played) for level, played in games.items()}
    moves = {level: sum(game.move_number for game, _ in played) // GAMES for level, played in games.items()}
    print(f"\n{variant}: wins by level {wins}, in {moves} moves", end="")
    report_evaluations(games[10])
    assert wins[10] >= max(90, wins[4], wins[5])


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("bot", [greedy, greedy_for_stragglers])
def test_against_a_greedy_bot(variant, bot):
    games = [against_bot(variant, bot, seed) for seed in range(GAMES)]
    open_games = [(game, seat) for game, seat in games if has_left_the_goal(game, seat)]
    print(f"\n{variant}, {bot.__name__}: won {count_wins(games)}; the bot left in {len(open_games)}", end="")
    report_evaluations(games)
    assert count_wins(open_games) == len(open_games)
