"""legal_moves, push and pop run in the core, and have to behave as the Python methods that they stand in for."""

import inspect
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock

import pytest

import halma
from halma import Game, Move
from halma.errors import HalmaError, MoveError, StateError

NAMES = ["legal_moves", "push", "pop"]


def by_squares(move):
    return [(int(square[1:]), square[0]) for square in (move.start, move.end) if square]


@pytest.mark.parametrize("variant", halma.variants())
def test_they_agree_with_the_methods(variant):
    quick, plain, chance = Game(variant), Game(variant), random.Random(1)
    for _ in range(150):
        moves = quick.legal_moves()
        assert moves == Game.legal_moves.__wrapped__(plain) == sorted(set(moves), key=by_squares)
        assert len(moves) == quick.perft(1) or quick.outcome()
        if quick.moves and (not moves or chance.random() < 0.2):
            assert quick.pop() == Game.pop.__wrapped__(plain)
        else:
            move = chance.choice(moves)
            assert quick.push(move) is Game.push.__wrapped__(plain, move) is None
        assert quick == plain


@pytest.mark.parametrize("variant", ["winther-5x5-6", "halma,size=5,pieces=4", "halma,size=5,pieces=4,directions=4"])
def test_push_takes_exactly_the_legal_moves(variant):
    game, chance = Game(variant), random.Random(2)
    squares = game.rules.squares
    every_move = [Move(None, None), *(Move(start, end) for start in squares for end in squares if start != end)]
    for _ in range(8):
        taken = []
        for move in every_move:
            with suppress(MoveError):
                game.push(move)
                taken.append(game.pop())
        assert taken == game.legal_moves()
        game.push(chance.choice(taken))


@pytest.mark.parametrize("name", NAMES)
def test_they_look_like_methods(name):
    method = getattr(Game, name)
    assert (method.__name__, method.__doc__) == (name, method.__wrapped__.__doc__)
    assert inspect.isroutine(method)
    assert inspect.signature(method) == inspect.signature(method.__wrapped__)
    assert pickle.loads(pickle.dumps(method)) is method
    assert pickle.loads(pickle.dumps(getattr(Game(), name))).__self__ == Game()


def test_a_mock_has_their_signatures():
    game = mock.create_autospec(Game, instance=True)
    game.push("b2-d4")
    game.push.assert_called_once_with("b2-d4")


def test_subclasses_and_keywords():
    class Marked(Move):
        pass

    class Logged(Game):
        def push(self, move):
            super().push(move=move)
            self.last = move

    game = Logged()
    game.push(Marked("b2", "d4"))
    assert game.last == game.pop() == Move("b2", "d4")
    Game.push(game, Marked("b2", "d4"))
    assert game.moves == (Move("b2", "d4"),)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda game: game.pop(), StateError),
        (lambda game: game.push(Move("a1", "a2")), MoveError),
        (lambda game: game.push(Move("a17", "p17")), MoveError),
        (lambda game: game.push(None), HalmaError),
        (lambda game: game.push(game), HalmaError),
        (lambda game: game.push(Move.__new__(Move)), AttributeError),
        (lambda game: game.push(), TypeError),
        (lambda game: game.pop(1), TypeError),
        (lambda game: game.legal_moves(sort=False), TypeError),
        (lambda game: Game.legal_moves(), TypeError),
        (lambda game: Game.legal_moves(7), AttributeError),
        (lambda game: Game.__new__(Game).legal_moves(), AttributeError),
    ],
)
def test_bad_calls_change_nothing(call, error):
    game = Game()
    with pytest.raises(error):
        call(game)
    assert game == Game()


def test_no_reference_leaks():
    game = Game()
    move = game.legal_moves()[0]
    before = sys.getrefcount(move), sys.getrefcount(game), sys.getrefcount(game._core)
    for _ in range(100):
        game.push(game.legal_moves()[0])
        game.pop()
        with suppress(StateError):
            game.pop()
    assert (sys.getrefcount(move), sys.getrefcount(game), sys.getrefcount(game._core)) == before


def test_threads_that_share_a_game_leave_it_legal():
    game = Game("chinese-checkers")

    def wander(seed):
        chance = random.Random(seed)
        for _ in range(5000):
            with suppress(HalmaError):
                moves = game.legal_moves()
                game.push(chance.choice(moves)) if moves and chance.random() < 0.5 else game.pop()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(wander, range(4)))
    assert pickle.loads(pickle.dumps(game)).fen() == game.fen()
