"""The manual's command lines are valid, and those that a new user types first work."""

import re
import shlex
from pathlib import Path

import click
import pytest

import halma
from halma.cli import root

ROOT = Path(__file__).parents[2]
COMMAND = re.compile(r"(?:^|^\$ |&& |`)halma ([a-z][^`#>|&\n]*)", re.MULTILINE)


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(text):
    return [shlex.split(line) for line in COMMAND.findall(text)]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_command_and_option_in_the_manual_exists():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    texts = [text for page in pages for text in blocks(page, "(?:sh|console)")]
    texts += [span for page in pages for span in re.findall("`halma [^`\n]*`", page.read_text("utf-8"))]
    lines = commands("\n".join(texts))
    assert len(lines) > 50
    for words in lines:
        command = root
        for word in words:
            if isinstance(command, click.Group):
                command = command.get_command(None, word)
        options = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if re.match("--?[a-z]", word)} <= options, words


def test_the_tutorials_game_is_played_and_then_reviewed(cli):
    play, analyse, _ = commands("".join(blocks("docs/tutorial.md", "sh")))
    assert cli(*play, "--nodes", 1000, typed="b1\nb1-d3\nhint\nquit\n").status == 0
    assert len(halma.load("first.halma").moves) == 2
    review = cli(*analyse, "--nodes", 1000)
    assert review.status == 0
    assert re.search(r"1\. A +b1-d3", review.out)


def test_the_tutorials_diagram_is_analysed(cli):
    Path("position.txt").write_text(blocks("docs/tutorial.md", "text")[-1], "utf-8")
    *_, analyse = commands("".join(blocks("docs/tutorial.md", "sh")))
    found = cli(*analyse, "--nodes", 1000)
    assert "chinese-checkers, move 1: B to move" in found.out
    assert "best move" in found.out


def test_the_first_bot_plays_its_match_without_a_forfeit(cli):
    Path("my_bot.py").write_text(blocks("docs/matches.md", "python")[0], "utf-8")
    (match,) = commands(blocks("docs/matches.md", "sh")[0])
    report = cli(*match, "--games", 2, "--workers", 1)
    wins, draws, losses, forfeits = map(int, re.search(r"choose +(\d+) +(\d+) +(\d+) +(\d+)", report.out).groups())
    assert (wins + draws + losses, forfeits) == (2, 0)
