"""The same work in this build and in another, by turns. Each test prints its ratios.

OTHER_PYTHON names the interpreter of an environment in which the other build is installed.
"""

import inspect
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

POSITIONS = json.loads((Path(__file__).parents[1] / "tests" / "data" / "speed.json").read_text())
OTHER_PYTHON = os.environ.get("OTHER_PYTHON")
pytestmark = pytest.mark.skipif(not OTHER_PYTHON, reason="needs OTHER_PYTHON")

TIMER = """
import json, sys, time, halma
variant, fen, depth = json.loads(sys.argv[1])
work = prepare(halma.Game(variant, fen), depth)
times = []
while sum(times) < 0.2:
    start = time.process_time()
    count = work()
    times.append(time.process_time() - start)
print(json.dumps([count, min(times)]))
"""


def perft(game, depth):
    return lambda: game.perft(depth)


def python_loop(game, depth):
    legal, push, pop = game.legal_moves, game.push, game.pop

    def count(depth):
        if depth == 1:
            return len(legal())
        leaves = 0
        for move in legal():
            push(move)
            leaves += count(depth - 1)
            pop()
        return leaves

    return lambda: count(depth)


def evaluation(game, _depth):
    """Of each position one move on, with the push and the pop."""
    import halma

    evaluate, push, pop, moves = halma.Engine().evaluate, game.push, game.pop, game.legal_moves()

    def count():
        for move in moves:
            push(move)
            evaluate(game)
            pop()
        return len(moves)

    return count


def output_of(python, *arguments):
    return json.loads(subprocess.check_output([python, "-I", *arguments]))


def by_turns(measure, rounds=3):
    """The count, and the best seconds of this build and of the other. `measure` gives both for one interpreter."""
    ours, theirs = zip(*((measure(sys.executable), measure(OTHER_PYTHON)) for _ in range(rounds)), strict=True)
    (count,) = {count for count, _ in ours + theirs}
    return count, min(seconds for _, seconds in ours), min(seconds for _, seconds in theirs)


@pytest.mark.parametrize(
    ("prepare", "cases"),
    [
        (perft, [(row["variant"], row["fen"], row["depth"]) for row in POSITIONS]),
        (python_loop, [(row["variant"], row["fen"], 3) for row in POSITIONS]),
        (python_loop, [("chinese-checkers", None, 4)]),
        (evaluation, [(row["variant"], row["fen"], 1) for row in POSITIONS]),
    ],
    ids=["perft", "loop", "loop-on-the-star", "evaluate"],
)
def test_speed(prepare, cases, request, capsys):
    program = f"{inspect.getsource(prepare)}\nprepare = {prepare.__name__}{TIMER}"
    rows = [by_turns(lambda python, case=case: output_of(python, "-c", program, json.dumps(case))) for case in cases]
    ratios = [theirs / ours for _, ours, theirs in rows]
    each = statistics.geometric_mean(ours / count for count, ours, _ in rows)
    with capsys.disabled():
        listed = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        mean = statistics.geometric_mean(ratios)
        print(f"\n{request.node.callspec.id}: {mean:.2f}x ({listed}), {each * 1e9:,.2f} ns each", end="")


def test_search(capsys):
    def bench(python):
        result = output_of(python, "-m", "halma", "bench", "--json")
        return result["nodes"], result["time"]

    if bench(sys.executable)[0] != bench(OTHER_PYTHON)[0]:
        pytest.skip("the two builds search different nodes")
    nodes, ours, theirs = by_turns(bench, rounds=5)
    with capsys.disabled():
        print(f"\nsearch: {theirs / ours:.2f}x, {nodes / ours:,.0f} nodes a second", end="")
