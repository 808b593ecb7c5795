"""The JavaScript package, in the folder HALMA_JS, against the native core. `scripts/build_wasm.sh` makes it."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from halma import Engine

ROUNDS = 7
SEARCH = """
    const halma = await (await import(entry)).load();
    const results = given.map(([variant, depth, fen]) =>
        new halma.Engine({ hashMb: 16 }).search(new halma.Game(variant, fen), { depth }));
    console.log(JSON.stringify(["nodes", "time"].map((part) => results.reduce((sum, one) => sum + one[part], 0))));"""
START = """
    const start = performance.now();
    new (await (await import(entry)).load()).Game().legalMoves();
    console.log(String(performance.now() - start));"""


def node(script, given=None):
    entry = Path(os.environ["HALMA_JS"], "halma.js").resolve().as_uri()
    script = f"const [entry, given] = {json.dumps([entry, given])};{script}"
    return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))


def native():
    command = [sys.executable, "-m", "halma", "bench", "--json"]
    return json.loads(subprocess.check_output(command, env=os.environ | {"HALMA_SIMD": "avx2"}))


def test_search_against_avx2():
    shares = []
    for _ in range(ROUNDS):
        ours, (nodes, seconds) = native(), node(SEARCH, Engine.BENCH_POSITIONS)
        assert nodes == ours["nodes"]
        shares.append(ours["time"] / seconds)
    print(f"node has {statistics.median(shares):.0%} of the native speed, from {min(shares):.0%} to {max(shares):.0%}")


def test_the_first_moves_come_within_100_ms():
    milliseconds = statistics.median(node(START) for _ in range(11))
    print(f"{milliseconds:.0f} ms")
    assert milliseconds <= 100
