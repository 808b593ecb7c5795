import contextlib
import functools
import json
import os
import random
import shutil
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

import halma
from halma.match import _openings

VARIANT = "halma,size=5,pieces=3,max_moves=20"
OPENINGS_OF_GAMES_6_AND_8 = [
    "a1-b2 e5-e3 b1-c2 e3-d2",
    "a2-b2 e4-d4 a1-c1 d4-c3",
]  # as the release that wrote the folder draws them
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")


def story(result):
    return [(game.number, game.seating, game.opening, game.moves, game.winners) for game in result.games]


@pytest.fixture
def stored(match_data, tmp_path, monkeypatch, play):
    """A copy of a match in format 1, which every release has to resume. It has games 1, 2, 3 and 5."""
    monkeypatch.chdir(match_data)
    state = tmp_path / "match.jsonl"
    shutil.copy(match_data / "format-1.jsonl", state)

    def resume(players=("bots.py:greedy", "bots.py:cheats"), **settings):
        return play(players, **{"games": 5, "seed": 7, "out": tmp_path} | settings)

    return state, resume


def test_an_old_folder_goes_on_under_its_own_rules_and_openings(stored):
    state, resume = stored
    resumed = resume(games=8)
    assert resumed.resumed == 4
    assert (resumed.variant, resumed.adds_filled) == (VARIANT, False)
    assert [" ".join(game.opening) for game in resumed.games[5::2]] == OPENINGS_OF_GAMES_6_AND_8
    assert sorted(path.name for path in state.parent.glob("*.halma")) == [f"game-000{n}.halma" for n in (4, 6, 7, 8)]
    assert resume(games=8).games == resumed.games
    assert resume(games=2).games == resumed.games[:2]


def test_a_round_keeps_its_opening_even_if_the_engine_has_changed(play, bot, tmp_path, monkeypatch):
    players = [bot("greedy")] * 2
    unbroken = play(players, games=6)
    play(players, games=3, out=tmp_path)
    assert story(play(players, games=6, out=tmp_path)) == story(unbroken)
    play(players, games=7, out=tmp_path)
    monkeypatch.setattr(_openings, "_imbalance", lambda engine, game: game.key() % 100)
    *_, seventh, eighth = play(players, games=8, out=tmp_path).games
    assert seventh.opening == eighth.opening != play(players, games=8).games[-1].opening
    with pytest.raises(halma.FileError, match="win=filled"):
        play(players, f"{VARIANT},win=all", out=tmp_path)


def nth_move(game, seconds, nth=0, **ignored):
    return game.legal_moves()[nth]


class Stateful:
    def __init__(self, nth):
        self.nth, self.chance, self.words, self.itself = nth, random.Random(), {"step", "hop"}, self

    def __call__(self, game, seconds):
        return game.legal_moves()[self.nth]


@pytest.mark.parametrize(
    "make",
    [
        lambda nth: functools.partial(nth_move, nth=nth),
        lambda nth: functools.partial(nth_move, weights=np.full(3, nth), engine=halma.Engine(hash_mb=1)),
        lambda nth: lambda game, seconds: game.legal_moves()[nth],
        Stateful,
        lambda nth: Stateful(nth).__call__,
    ],
)
def test_a_bot_with_other_arguments_does_not_resume(play, bot, tmp_path, make):
    play([make(0), bot("greedy")], games=1, out=tmp_path)
    assert play([make(0), bot("greedy")], games=1, out=tmp_path).resumed == 1
    with pytest.raises(halma.FileError, match="other arguments"):
        play([make(-1), bot("greedy")], out=tmp_path)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: (text + '{"number": 4, "seat').encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: (text + text.splitlines()[-1]).encode(),
    ],
)
def test_a_state_that_was_cut_short_or_saved_again_loses_nothing(stored, resave):
    state, resume = stored
    state.write_bytes(resave(state.read_text()))
    assert resume().resumed == 4
    assert [json.loads(line).get("number") for line in state.read_text().splitlines()] == [None, 1, 2, 3, 5, 4]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": 8}, "seed 7 and not 8"),
        ({"time": 0.2}, "limits"),
        ({"variant": "halma"}, "variant"),
        ({"players": ["bots.py:cheats", "bots.py:greedy"]}, "players"),
    ],
)
def test_another_match_is_not_mixed_in(stored, settings, message):
    state, resume = stored
    before = state.read_bytes()
    with pytest.raises(halma.FileError, match=message):
        resume(**settings)
    assert state.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "newer release"),
        ('"halma match"', '"shopping"', "not the state of a match"),
        ('{"number": 2', '{"numb', "line 3 of .* is damaged"),
        ('"number": 2', '"number": 1', "line 3 of .* is damaged"),
        ('"goal"', '"gaol"', "line 2 of .* is damaged"),
        ("[0, 0.0, 0.0]", "[0, NaN, 0.0]", "line 3 of .* is damaged"),
        ('"winners": [0]', '"winners": [9]', "is damaged"),
    ],
)
def test_a_damaged_state_is_left_alone(stored, old, new, message):
    state, resume = stored
    state.write_text(damaged := state.read_text().replace(old, new))
    with pytest.raises(halma.FileError, match=message):
        resume()
    assert state.read_text() == damaged


