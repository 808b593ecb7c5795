"""The time to import halma and to start a search, and its memory beyond the hash table, each in a new process."""

import statistics
import subprocess
import sys
from pathlib import Path

import pytest

POSITIONS = Path(__file__).parents[1] / "tests" / "data" / "speed.json"
# Several times what docs/results.md reports, so that only a real regression fails.
MOST_MILLISECONDS = 250
MOST_MEGABYTES = 100

# The package loads its parts on first use, so the clock runs until a game and the engine are there.
IMPORT = """
import sys, time
start = time.perf_counter()
import halma
halma.Game, halma.Engine
print(time.perf_counter() - start)
assert not {"rich", "fastapi", "scipy"} & sys.modules.keys(), "a library was loaded before its first use"
"""

FIRST_SEARCH = """
import sys, time
from halma import Engine, Game
start = time.perf_counter()
Engine().search(Game(sys.argv[1]), depth=1)
print(time.perf_counter() - start)
"""

# getrusage would count the memory of the process that started this one.
SEARCH = """
import json, pathlib, re, sys, halma
engine = halma.Engine(hash_mb=int(sys.argv[2]))
for row in json.loads(pathlib.Path(sys.argv[1]).read_text()):
    game = halma.Game(row["variant"], row["fen"])
    assert game.is_legal(engine.search(game, time=0.4).move)
print(re.search(r"VmHWM:\\s*(\\d+) kB", pathlib.Path("/proc/self/status").read_text())[1])
"""


def printed_by(program, *arguments):
    return float(subprocess.check_output([sys.executable, "-c", program, *map(str, arguments)]))


@pytest.mark.parametrize(
    ("what", "command"),
    [
        ("import halma, with Game and Engine", [IMPORT]),
        *(
            (f"a new engine and its first move in {variant}", [FIRST_SEARCH, variant])
            for variant in ("halma", "chinese-checkers", "halma,size=12,pieces=15")
        ),
    ],
    ids=["import", "halma", "star", "general"],
)
def test_start(benchmark, capsys, what, command):
    seconds = []
    benchmark.pedantic(lambda: seconds.append(printed_by(*command)), rounds=9)
    milliseconds = benchmark.extra_info["milliseconds"] = 1000 * statistics.median(seconds)
    with capsys.disabled():
        print(f"\n{what}: {milliseconds:.0f} ms", end="")
    assert 0 < milliseconds < MOST_MILLISECONDS


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("hash_mb", [1, 32])
def test_memory(benchmark, capsys, hash_mb):
    peak = benchmark.pedantic(printed_by, (SEARCH, POSITIONS, hash_mb)) / 1024
    benchmark.extra_info["megabytes_beyond_the_table"] = peak - hash_mb
    with capsys.disabled():
        print(f"\npeak memory of the whole process, less a hash table of {hash_mb} MB: {peak - hash_mb:.0f} MB", end="")
    assert 0 < peak - hash_mb < MOST_MEGABYTES
