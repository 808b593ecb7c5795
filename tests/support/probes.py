"""Questions that every language and platform has to answer as Python does.

A line is `perft DEPTH VARIANT FEN` or `search NODES VARIANT FEN`. The answer is the count, or the move, nodes, depth
and lead in hundredths.
"""

import json
from pathlib import Path

import halma
from web_cases import VARIANTS

NODES = 20_000


def perft_cases():
    cases = json.loads((Path(__file__).parents[1] / "data" / "perft.json").read_text("utf-8"))
    return [
        (depth, case["variant"], case["fen"], count) for case in cases for depth, count in enumerate(case["perft"], 1)
    ]


def probes():
    """Each question with its answer."""
    pairs = [(f"perft {depth} {variant} {fen}", str(count)) for depth, variant, fen, count in perft_cases()]
    games = [*map(halma.Game, VARIANTS)]
    games += (halma.Game(variant, fen) for variant, _, fen in halma.Engine.BENCH_POSITIONS)
    ending, engine = halma.Game("halma-8x8,win=filled"), halma.Engine(hash_mb=1)
    while not ending.outcome():  # a whole game has races and a finish
        games.append(halma.Game(ending.rules, ending.fen()))
        ending.push(engine.search(ending, nodes=500).move)
    for game in games:
        best = halma.Engine(hash_mb=1).search(game, nodes=NODES)
        answer = f"{best.move} {best.nodes} {best.depth} {round(100 * best.score.lead)}"
        pairs.append((f"search {NODES} {game.rules} {game.fen()}", answer))
    return pairs
