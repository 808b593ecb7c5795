"""Levels 1 to 9 are opponents for people: they would rather lose a game than spoil it."""

import pytest

from halma import Game, Reason, Rules
from trials import GAME_VARIANTS, OTHER_DUELS, between_levels, engine, fen_of, play_out, replay

LEVELS = range(1, 10)


@pytest.mark.parametrize(("seed", "variant"), list(enumerate([*GAME_VARIANTS, *OTHER_DUELS])))
def test_games_between_levels_end_in_the_goal_without_a_repetition(seed, variant):
    game = between_levels(variant, (1 + seed % 5, 1 + seed // 5 % 6), seed, nodes=4000)
    assert game.outcome().reason == Reason.GOAL
    keys = []
    while game.moves:
        keys.append(game.key())
        game.pop()
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_that_is_behind_does_not_take_a_draw(level):
    cycle = ["c3-b3", "h5-h4", "b3-c3", "h4-h5"]
    game = replay(Game("halma-8x8,win=filled", "4BBBB/5BBB/3A2BB/2AAA2B/2AAA3/2AAA3/8/8 A 9"), cycle + cycle[:3])
    assert str(engine(level=level).search(game, nodes=20_000).move) != "h4-h5"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("laggards", [["e2"], ["d3", "b5"]])
def test_a_level_leaves_the_goal_of_an_opponent_who_is_waiting(level, laggards):
    rules = Rules("halma")
    winner = [*(square for square in rules.goal(1) if square not in laggards), *["g3", "d7"][: len(laggards)]]
    loser = [*laggards, *(f"{file}{rank}" for file in "hijkl" for rank in range(8, 12))][:19]
    game, players = Game(rules, fen_of([loser, winner])), [engine(level=level), engine(level=6)]
    outcome = play_out(game, lambda game: players[game.turn].search(game, nodes=20_000).move)
    assert (outcome.winners, outcome.reason) == ((1,), Reason.GOAL)
    assert game.move_number < 75


@pytest.mark.parametrize("level", range(6, 10))
def test_a_level_may_step_aside_in_the_goal_of_an_opponent_who_is_waiting(level):
    # The piece on b1 can leave only by way of a2.
    loser = ["b1", "h8", "g8", "f8", "e8", "h7", "g7", "f7", "h6", "g6"]
    winner = ["c1", "d1", "b2", "c2", "b3", "d3", "a1", "h1", "g1", "h2"]
    game = Game("halma-8x8", fen_of([loser, winner], size=8))
    lines = engine(level=level).search(game, nodes=20_000, moves=["h8-f6", "b1-a2"], lines=2).lines
    # Bad manners would put it second whatever its score.
    assert str(lines[0].move) == "b1-a2" or lines[0].score.lead > lines[1].score.lead
