import io
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from halma.cli import run

# A shell starts background jobs with Ctrl-C ignored, which the tests and their child processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    """Keeps tests away from the user's own solved tables and saved games."""
    monkeypatch.setenv("HALMA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HALMA_GAMES", str(tmp_path / "games"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `halma ARGUMENTS` in this process, with `typed` as its standard input."""

    def invoke(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return invoke


@pytest.fixture
def published():
    """Other people's games and positions, which are not ours to distribute."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "published"
    if not folder.is_dir():
        pytest.skip("the published games and positions are not beside this checkout")
    return folder
