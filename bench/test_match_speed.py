"""What a match adds to each ply: the same games through `play_match` and in a plain loop.

OTHER_PYTHON names an interpreter that has another build, to print beside this one.
"""

import json
import os
import subprocess
import sys

import pytest

BUILDS = {"this build": sys.executable, "the other": os.environ.get("OTHER_PYTHON")}
ROUNDS = 3

# From the end of the first game to the end of the last, so that starting the processes does not count. A FEN keeps the
# openings from being balanced, which is a search and no part of refereeing.
TIMER = """
import json, random, sys, tempfile, time
import halma, psutil

player, clock, saved = json.loads(sys.argv[1])
variant, games, engine, marks = "halma,win=filled,max_moves=85", 40, halma.Engine(hash_mb=1), []

def bot(game, seconds):
    return random.choice(game.legal_moves())

def search(game, seconds):
    return engine.search(game, depth=1).move

def mark(so_far):
    if len(so_far.games) in (1, games):
        ended, family = time.perf_counter(), [psutil.Process(), *psutil.Process().children(recursive=True)]
        marks.append((ended, sum(sum(one.cpu_times()[:2]) for one in family), time.perf_counter()))

with tempfile.TemporaryDirectory() as folder:
    result = halma.play_match(
        [bot if player == "bot" else "engine,hash_mb=1,depth=1"] * 2, variant, games, workers=1, on_progress=mark,
        fen=halma.Game(variant).fen(), clock=halma.Clock(60, 1) if clock else None, out=folder if saved else None,
    )
assert not any(played.forfeit for played in result.games)
plies = sum(len(played.moves) for played in result.games[1:])
choose, start = bot if player == "bot" else search, time.thread_time()
for played in result.games[1:]:
    game = halma.Game(variant)
    for move in played.opening:
        game.push(move)
    engine.reset()
    while not game.outcome():
        game.push(choose(game, 0.1))
plain = time.thread_time() - start
print(json.dumps([1e6 * (taken - plain) / plies for taken in (marks[1][0] - marks[0][2], marks[1][1] - marks[0][1])]))
"""


@pytest.mark.parametrize(
    "case",
    [("bot", False, False), ("bot", True, False), ("bot", False, True), ("engine", False, False)],
    ids=["bots", "bots on a clock", "bots with saving", "engines"],
)
def test_overhead(request, case):
    for name, python in BUILDS.items():
        if python:
            runs = [json.loads(subprocess.check_output([python, "-c", TIMER, json.dumps(case)])) for _ in range(ROUNDS)]
            wall, processor = map(min, zip(*runs, strict=True))
            figures = f"{wall:.0f} µs a ply, and {processor:.0f} µs of processor time"
            print(f"\n{request.node.callspec.id}, {name}: {figures}", end="")
            assert wall > 0
