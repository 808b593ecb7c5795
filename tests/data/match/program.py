"""A UGI program for the tests: `program.py MANNER LOG`. It logs what it hears, and as seat A it misbehaves."""

import sys
import time
from pathlib import Path

import halma

manner, log = sys.argv[1:]
for line in sys.stdin:
    with Path(log).open("a") as stream:
        stream.write(line)
    words = line.split()
    if manner == "stillborn":
        sys.exit(4)
    if words == ["ugi"]:
        print("\n\tid name test\r\nugiok\r", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "position":
        game = halma.Game("halma,size=5,pieces=3,max_moves=4", " ".join(words[2:5]))
        for move in words[6:]:
            game.push(move)
    elif words[0] == "go":
        if manner == "polite" or game.turn:
            print(f"info string bestmove soon\nbestmove {game.legal_moves()[0]} ponder a1-a2", flush=True)
        elif manner == "crashes":
            sys.exit(3)
        elif manner == "hangs":
            time.sleep(60)
        elif manner == "cheats":
            print("bestmove a1-e5", flush=True)
        while manner == "babbles" and not game.turn:
            print("info depth 1", flush=True)
