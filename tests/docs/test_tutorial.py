"""The tutorial's commands work one after another. Its Python runs with that of the other pages."""

import re
import shlex
from pathlib import Path

import halma

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_a_game_is_played_and_then_reviewed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play, analyse = map(shlex.split, re.findall("^halma (.*)$", PAGE.read_text("utf-8"), re.MULTILINE))
    assert cli(*play, "--nodes", 1000, typed="b1\nb1-d3\nhint\nquit\n").status == 0
    assert len(halma.load("first.halma").moves) == 2
    review = cli(*analyse, "--nodes", 1000)
    assert review.status == 0
    assert re.search(r"1\. A +b1-d3", review.out)
