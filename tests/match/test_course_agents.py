import sys
from pathlib import Path

import pytest

import halma
from halma.match._child import PlayerFault
from halma.match._course import read_output
from halma.records import csci561_output

SHORT = "csci561,max_moves=3"
AGENT = """
import os, sys, time, halma
from halma.records import csci561_output
manner, log = sys.argv[1:]
mode, colour, seconds = open("input.txt").read().split()[:3]
print(mode, colour, seconds, ",".join(sorted(os.listdir())), os.getcwd(), file=open(log, "a"))
print("thinking\\n" * 5000, sys.stdin.read())
if manner == "hangs":
    time.sleep(60)
if manner == "tires" and os.path.exists("playdata.txt"):
    sys.exit(3)
open("playdata.txt", "w").close()
game = halma.load("input.txt")
open("output.txt", "w", newline="\\r\\n").write(csci561_output(game, game.legal_moves()[0]))
"""


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("agent.py").write_text(AGENT)
    Path("log").touch()
    return lambda manner: f'csci561:"{sys.executable}" agent.py {manner} log'


def log():
    return [line.split(maxsplit=4) for line in Path("log").read_text().splitlines()]


def test_an_agent_plays_each_game_in_a_new_folder_on_one_clock(play, agent, bot):
    result = play([agent("polite"), bot("greedy")], SHORT, opening_moves=1, clock=halma.Clock(300))
    assert [game.reason for game in result.games] == ["move_limit"] * 2
    modes, colours, seconds, files, folders = zip(*log(), strict=True)
    assert (set(modes), colours) == ({"GAME"}, ("BLACK", "BLACK", "WHITE", "WHITE"))
    assert float(seconds[1]) < float(seconds[0]) == float(seconds[2]) == 300
    assert files == ("input.txt", "input.txt,playdata.txt") * 2
    assert not any(Path(folder).exists() for folder in folders)


@pytest.mark.parametrize(
    ("manner", "cause"), [("tires", "no output.txt, and its process ended with status 3"), ("hangs", "out of time")]
)
def test_an_agent_forfeits(play, agent, bot, manner, cause):
    clock = ",clock=0.2" if manner == "hangs" else ""
    result = play([agent(manner) + clock, bot("greedy")], SHORT, games=1, opening_moves=0)
    assert result.losses == 1
    assert cause in str(result.games[0].forfeit)


def test_agents_that_cannot_play_are_refused(play, agent):
    for player, variant, cause in [
        (agent("polite"), "halma-8x8", "16×16"),
        (agent("polite") + ",depth=2", SHORT, "no 'depth'"),
        ("csci561:./missing", SHORT, "cannot start ./missing"),
        ("csci561:", SHORT, "followed by a command"),
    ]:
        with pytest.raises(halma.ArgumentError, match=cause):
            play([player, "engine,hash_mb=1"], variant)


def test_every_move_reads_back_from_its_output():
    game = halma.Game("halma")
    for _ in range(12):
        moves = game.legal_moves()
        assert [game.parse_move(read_output(game, csci561_output(game, move))) for move in moves] == moves
        game.push(max(moves, key=lambda move: len(game.path(move))))


@pytest.mark.parametrize(
    "text", ["", "b2-d4", "E 1,1 3,3", "J 4,0 5,0", "J 1,1 3,3\nJ 4,4 6,6", "E 15,15 16,15", "E 4,0 5,0\nE 5,0 6,0"]
)
def test_output_that_is_no_move(text):
    game = halma.Game("csci561")
    with pytest.raises((PlayerFault, halma.MoveError)):
        game.push(read_output(game, text))
