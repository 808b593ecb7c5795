"""Stepping a batch into the caller's arrays. OTHER_PYTHON names an interpreter that has another build."""

import json
import os
import statistics
import subprocess
import sys

import pytest

OTHER_PYTHON = os.environ.get("OTHER_PYTHON")
CASES = [(variant, games) for games in (1024, 4096) for variant in ("halma", "chinese-checkers", "halma-8x8")]
ROUNDS = 5

# The actions are drawn beforehand, so that no policy is timed.
TIMER = """
import json, sys, time, zlib
from halma.envs import Batch
variant, games, options = json.loads(sys.argv[1])
batch, script, times = Batch(variant, games, seed=1, **options), [], []
for _ in range(60):
    script.append(batch.random_actions())
    batch.step(script[-1])
clock = time.perf_counter if "threads" in options else time.thread_time
while sum(times) < 0.4:
    step = batch.reset()
    start = clock()
    for actions in script:
        step = batch.step(actions, out=step)
    times.append(clock() - start)
print(json.dumps([zlib.crc32(step.observations), games * len(script) / sorted(times)[len(times) // 2]]))
"""


def speed(python, case, **options):
    return json.loads(subprocess.check_output([python, "-c", TIMER, json.dumps([*case, options])]))


def compare(name, measure, baseline):
    """Prints the median ratio of the speeds, once both have reached the same positions."""
    pairs = [(measure(), baseline()) for _ in range(ROUNDS)]
    assert all(ours[0] == theirs[0] for ours, theirs in pairs)
    ratio = statistics.median(ours[1] / theirs[1] for ours, theirs in pairs)
    print(f"\n{name}: {ratio:.2f}x, {statistics.median(ours[1] for ours, _ in pairs):,.0f} steps a second", end="")


@pytest.mark.skipif(not OTHER_PYTHON, reason="needs OTHER_PYTHON")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_against_another_build(case):
    compare(f"{case}, against the other", lambda: speed(sys.executable, case), lambda: speed(OTHER_PYTHON, case))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_without_masks(case):
    without, with_masks = (lambda masks=masks: speed(sys.executable, case, masks=masks) for masks in (False, True))
    compare(f"{case}, masks=False", without, with_masks)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_two_threads(case):
    two, one = (lambda threads=threads: speed(sys.executable, case, threads=threads) for threads in (2, 1))
    compare(f"{case}, two threads", two, one)
