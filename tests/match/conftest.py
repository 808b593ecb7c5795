import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import halma


@pytest.fixture
def match_data():
    return Path(__file__).resolve().parents[1] / "data" / "match"


@pytest.fixture
def bot(match_data):
    """The text for one of the bots in tests/data/match/bots.py."""
    return lambda name: f"{match_data / 'bots.py'}:{name}"


@pytest.fixture
def play():
    """A short match on a small board, refereed by a thread, which starts sooner than a process."""
    with ThreadPoolExecutor(1) as thread:

        def run(players, variant="halma,size=5,pieces=3,max_moves=20", games=2, **settings):
            return halma.play_match(players, variant, games, executor=thread, **settings)

        yield run


@pytest.fixture
def eventually():
    """Waits for a function to return something true, and returns that."""

    def wait(condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return value

    return wait
