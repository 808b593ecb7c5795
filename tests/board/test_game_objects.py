"""Printing, copying, pickling, argument checks, threads and Ctrl-C."""

import _thread
import contextlib
import copy
import pickle
import random
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import halma
from halma import Engine, Game, Move, Outcome, Reason, Rules

CYCLE = ["a4-a5", "h5-h4", "a5-a4", "h4-h5"]
COPIERS = [
    copy.copy,
    copy.deepcopy,
    *(lambda it, protocol=protocol: pickle.loads(pickle.dumps(it, protocol)) for protocol in range(6)),
]


def game_near_repetition():
    game = Game("halma-8x8,vacate=30", "4BBBB/5BBB/6BB/7B/A7/AA6/AAA5/AAAA4 A 7")
    for move in CYCLE + CYCLE[:3]:
        game.push(move)
    return game


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_keeps_rules_and_history_and_is_independent(copier):
    game = game_near_repetition()
    twin = copier(game)
    assert twin == game
    assert (str(twin.rules), twin.moves, twin.fen()) == ("halma-8x8,vacate=30", game.moves, game.fen())
    twin.push(CYCLE[3])
    assert twin.outcome().reason == Reason.REPETITION
    assert game.outcome() is None
    assert twin != game
    while twin.moves:
        twin.pop()
    assert twin.fen().endswith(" A 7")


@pytest.mark.parametrize("copier", COPIERS)
def test_values_copy(copier):
    found = Engine(hash_mb=1).search(Game(), depth=2, lines=2)
    for value in (Rules("chinese-checkers-3p,first=C"), Move("a1", "p16"), Move(None, None), found, found.score):
        assert copier(value) == value
        assert hash(copier(value)) == hash(value)
    assert copier(Outcome((), (1, 1), Reason.MOVE_LIMIT)).reason is Reason.MOVE_LIMIT


def test_pickles_of_format_1_open():
    game, rules, move, outcome, engine, found = pickle.loads(
        (Path(__file__).parents[1] / "data/core-v1.pickle").read_bytes()
    )
    assert game == game_near_repetition()
    assert (rules, move, outcome) == (Rules("csci561"), Move("b2", "d4"), Outcome((1,), (2, 1), Reason.VACATE))
    assert repr(engine) == repr(Engine(2, 3, level=4, seed=5))
    assert (found.move, found.depth, found.lines[0].score) == (Move("c2", "d2"), 1, halma.Score(0.5, 1))


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (None, "no format version"),
        ({"format": 2}, "newer release"),
        ({"format": 1, "variant": "halma"}, "lacks fen"),
        ({"format": 1, "variant": "halma", "fen": None, "moves": "a1-a2"}, "illegal move a1-a2"),
    ],
)
def test_a_damaged_pickle_names_the_cause(state, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        Game.__new__(Game).__setstate__(state)


def test_reprs_make_the_same_value():
    game = Game("chinese-checkers-3p")
    for value in (game, game.rules, game.legal_moves()[0], Outcome((0, 2), (1, 2, 1, 2), Reason.GOAL)):
        assert eval(repr(value), vars(halma)) == value


def test_the_star_prints_as_a_star():
    lines = str(Game("chinese-checkers")).splitlines()
    assert lines[0] == "17             B"
    assert lines[4] == "13 . . . . . . . . . . . . ."
    assert lines[-3:] == [" 2            A A", " 1             A", "A to move (move 1)"]


def test_outcomes_print():
    assert str(Outcome((1, 3), (2, 1, 2, 1), Reason.VACATE)) == "B and D win (vacate)"
    assert str(Outcome((), (1, 1), Reason.MOVE_LIMIT)) == "draw (move limit)"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.perft(-1), "depth has to be from 0 to 64, not -1"),
        (lambda game: game.perft(10**5000), "depth has to be from 0 to 64"),
        (lambda game: game.perft(2.0), "depth has to be a whole number"),
        (lambda game: game.divide(0), "depth has to be from 1 to 64"),
        (lambda game: game.perft(1, threads=0), "threads has to be from 1 to 256"),
        (lambda game: game.divide(1, threads=10**9), "threads has to be from 1 to 256"),
        (lambda game: game.push(None), "a Move or its text"),
        (lambda game: game.push(b"a4-a5"), "a Move or its text"),
        (lambda game: game.push("\udc80"), "cannot read the move"),
        (lambda game: game.push(Move("p16", "o15")), "no square p16"),
        (lambda game: game.pieces(2), "seat has to be from 0 to 1"),
        (lambda game: game.rules.home(-1), "seat has to be from 0 to 1"),
        (lambda game: game.piece_at("i1"), "no square i1"),
        (lambda game: game.piece_at(3), "square has to be a string"),
        (lambda game: Game(None), "variant has to be a string"),
        (lambda game: Game("halma", 5), "fen has to be a string"),
        (lambda game: Move("a1", "a1"), "cannot end on its start"),
        (lambda game: Move("a1", "z9"), "not the name of a square"),
    ],
)
def test_bad_arguments_name_the_cause_and_change_nothing(call, cause):
    game = game_near_repetition()
    with pytest.raises(halma.HalmaError, match=cause):
        call(game)
    assert game == game_near_repetition()


