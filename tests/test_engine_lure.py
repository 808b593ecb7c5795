"""Under the plain rules, a rival with a piece in the engine's goal can deny it the win."""

import math

import pytest

from halma import Game, Reason, Rules
from test_engine import engine
from test_engine_finishes import fen_of

NODES = 20_000


def shut_out(variant, intruder, waiting, hole):
    """A lacks only the square on which B's last piece stands. B's other pieces are in its goal."""
    rules = Rules(variant)
    winner = [waiting if square == intruder else square for square in rules.goal(0)]
    loser = [intruder if square == hole else square for square in rules.goal(1)]
    return Game(rules, fen_of([winner, loser], size=math.isqrt(len(rules.squares))))


def rivals_move(game, stays):
    """The last piece heads for its own goal, or for A's if it `stays`; once there, another piece marks time."""
    rules = game.rules
    ours = [square for square in rules.squares if game.piece_at(square) == 1]
    last = max(ours, key=lambda square: sum(rules.xy(square)))
    if stays and last in rules.goal(0):
        idle = [move for move in game.legal_moves() if move.start in rules.goal(1) and move.end in rules.goal(1)]
        return idle[len(game.moves) % len(idle)]
    holes = [square for square in rules.goal(0 if stays else 1) if game.piece_at(square) is None]
    return min(
        (move for move in game.legal_moves() if move.start == last),
        key=lambda move: min(math.dist(rules.xy(move.end), rules.xy(hole)) for hole in holes),
    )


def play_out(game, stays):
    player = engine()
    while not game.outcome() and len(game.moves) < 160:
        game.push(player.search(game, nodes=NODES).move if game.turn == 0 else rivals_move(game, stays(game)))
    return game.outcome()


def outside(game):
    return sum(game.piece_at(square) != 0 for square in game.rules.goal(0))


SCENES = [
    ("halma", "n13", "m12", "c4"),
    ("halma", "m14", "k13", "e2"),
    ("halma", "o12", "o10", "b5"),
    ("halma-10x10", "h8", "g7", "c3"),
    ("halma-10x10", "g9", "f8", "d2"),
]


@pytest.mark.parametrize("scene", SCENES)
def test_it_lures_out_a_rival_who_sees_a_loss_three_moves_off(scene):
    outcome = play_out(shut_out(*scene), lambda game: outside(game) <= 3)
    assert (outcome.winners, outcome.reason) == ((0,), Reason.GOAL)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("plies", range(8, 24, 2))
def test_waiting_does_not_lose_the_race_to_a_rival_who_bolts(scene, plies):
    assert play_out(shut_out(*scene), lambda game: len(game.moves) < plies).winners == (0,)


@pytest.mark.parametrize("scene", SCENES)
def test_it_keeps_trying_against_a_rival_who_never_leaves(scene):
    game = shut_out(*scene)
    assert play_out(game, lambda game: True) is None
    assert 0 < outside(game) <= 4
