"""What a bot's author works with: indices, arrays, bitboards, mirror images, forward moves and playouts."""

import _thread
import pickle
import random
import threading

import numpy as np
import pytest

import halma
from halma import Engine, Game, Move, Rules, Score

VARIANTS = [*halma.variants(), "halma,size=5x12,camp=5-5", "halma,size=7,pieces=3,directions=6"]


def played(variant, plies=40, seed=1):
    game, chance = Game(variant), random.Random(seed)
    while len(game.moves) < plies and not game.outcome():
        game.push(chance.choice(game.forward_moves()))
    if game.outcome():
        game.pop()
    return game


@pytest.mark.parametrize("variant", VARIANTS)
def test_indices_and_bitboards_agree_with_the_names(variant):
    game = played(variant)
    squares = game.rules.squares
    found = Engine(hash_mb=1).search(game, depth=2)
    for move in (*game.legal_moves(), *game.moves, *found.pv, *game.divide(1), pickle.loads(pickle.dumps(found.move))):
        assert move.is_pass or (squares[move.start_index], squares[move.end_index]) == (move.start, move.end)
    for seat in range(game.rules.players):
        assert game.bitboard(seat) == sum(1 << squares.index(square) for square in game.pieces(seat))
        assert game.pieces(seat) == tuple(square for square in squares if game.piece_at(square) == seat)


def test_a_move_from_two_names_has_no_indices_and_a_pass_goes_nowhere():
    with pytest.raises(halma.StateError, match=r"parse_move\('b2-d4'\)"):
        Move("b2", "d4").start_index  # noqa: B018
    assert (Move(None, None).start_index, Move(None, None).end_index) == (0, 0)


@pytest.mark.parametrize("variant", VARIANTS)
def test_neighbours_centres_and_steps_describe_one_board(variant):
    rules = Rules(variant)
    centres, neighbours, directions = rules.centres, rules.neighbours, rules.options["directions"]
    assert neighbours.shape == (len(rules.squares), directions)
    assert centres.min(axis=0).tolist() == [0, 0]
    for direction in range(directions):
        step = np.exp(2j * np.pi * direction / directions) * (2**0.5 if directions == 8 and direction % 2 else 1)
        spots = centres @ [1, 1j]
        is_there = abs(spots[None, :] - spots[:, None] - step) < 1e-9
        assert neighbours[:, direction].tolist() == np.where(is_there.any(axis=1), is_there.argmax(axis=1), -1).tolist()
    for seat in range(rules.players):
        steps = rules.steps_to_goal(seat)
        nearest = np.where(neighbours < 0, 999, steps[neighbours]).min(axis=1)
        assert steps.tolist() == np.where(np.isin(rules.squares, rules.goal(seat)), 0, nearest + 1).tolist()


