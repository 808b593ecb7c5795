"""Game and Move are classes of the core, and have to behave as Python classes do."""

import abc
import copy
import gc
import inspect
import pickle
import random
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock

import pytest

import halma
import public_api
from halma import Game, Move
from halma.errors import HalmaError, MoveError, StateError


def by_squares(move):
    return [(int(square[1:]), square[0]) for square in (move.start, move.end) if square]


@pytest.mark.parametrize("variant", halma.variants())
def test_moves_are_listed_as_they_sort_and_come_back_as_they_went(variant):
    game, chance, played = Game(variant), random.Random(1), []
    for _ in range(150):
        moves = game.legal_moves()
        assert moves == sorted(set(moves), key=by_squares) == sorted(chance.sample(moves, len(moves)))
        assert len(moves) == game.perft(1) or game.outcome()
        if played and (not moves or chance.random() < 0.2):
            assert game.pop() == played.pop()
        else:
            played.append(chance.choice(moves))
            assert game.push(played[-1]) is None
        assert game.moves == tuple(played)


def test_moves_compare_by_their_names_alone():
    small, large, made = Game("halma-8x8").parse_move("b2-d2"), Game("halma-10x10"), Move("B2", " d2 ")
    assert small == made
    assert len({small, made, large.parse_move("a5-a6"), Move("a5", "a6")}) == 2
    assert Move(None, None) < Move("b1", "a2") < Move("a2", "a1") <= Move("a2", "a1") < Move("a10", "a1")
    assert small != "b2-d2"
    with pytest.raises(TypeError):
        assert small < "b2-d2"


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


@pytest.mark.parametrize("kind", [Game, Move])
def test_every_member_has_a_docstring(kind):
    assert [name for name, member in public_api.members(kind).items() if not inspect.getdoc(member)] == []


@pytest.mark.parametrize(("name", "signature"), [("pop", "()"), ("push", "(move)"), ("key", "(canonical=False)")])
def test_methods_look_like_methods(name, signature):
    method = getattr(Game, name)
    assert (method.__name__, str(inspect.signature(getattr(Game(), name)))) == (name, signature)
    assert inspect.isroutine(method)
    assert pickle.loads(pickle.dumps(method)) is method
    assert pickle.loads(pickle.dumps(getattr(Game(), name))).__self__ == Game()


def test_each_parameter_can_be_given_by_its_name():
    values = {"seat": 1, "square": "b2", "move": "b2-d4", "text": "b2-d4", "canonical": True}
    for name, member in public_api.members(Game).items():
        if inspect.ismethoddescriptor(member) and (
            given := {p.name: values[p.name] for p in public_api.parameters(member)}
        ):
            assert getattr(Game(), name)(**given) == getattr(Game(), name)(*given.values())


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


class Named(Game, abc.ABC):
    def __init__(self, name):
        super().__init__("halma-8x8")
        self.name = name


@pytest.mark.parametrize("protocol", range(6))
def test_a_subclass_is_kept_by_copies_and_pickles(protocol):
    game = Named("first")
    game.push("b1-d3")
    for twin in (
        game.copy(),
        copy.deepcopy(game),
        game.mirrored().mirrored(),
        pickle.loads(pickle.dumps(game, protocol)),
    ):
        assert (type(twin), twin) == (Named, game)


def test_pickles_of_protocol_0_that_call_object_new_open():
    made = "ccopy_reg\n_reconstructor\n(chalma.{}\nc__builtin__\nobject\nNtR(dVformat\nI1\ns{}b."
    move = made.format("move\nMove", "Vstart\nVb2\nsVend\nVd4\ns")
    game = made.format("game\nGame", "Vvariant\nVhalma\nsVfen\nNsVmoves\nVb2-d4\ns")
    assert pickle.loads(game.encode()).moves == (pickle.loads(move.encode()),) == (Move("b2", "d4"),)


def test_a_search_does_not_rely_on_a_subclass_to_copy():
    class Unique(Game):
        def copy(self):
            raise NotImplementedError

    assert halma.Engine(hash_mb=1).search(Unique(), depth=1).move in Game().legal_moves()


def test_a_game_that_holds_its_own_record_is_collected():
    game = Named("circular")
    game.record, alive = halma.Record(game), weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None


def test_a_game_can_be_set_up_anew_even_by_its_own_argument():
    game = Game("chinese-checkers-6p")

    class Meddling:
        def __index__(self):
            game.__init__("halma-8x8")
            return 1

    assert game.pieces(Meddling()) == Game("halma-8x8").pieces(1)
    assert game == Game("halma-8x8")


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
        (lambda game: game.push("b2-d4", move="b2-d4"), TypeError),
        (lambda game: game.push(text="b2-d4"), TypeError),
        (lambda game: game.pop(1), TypeError),
        (lambda game: game.legal_moves(sort=False), TypeError),
        (lambda game: Game.legal_moves(), TypeError),
        (lambda game: Game.legal_moves(7), TypeError),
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
    before = sys.getrefcount(move), sys.getrefcount(game), sys.getrefcount(game.rules), sys.getrefcount(move.start)
    for _ in range(100):
        game.push(game.legal_moves()[0])
        game.pop()
        game.copy().path(move), game.pieces(0), game.moves
        with suppress(StateError):
            game.pop()
    assert (
        sys.getrefcount(move),
        sys.getrefcount(game),
        sys.getrefcount(game.rules),
        sys.getrefcount(move.start),
    ) == before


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
