import json
import shlex
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halma
from halma import Clock
from halma.match import Player

SECONDS = st.integers(0, 10**9).map(lambda thousandths: thousandths / 1000)
SHORT = "halma,size=5,pieces=3,max_moves=4"


@settings(derandomize=True, deadline=None, database=None)
@given(SECONDS, SECONDS, st.none() | st.integers(1, 1000))
def test_a_clock_reads_back_from_its_text(left, increment, moves):
    clock = Clock(left, increment, moves)
    assert Clock.parse(str(clock)) == clock


@pytest.mark.parametrize("text", ["", "5 0", "-5", "1,5", "nan", "0/60", "60+", "9" * 12])
def test_text_that_is_no_clock(text):
    with pytest.raises(halma.ArgumentError):
        Clock.parse(text)


def test_each_period_brings_its_time_and_each_move_its_increment():
    clock = control = Clock(10, 1, moves_to_go=3)
    for moves in range(1, 10):
        clock = clock.after_move(2, control)
        assert (clock.left, clock.moves_to_go) == (10 * (1 + moves // 3) - moves, 3 - moves % 3)
    assert control.after_move(10.5) is None


def test_the_engine_moves_with_nothing_on_its_clock_and_goes_deeper_with_more():
    engine, game = halma.Engine(hash_mb=1), halma.Game()
    hurried = engine.search(game, clock=Clock(0))
    assert game.is_legal(hurried.move)
    assert hurried.depth < engine.search(game, depth=8, clock=Clock(10**6)).depth == 8


def test_whoever_runs_out_loses_and_the_folder_resumes(play, bot, tmp_path):
    players = [bot("spins") + ",clock=0.05+100", "engine,hash_mb=1"]
    result = play(players, games=1, clock=Clock(600), depth=1, out=tmp_path)
    assert (result.games[0].winners, result.games[0].forfeit.kind) == ((1,), "out of time")
    assert "out of time" in str(next(halma.read_records(tmp_path / "game-0001.halma")).result)
    assert play(players, games=1, clock=Clock(600), depth=1, out=tmp_path).games == result.games
    with pytest.raises(halma.FileError, match="another match"):
        play(players, games=1, clock=Clock(601), depth=1, out=tmp_path)


def test_a_bot_gets_its_clock_and_a_share_of_it(play, bot, tmp_path):
    def note(game, seconds, clock=None):
        with (tmp_path / "log").open("a") as log:
            print(json.dumps([seconds, clock.left, clock.moves_to_go]), file=log)
        return game.legal_moves()[0]

    players = [Player(note, clock=Clock(1000, 100, 2)), bot("greedy")]
    play(players, SHORT, games=1, opening_moves=0, clock=Clock(600))
    seen = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [(round(left, -2), moves) for _, left, moves in seen] == [(1000, 2), (1100, 1), (2200, 2), (2300, 1)]
    assert all(0 < seconds < left for seconds, left, _ in seen)


def test_a_program_is_sent_the_clocks(play, bot, match_data, tmp_path):
    command = shlex.join([sys.executable, str(match_data / "program.py"), "polite", str(tmp_path / "log")])
    players = [f"ugi:{command.replace(chr(39), chr(34))}", bot("greedy") + ",clock=500"]
    play(players, SHORT, games=1, opening_moves=0, clock=Clock(1000, 100, 40))
    first, second, *_ = (line.split() for line in (tmp_path / "log").read_text().splitlines() if line[:2] == "go")
    assert " ".join(first) == "go p1time 1000000 p2time 500000 p1inc 100000 p2inc 0 movestogo 40"
    assert (1000000 < int(second[2]) < 1100000, int(second[4]) < 500000, second[-1]) == (True, True, "39")


def test_the_new_game_hook(play, bot, tmp_path):
    class Keeper:
        def new_game(self, game, seat):
            assert not game.moves
            self.seat = seat

        def __call__(self, game, seconds):
            assert game.turn == self.seat
            return game.legal_moves()[0]

    class Fussy(Keeper):
        def new_game(self, game, seat):
            raise RuntimeError("not today")

    assert [game.forfeit for game in play([Keeper(), bot("greedy")], SHORT, timeout=60).games] == [None, None]
    assert "not today" in play([Fussy(), bot("greedy")], SHORT, games=1).games[0].forfeit.detail