@pytest.mark.parametrize(
    "endless",
    [
        lambda game, engine: game.perft(30),
        lambda game, engine: game.divide(30, threads=2),
        lambda game, engine: engine.search(game, time=1e6),
    ],
)
def test_ctrl_c_ends_a_long_call_and_leaves_the_objects_usable(endless):
    game, engine = Game(), Engine(threads=2, hash_mb=1)
    threading.Timer(0.1, _thread.interrupt_main).start()  # which also shows that the call has released the GIL
    with pytest.raises(KeyboardInterrupt):
        endless(game, engine)
    assert game.perft(2) == 1600
    assert engine.search(game, depth=2).depth == 2


def test_threads_that_share_a_game_take_turns():
    game = Game("halma-8x8")

    def meddle():
        for _ in range(300):
            with contextlib.suppress(halma.HalmaError, IndexError):
                game.push(game.legal_moves()[0])
                game.perft(3)
                game.pop()

    threads = [threading.Thread(target=meddle) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert pickle.loads(pickle.dumps(game)).fen() == game.fen()


def test_import_loads_no_heavy_library():
    program = "import halma, sys; print(*sorted({name.split('.')[0] for name in sys.modules}))"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "halma" in loaded
    assert not {"numpy", "typer", "rich", "highspy", "fastapi", "pettingzoo", "loky"} & set(loaded)


def test_every_public_name_exists():
    assert all(getattr(halma, name) for name in halma.__all__)
    with pytest.raises(AttributeError, match="no attribute 'Gaem'"):
        halma.Gaem  # noqa: B018


def test_a_repetition_is_counted_across_a_long_game():
    game, chance = halma.Game("halma,max_moves=5000"), random.Random(0)
    while len(game.moves) < 1020:
        game.push(chance.choice(game.legal_moves()))
    out = []
    for _ in range(2):
        out.append(game.legal_moves()[0])
        game.push(out[-1])
    back = [halma.Move(move.end, move.start) for move in out]
    for move in (*back, *out, *back):  # past 1,024 plies, where the table of positions grows
        assert game.outcome() is None
        game.push(move)
    assert game.outcome().reason == halma.Reason.REPETITION


def test_copies_that_share_their_past_go_their_own_ways():
    chance, games = random.Random(3), [(Game("halma,size=5,pieces=3,max_moves=5000"), [])]
    for _ in range(1500):
        game, fens = chance.choice(games)
        if chance.random() < 0.05:
            games = [*games[-5:], (game.copy(), fens.copy())]
        for _ in range(min(len(fens), chance.choice([0, 0, 1, 2, 17]))):
            game.pop()
            assert game.fen() == fens.pop()
        for _ in range(chance.randrange(10)):
            if not game.outcome():
                fens.append(game.fen())
                game.push(chance.choice(game.legal_moves()))
        stood = sum(fen.split()[:2] == game.fen().split()[:2] for fen in fens)
        assert (stood == 2) == (game.outcome() is not None and game.outcome().reason == Reason.REPETITION)
        assert game.first_fen() == [*fens, game.fen()][0]
    assert max(len(fens) for _, fens in games) > 128
