"""The Python programs in examples/ run as a user would run them. `.ci/embedding` builds and runs the others."""

import itertools
import re
import runpy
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


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers-3p", "halma-teams"])
@pytest.mark.parametrize("bot", ["match_my_bot.py:greedy", "mcts.py:mcts"])
def test_each_bot_beats_the_first_level_from_every_seat(bot, variant):
    """With no time the tree search plays the move that it would try first, so the machine's speed does not matter."""
    file, name = bot.split(":")
    choose = runpy.run_path(EXAMPLES / file)[name]
    for seat in range(halma.Rules(variant).players):
        game, engine = halma.Game(halma.Rules(variant).for_match()), halma.Engine(level=1, seed=1, hash_mb=1)
        side = {seat, seat ^ 2} if game.rules.teams else {seat}
        while not game.outcome():
            game.push(choose(game, 0) if game.turn in side else engine.search(game, depth=1).move)
        assert seat in game.outcome().winners


def test_the_tree_search_beats_its_own_first_tries(monkeypatch):
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)  # a second for each simulation
    choose, wins = runpy.run_path(EXAMPLES / "mcts.py")["mcts"], 0
    seeds, playouts = itertools.count(), halma.Game.playouts

    class Seeded(halma.Game):
        def playouts(self, count):
            return playouts(self, count, next(seeds))

    for seat in (0, 1) * 3:
        game = Seeded("winther-7x7-6,win=filled")
        while not game.outcome():
            game.push(choose(game, 200 if game.turn == seat else 0))
        wins += seat in game.outcome().winners
    assert wins >= 5


def test_the_policy_trains_and_is_plotted(tmp_path):
    """With no time to spare it takes its fewest steps, so the machine's speed does not matter."""
    pytest.importorskip("sb3_contrib", reason="it needs sb3-contrib and matplotlib, which .ci/learning installs")
    first, *_, last = output_of("train_policy.py", tmp_path, "--variant=winther-5x5-6", "--minutes=0.001").splitlines()
    before, after = (int(re.search(r"level 1: (\d+)%", line)[1]) for line in (first, last))
    assert after > before
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")
