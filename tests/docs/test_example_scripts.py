"""The Python programs in examples/ run as a user would run them. `.ci/embedding` builds and runs the others."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import halma

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def output_of(name, folder, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def test_analysing_ranks_three_legal_moves(tmp_path):
    fen = re.search(r'FEN = "(.*)"', (EXAMPLES / "analyse.py").read_text("utf-8"))[1]
    chains = re.findall(r"^\d\. (\S+) ", output_of("analyse.py", tmp_path), re.MULTILINE)
    assert len({halma.Game("halma", fen).parse_move(chain) for chain in chains}) == 3


def test_the_bot_plays_its_match_without_a_forfeit(tmp_path):
    report = output_of("match_my_bot.py", tmp_path)
    wins, draws, losses, forfeits = map(int, re.search(r"^greedy +(\d+) +(\d+) +(\d+) +(\d+)", report, re.M).groups())
    assert (wins + draws + losses, forfeits) == (20, 0)


def test_the_policy_trains_and_is_plotted(tmp_path):
    """With no time to spare it takes its fewest steps, so the machine's speed does not matter."""
    pytest.importorskip("sb3_contrib", reason="it needs sb3-contrib and matplotlib, which .ci/learning installs")
    first, *_, last = output_of("train_policy.py", tmp_path, "--variant=winther-5x5-6", "--minutes=0.001").splitlines()
    before, after = (int(re.search(r"level 1: (\d+)%", line)[1]) for line in (first, last))
    assert after > before
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")