def test_games_without_a_state_are_not_overwritten(play, bot, tmp_path):
    (tmp_path / "game-0001.halma").write_text("mine")
    with pytest.raises(halma.FileError, match="would be overwritten"):
        play([bot("greedy")] * 2, out=tmp_path)


@pytest.fixture
def launch(bot, tmp_path):
    """Starts `halma match` in a process group of its own. One bot waits while the file "hold" exists."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "halma", "match", bot("held_slow"), bot("greedy"), f"--variant={VARIANT}"]
        process = subprocess.Popen(
            [*command, "--time=0.005", "--workers=1", "--json", f"--out={tmp_path / 'out'}", *arguments],
            env={**os.environ, "HOLD": str(tmp_path / "hold")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_a_stopped_match_leaves_no_process_and_resumes(launch, eventually, play, bot, tmp_path, how):
    match = launch("--games=1000")
    eventually((tmp_path / "out" / "game-0003.halma").exists)
    (tmp_path / "hold").touch()
    eventually(lambda: list(tmp_path.glob("held-*")))
    family = psutil.Process(match.pid).children(recursive=True)
    match.kill() if how == "kill" else os.killpg(match.pid, signal.SIGINT)
    eventually(lambda: all(map(is_gone, family)))
    printed = match.communicate()
    if how == "ctrl-c":
        assert (match.returncode, printed) == (130, (b"", b""))

    (tmp_path / "hold").unlink()
    games = len(list((tmp_path / "out").glob("*.halma"))) + 2
    result = json.loads(launch(f"--games={games}").communicate()[0])
    assert (result["games"], result["forfeits"]) == (games, [])
    assert 2 <= result["resumed"] < games
    for game in play([bot("greedy")] * 2, games=games).games:
        saved = halma.load(tmp_path / "out" / f"game-{game.number:04}.halma")
        assert tuple(map(str, saved.moves)) == game.opening + game.moves


@posix_only
def test_a_suspended_match_blames_no_player(launch, eventually, tmp_path):
    (tmp_path / "hold").touch()
    match = launch("--games=1", "--timeout=1.5")
    eventually(lambda: list(tmp_path.glob("held-*")))
    os.killpg(match.pid, signal.SIGSTOP)
    with pytest.raises(subprocess.TimeoutExpired):
        match.wait(2)
    (tmp_path / "hold").unlink()
    os.killpg(match.pid, signal.SIGCONT)
    result = json.loads(match.communicate()[0])
    assert result["forfeits"] == []
    assert result["players"][0]["time"]["longest"] < 1.5


def test_a_running_match_keeps_others_out_of_its_folder(play, bot, tmp_path):
    players = [bot("greedy"), bot("greedy")]

    def intrude(so_far):
        with pytest.raises(halma.FileError, match="a match is running in"):
            halma.play_match(players, VARIANT, 4, out=tmp_path, workers=1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as kept_traceback:
        play(players, out=tmp_path, on_progress=intrude)
    assert play(players, out=tmp_path).resumed == 1, kept_traceback
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-0001.halma", "game-0002.halma", "match.jsonl"]


@pytest.mark.parametrize("out", ["", "a\0b"])
def test_a_folder_has_to_have_a_name(play, bot, out):
    with pytest.raises(halma.ArgumentError, match="is not the name"):
        play([bot("greedy")] * 2, out=out)
