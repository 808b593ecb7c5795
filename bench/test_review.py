"""How far a review can be trusted: pytest -s bench/test_review.py"""

import random
import re
from pathlib import Path

import pytest

import halma

NODES = 20_000  # for each move that is played
VARIANTS = ["halma", "halma-8x8", "halma-4p", "chinese-checkers"]
OPEN = (0.02, 0.98)  # the mover's expectation, on the scale of a game for two


def own_game(variant, seed):
    """The first round is drawn from the engine's three best moves, so that the games differ."""
    game, engine, chance = halma.Game(variant), halma.Engine(), random.Random(seed)
    while not game.outcome():
        lines = 3 if game.move_number == 1 else 1
        game.push(chance.choice(engine.search(game, nodes=NODES, lines=lines).lines).move)
    return game


@pytest.fixture(scope="module", params=VARIANTS)
def games(request):
    return [own_game(request.param, seed) for seed in range(3)]


def test_a_node_limit_repeats_exactly(games):
    engine = halma.Engine()
    assert halma.review(games[0], engine, nodes=NODES) == halma.review(games[0], engine, nodes=NODES)


def test_the_engines_own_games_get_few_marks(games):
    """With the nodes that it was played with, a review would only repeat the engine's choices."""
    moves = [one for game in games for one in halma.review(game, nodes=4 * NODES).moves]
    marks = sum(one.mark is not None for one in moves)
    print(f"\n{games[0].rules}, {4 * NODES:,} nodes: {marks} marks on {len(moves)} moves")
    assert marks <= 0.03 * len(moves)


def test_the_readme_plays_a_move_that_the_review_accepts():
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    (one,) = halma.review(halma.loads(re.search(r'game.push\("(.*)"\)', readme)[1])).moves
    assert one.mark is None


def plant(game, engine):
    """The mildest move that loses two moves or more while the game is open, by two far longer searches."""
    ranked = engine.search(game, depth=2, lines=len(game.legal_moves())).lines
    suspects = [line.move for line in ranked if ranked[0].score.lead - line.score.lead >= 1.8][:3]
    for nodes in (10 * NODES, 50 * NODES):
        if not suspects:
            return None
        best = engine.search(game, nodes=nodes).move
        first, *others = engine.search(game, nodes=nodes, lines=4, moves={best, *suspects}).lines
        if not OPEN[0] <= first.score.expectation * game.rules.players / 2 <= OPEN[1]:
            return None
        suspects = [line.move for line in others if first.score.lead - line.score.lead >= 2]
    return next(iter(suspects), None)


def test_every_planted_loss_of_two_moves_is_found(games):
    engine, found = halma.Engine(), []
    for game in games:
        replay = halma.Game(game.rules)
        for ply, move in enumerate(game.moves):
            if ply % (len(game.moves) // 30 | 1) == 0 and (bad := plant(replay, engine)):
                planted = halma.Game(game.rules, replay.fen())
                planted.push(bad)
                found.append(halma.review(planted, engine, nodes=4 * NODES).moves[0].mark is not None)
            replay.push(move)
    print(f"\n{games[0].rules}: {sum(found)} of {len(found)} planted losses found")
    assert found
    assert all(found)
