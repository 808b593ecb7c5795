import pytest

import halma


@pytest.fixture(scope="session")
def played():
    """Three whole games on a small board, between two named players. The second player is weak."""
    records = []
    for seed in range(3):
        game, names = halma.Game("halma,size=6,pieces=3,win=filled"), ["Ann", "Борис"]
        engines = [halma.Engine(hash_mb=1), halma.Engine(hash_mb=1, level=1, seed=seed)]
        if seed == 1:
            names, engines = names[::-1], engines[::-1]
        while not game.outcome():
            game.push(engines[game.turn].search(game, nodes=500).move)
        records.append(halma.Record(game, dict(zip("AB", names, strict=True))))
    return records


@pytest.fixture(scope="session")
def fens():
    """Of the opening of classic Halma."""
    game, engine, found = halma.Game("halma"), halma.Engine(hash_mb=1), []
    while len(found) < 40:
        found.append(game.fen())
        game.push(engine.search(game, depth=1).move)
    return found