def test_what_the_rules_share_cannot_be_changed():
    rules = Rules()
    for array in (rules.centres, rules.neighbours, rules.steps_to_goal(0)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        rules.players = 3


@pytest.mark.parametrize("variant", VARIANTS)
def test_from_array_undoes_to_array(variant):
    game = played(variant)
    cells = game.to_array()
    for square in game.rules.squares:
        x, y = game.rules.xy(square)
        assert cells[y, x] == (-1 if game.piece_at(square) is None else game.piece_at(square))
    assert (cells != -2).sum() == len(game.rules.squares)
    for given in (cells, cells.tolist(), cells.astype(float), np.asfortranarray(cells), cells.clip(-1)):
        assert Game.from_array(variant, given, game.turn, game.move_number).fen() == game.fen()


def with_cell(value, at=(8, 8)):
    cells = Game("chinese-checkers").to_array().astype(type(value))
    cells[at] = value
    return cells


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (with_cell(2), r"cell \[8, 8\] holds 2, but .* a seat from 0 to 1"),
        (with_cell(-2), r"cell \[8, 8\] holds -2"),
        (with_cell(0, (0, 1)), r"cell \[0, 1\] holds 0, but it is off the board"),
        (with_cell(0), "seat A has 11 pieces"),
        (with_cell(255), "a cell holds 255"),
        (with_cell(0.5), "a cell holds 0.5"),
        (with_cell(float("nan")), "a cell holds nan"),
        (with_cell(-1).ravel(), r"shape is \(289,\), but chinese-checkers has \(17, 17\)"),
        ([[0], [0, 1]], "rows differ in length"),
        ([["a"]], "signed numbers"),
        ([range(10**12)], "a row has more than 17 items"),
    ],
)
def test_a_bad_array_names_the_cause(array, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        Game.from_array("chinese-checkers", array)


@pytest.mark.parametrize("variant", ["halma", "halma-8x8", "chinese-checkers"])
def test_a_mirror_image_has_the_same_canonical_key(variant):
    game = played(variant)
    image = game.mirrored()
    assert (image.mirrored(), image.perft(2), len(image.moves)) == (game, game.perft(2), len(game.moves))
    assert image.key() != game.key()
    assert image.key(canonical=True) == game.key(canonical=True) == min(game.key(), image.key())
    if not game.rules.star:
        assert (image.to_array() == game.to_array().T).all()


def test_a_variant_without_a_mirror_image_keeps_its_key():
    game = played("halma-4p")
    assert game.key(canonical=True) == game.key()
    with pytest.raises(halma.VariantError, match="mirror"):
        game.mirrored()


@pytest.mark.parametrize("variant", VARIANTS)
def test_lists_of_some_moves_keep_the_order_of_all(variant):
    game = played(variant)
    legal, forward = game.legal_moves(), game.forward_moves()
    assert [] != forward == [move for move in legal if move in forward]
    by_piece = [move for square in game.rules.squares for move in game.moves_from(square)]
    assert by_piece == [move for move in legal if not move.is_pass]


@pytest.mark.parametrize("variant", VARIANTS)
def test_playouts_share_out_one_win_and_follow_their_seed(variant):
    game = played(variant)
    before, shares = game.copy(), game.playouts(20, seed=1)
    assert (len(shares), sum(shares), game) == (game.rules.players, pytest.approx(1), before)
    assert shares == game.playouts(20, seed=1)


def test_playouts_vary_without_a_seed_and_favour_the_leader():
    assert len({Game("halma-8x8").playouts(50) for _ in range(20)}) > 1
    ahead = Game("halma,size=8,pieces=3", "8/5A2/4AA2/6B1/6BB/8/8/8 B 9")
    assert ahead.playouts(200, seed=1)[0] > 0.9


def test_ctrl_c_ends_playouts():
    threading.Timer(0.1, _thread.interrupt_main).start()  # which also shows that the call has released the GIL
    with pytest.raises(KeyboardInterrupt):
        Game().playouts(10**9)


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers"])
@pytest.mark.parametrize("evaluation", ["learned", "classic"])
def test_evaluate_moves_gives_the_lead_after_each(variant, evaluation):
    game, engine, expected = played(variant), Engine(hash_mb=1, evaluation=evaluation), {}
    for move in game.legal_moves():
        game.push(move)
        expected[move] = -engine.evaluate(game).lead
        game.pop()
    assert engine.evaluate_moves(game).tolist() == list(expected.values())
    some = game.forward_moves()[::-1]
    assert engine.evaluate_moves(game, map(str, some)).tolist() == [expected[move] for move in some]
    with pytest.raises(halma.MoveError, match="illegal move"):
        engine.evaluate_moves(game, [Move(some[0].end, some[0].start)])


def test_scores_keep_their_order_as_floats():
    scores = [Score(250, -1), Score(250, -40), Score(-250), Score(1.25), Score(250), Score(-9, 41), Score(-9, 1)]
    assert scores == sorted(scores)
    assert list(map(float, scores)) == [-9999, -9960, -250, 1.25, 250, 9959, 9999]
