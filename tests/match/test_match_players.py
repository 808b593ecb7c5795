import json
import pickle
import subprocess
import sys
import threading

import pytest

import halma
from halma.match import Player

SHORT = "halma,size=5,pieces=3,win=all,max_moves=4"


@pytest.fixture
def program(match_data, tmp_path):
    return lambda manner: f'ugi:"{sys.executable}" "{match_data / "program.py"}" {manner} "{tmp_path / "log"}"'


def assert_forfeits_only_as_seat_a(result, kind, detail):
    first, second = result.games
    assert (first.forfeit.seat, first.forfeit.kind, first.winners) == (0, kind, (1,))
    assert detail in first.forfeit.detail
    assert first.forfeit.detail.isprintable()
    assert second.forfeit is None
    assert second.moves
    assert [player.forfeits for player in result.players] == [1, 0]


@pytest.mark.parametrize(
    ("name", "kind", "detail"),
    [
        ("raises", "crash", r"KeyError: '\x1b[2J' (bots.py, line"),
        ("exits", "crash", "SystemExit: no more"),
        ("dies", "crash", "status 7"),
        ("kills_itself", "crash", "its process"),
        ("spins", "timeout", "no answer within 1 s"),
        ("forgets", "illegal move", "None"),
        ("cheats", "illegal move", "a1-e5"),
    ],
)
def test_a_bad_bot_forfeits_one_game(play, bot, tmp_path, name, kind, detail):
    result = play([bot(name), bot("greedy")], timeout=1, out=tmp_path)
    assert_forfeits_only_as_seat_a(result, kind, detail)
    (record,) = halma.read_records(tmp_path / "game-0001.halma")
    assert (record.result.reason, record.result.seat, record.result.winners) == ("forfeit", 0, (1,))
    assert f"Game 1: bots.py:{name} forfeits: {kind}" in str(result)


@pytest.mark.parametrize(
    ("manner", "kind", "detail"),
    [
        ("crashes", "crash", "status 3"),
        ("hangs", "timeout", "no answer"),
        ("babbles", "timeout", "no answer"),
        ("cheats", "illegal move", "a1-e5"),
    ],
)
def test_a_bad_program_forfeits_one_game(play, bot, program, manner, kind, detail):
    assert_forfeits_only_as_seat_a(play([program(manner), bot("greedy")], SHORT, timeout=1), kind, detail)


def test_a_program_that_dies_on_starting_forfeits_every_game(play, bot, program):
    result = play([bot("greedy"), program("stillborn")])
    assert (result.wins, result.players[1].forfeits) == (2, 2)


def test_what_a_program_is_told(play, bot, program, tmp_path):
    result = play([f"{program('polite')},Skill Level=3,time=0.25,depth=4", bot("greedy")], SHORT, games=1, nodes=9)
    (game,) = result.games
    position = f"position fen {halma.Game(SHORT).fen()} moves {' '.join(game.opening)}"
    assert (tmp_path / "log").read_text().splitlines() == [
        "ugi",
        f"setoption name Variant value {halma.Rules(SHORT)}",
        "setoption name Skill Level value 3",
        "isready",
        "uginewgame",
        "isready",
        position,
        "go depth 4 movetime 250",
        f"{position} {game.moves[0]} {game.moves[1]}",
        "go depth 4 movetime 250",
    ]


def test_our_engine_plays_alike_as_an_object_as_text_and_over_ugi(play, bot):
    forms = [halma.Engine(hash_mb=1), "engine, hash_mb=1", f'ugi:"{sys.executable}" -m halma ugi,Hash=1']
    results = [play([form, bot("greedy")], "halma-8x8,win=filled", nodes=3000) for form in forms]
    assert [result.players[0].name for result in results[:2]] == ["engine,hash_mb=1"] * 2
    assert len({tuple(game.moves for game in result.games) for result in results}) == 1
    assert all(game.reason == "goal" for game in results[0].games)


