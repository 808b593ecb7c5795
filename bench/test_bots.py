"""Native playouts beside random games in Python, and the example bots against the engine's levels."""

import random
import time
from pathlib import Path

import pytest

import halma

EXAMPLES = Path(__file__).parents[1] / "examples"
RACES = ["halma", "chinese-checkers"]


def seconds_for_each(play, count):
    start = time.thread_time()
    play(count)
    return (time.thread_time() - start) / count


@pytest.mark.parametrize("variant", [*RACES, "halma-4p", "csci561"])
def test_playouts(variant):
    def in_python(count):
        for _ in range(count):
            game = halma.Game(variant)
            while moves := game.legal_moves():
                game.push(random.choice(moves))

    rounds = [(seconds_for_each(in_python, 10), seconds_for_each(halma.Game(variant).playouts, 500)) for _ in range(9)]
    python, native = map(min, zip(*rounds, strict=True))
    print(f"\n{variant}: {native * 1e6:.1f} us a playout, {python * 1e6:.0f} us a random game: {python / native:.0f}x")
    assert variant not in RACES or python / native >= 100


@pytest.mark.parametrize("variant", RACES)
@pytest.mark.parametrize(("bot", "level"), [("match_my_bot.py:greedy", 2), ("mcts.py:mcts", 3)])
def test_example(bot, level, variant):
    result = halma.play_match([f"{EXAMPLES / bot}", halma.Engine(level=level)], variant, games=20, time=0.1)
    print(f"\n{bot} against level {level}, {variant}: +{result.wins} ={result.draws} -{result.losses}")
    assert result.wins > result.losses
