"""What a match adds to a game: the same games, at one ply, through `play_match` and in a plain loop."""

import pytest

import halma

VARIANT, GAMES = "halma,win=filled", 200


def match(out=None):
    return halma.play_match(["engine", "engine"], VARIANT, GAMES, depth=1, workers=1, out=out)


@pytest.mark.parametrize("saved", [False, True], ids=["unsaved", "saved"])
def test_match(benchmark, tmp_path_factory, saved):
    result = benchmark.pedantic(lambda: match(tmp_path_factory.mktemp("match") if saved else None), rounds=1)
    assert len(result.games) == GAMES
    assert not any(played.forfeit for played in result.games)  # a forfeited game is quick


def test_plain_loop(benchmark):
    games, engines = match().games, [halma.Engine(), halma.Engine()]

    def play():
        for played in games:
            game = halma.Game(VARIANT)
            for move in played.opening:
                game.push(move)
            for engine in engines:
                engine.reset()
            while not game.outcome():
                game.push(engines[game.turn].search(game, depth=1).move)
            assert len(game.moves) == len(played.opening + played.moves)

    benchmark.extra_info["plies"] = sum(len(played.moves) for played in games) / GAMES
    benchmark.pedantic(play, rounds=1)