def test_a_bot_may_print_read_and_spoil_its_game(bot):
    command = [sys.executable, "-m", "halma", "match", bot("messy"), bot("greedy"), "--json", "--workers=1"]
    ran = subprocess.run([*command, "--games=2", f"--variant={SHORT}"], capture_output=True, check=True)
    assert json.loads(ran.stdout)["endings"] == {"move_limit": 2}
    assert b"bestmove a1-a1" in ran.stderr


def test_a_script_needs_no_main_guard_and_may_use_lambdas(tmp_path):
    (tmp_path / "helper.py").write_text("def last(game, seconds): return game.legal_moves()[-1]")
    (tmp_path / "script.py").write_text(
        "import halma, helper\n"
        "print('once')\n"
        "def pick(moves): return moves[0]\n"
        f"result = halma.play_match([lambda game, _: pick(game.legal_moves()), helper.last], {SHORT!r}, 2)\n"
        "print(result.draws, [player.name for player in result.players])\n"
    )
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("once\n2 ['<lambda>', 'last']\n", "")


def test_each_player_has_its_own_time_and_the_time_used_is_reported(play, bot):
    def punctual(game, seconds):
        assert seconds == 0.5
        return game.legal_moves()[0]

    result = play([Player(bot("slow"), time=0.03, name="Zoë"), punctual], SHORT, time=0.5)
    slow, quick = result.players
    assert (slow.name, quick.name, quick.forfeits) == ("Zoë", "punctual", 0)
    assert slow.time.moves == quick.time.moves == 4
    assert slow.time.longest >= slow.time.per_move >= 0.03


def test_chance_in_bots_and_weak_levels_follows_the_seed_and_not_the_worker(play, bot):
    players, variant = ["engine,level=1,hash_mb=1,nodes=200", bot("anything")], "halma-8x8,max_moves=8"
    alone = play(players, variant, 4, opening_moves=0)
    shared = halma.play_match(players, variant, 4, opening_moves=0, workers=2)
    other = play(players, variant, 4, opening_moves=0, seed=1)
    assert [game.moves for game in alone.games] == [game.moves for game in shared.games]
    assert len({game.moves for game in alone.games + other.games}) == 8


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("engin", "'engin' is not a player"),
        ("engine,levl=3", "no setting 'levl'"),
        ("engine,level=11", "level has to be from 1 to 10"),
        ("engine,time=fast", "time has to be a number of seconds"),
        ("engine,time=1,TIME=2", "time is given twice"),
        ("engine,time=2,timeout=1", "no longer than"),
        ("engine,name=a\tb", "one line"),
        ("ugi:", "followed by a command"),
        ("ugi:./no-such-program", "cannot start ./no-such-program"),
        ("ugi:./program,Hash=1\nquit", "one line"),
        ("missing.py:bot", "cannot load missing.py:bot: FileNotFoundError"),
        ("math:pi", "pi is not a function"),
        ("bot.py:bot,depth=2", "takes a time, but no 'depth'"),
        (threading.Lock().acquire, "cannot be sent"),
        (3, "a player has to be an Engine, a function or text"),
    ],
)
def test_a_player_that_cannot_play_at_all_is_an_error(play, player, message):
    with pytest.raises(halma.ArgumentError, match=message):
        play([player, "engine,hash_mb=1"])


def test_players_and_results_pickle(play, bot):
    player = Player(bot("cheats"), time=0.5)
    result = play([player, bot("greedy")], sprt=(0, 10))
    assert pickle.loads(pickle.dumps((player, result))) == (player, result)


def test_an_option_that_does_not_take_gets_a_warning(play, bot, capsys):
    play([f'ugi:"{sys.executable}" -m halma ugi,hash=1,Levle=3,Threads=0', bot("greedy")], SHORT, games=1, nodes=9)
    warnings = capsys.readouterr().err
    assert "lists no option Levle" in warnings
    assert "Threads takes a whole number from 1" in warnings
    assert "no option hash" not in warnings


def test_the_engine_takes_a_table_by_its_path(play):
    table = halma.solve("winther-4x4-6")
    players = [f"engine,hash_mb=1,table={table.path}", "engine,hash_mb=1"]
    (game,) = play(players, table.rules, games=1, nodes=1, opening_moves=0, seed=-1).games
    assert game.winners == (0,)
    assert len(game.moves) <= 25
