"""Forward moves against their definition, and playouts by their properties."""

import math
import random

import numpy as np
import pytest

import halma
from playouts import KERNELS, rules_on

RACES = [name for name in halma.variants() if not halma.Rules(name).options["vacate"]]


def forward_by_definition(game):
    """The moves that surely are, and those that may be: distances are rounded, and two squares may be deepest."""
    rules, seat = game.rules, game.turn
    spots = dict(zip(rules.squares, rules.centres.tolist(), strict=True))
    goal = set(rules.goal(seat))
    tip = max(goal, key=lambda square: math.dist(spots[square], rules.centres.mean(axis=0)))
    depth = {square: math.dist(spots[square], spots[tip]) for square in goal}
    holes = [square for square in goal if game.piece_at(square) is None and goal & set(game.pieces(seat))] or [tip]
    targets = [hole for hole in holes if depth[hole] < min(map(depth.get, holes)) + 0.07]

    def gain(move, target):
        start, end = (depth.get(at, 100 + math.dist(spots[at], spots[target])) for at in (move.start, move.end))
        return start - end

    gains = {move: [gain(move, target) for target in targets] for move in game.legal_moves() if not move.is_pass}
    return {move for move in gains if min(gains[move]) > 0.07}, {move for move in gains if max(gains[move]) > 0}


@pytest.mark.parametrize("variant", ["halma-8x8", "halma-4p", "chinese-checkers-3p", "ugolki-3x4", "csci561"])
def test_forward_moves_follow_their_definition(variant):
    game, chance = halma.Game(variant), random.Random(1)
    while moves := game.forward_moves():
        surely, perhaps = forward_by_definition(game)
        assert surely <= set(moves) <= perhaps or (not surely and moves == game.legal_moves())
        game.push(chance.choice(moves))


@pytest.mark.parametrize("variant", ["halma", "halma-10x10", "halma-4p", "chinese-checkers", "chinese-checkers-6p"])
def test_random_forward_moves_finish_a_game(variant):
    game, chance = halma.Game(variant), random.Random(2)
    while moves := game.forward_moves():
        game.push(chance.choice(moves))
    assert game.outcome().reason == "goal"


@pytest.mark.parametrize("variant", RACES)
def test_every_kernel_plays_the_same_playouts(variant):
    assert len({halma.Game(rules_on(kernel, variant)).playouts(30, seed=3) for kernel in KERNELS}) == 1


@pytest.mark.parametrize("variant", ["halma", "halma-8x8", "chinese-checkers"])
def test_playouts_favour_the_first_move_and_neither_seat(variant):
    first = [halma.Game(f"{variant},first={name}").playouts(10_000, seed=4)[seat] for seat, name in enumerate("AB")]
    assert min(first) > 0.5
    assert first[0] == pytest.approx(first[1], abs=0.025)


def test_playouts_agree_with_the_engine():
    game, chance, engine = halma.Game("halma-10x10"), random.Random(5), halma.Engine(hash_mb=1)
    leads, shares = [], []
    for _ in range(40):
        while game.moves:
            game.pop()
        for _ in range(60):
            game.push(chance.choice(game.forward_moves()))
        leads.append(engine.evaluate(game).lead)
        shares.append(game.playouts(200, seed=1)[game.turn])
    assert np.corrcoef(leads, shares)[0, 1] > 0.7


def test_a_playout_that_cannot_finish_goes_by_distance():
    fen = "7B/8/8/8/3A4/8/8/8 A {}"
    assert halma.Game("halma,size=8,pieces=1,max_moves=2", fen.format(1)).playouts(10) == (1, 0)
    assert halma.Game("halma,size=8,pieces=1,max_moves=2", fen.format(3)).playouts(10) == (0.5, 0.5)  # already drawn
