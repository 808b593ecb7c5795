"""Bots for the tests of matches."""

import os
import random
import signal
import sys
import time
from pathlib import Path


def greedy(game, seconds):
    """Brings a piece as much nearer to the tip of the goal as it can, whatever the release."""
    rules = game.rules
    home = rules.xy(rules.home(game.turn)[0])
    tip = max(map(rules.xy, rules.goal(game.turn)), key=lambda xy: (xy[0] - home[0]) ** 2 + (xy[1] - home[1]) ** 2)

    def cost(square):
        return sum((a - b) ** 2 for a, b in zip(rules.xy(square), tip, strict=True)) if square else 0

    return min(game.legal_moves(), key=lambda move: cost(move.end) - cost(move.start))


def anything(game, seconds):
    return random.choice(game.legal_moves())


def slow(game, seconds):
    time.sleep(seconds)
    return greedy(game, seconds)


def messy(game, seconds):
    print("bestmove a1-a1")
    os.write(1, b"\xff raw\n")
    assert not sys.stdin.read()
    move = greedy(game, seconds)
    game.push(move)
    while game.moves:
        game.pop()
    return str(move).upper()


def _as_seat_a(misdeed):
    return lambda game, seconds: misdeed() if game.turn == 0 else greedy(game, seconds)


def _spin():
    while True:
        pass


raises = _as_seat_a(lambda: {}["\x1b[2J"])
exits = _as_seat_a(lambda: sys.exit("no\nmore"))
dies = _as_seat_a(lambda: os._exit(7))
kills_itself = _as_seat_a(lambda: os.kill(os.getpid(), signal.SIGTERM))
spins = _as_seat_a(_spin)
forgets = _as_seat_a(lambda: None)
cheats = _as_seat_a(lambda: "a1-e5")


def held(game, seconds):
    """Plays at once, except while the file named by HOLD exists. Then it leaves its process id beside that file."""
    hold = Path(os.environ["HOLD"])
    while hold.exists():
        hold.with_name(f"held-{os.getpid()}").touch()
        time.sleep(0.01)
    return greedy(game, seconds)


def held_slow(game, seconds):
    time.sleep(seconds)
    return held(game, seconds)
