"""Small stars, other seats and oblong boards in everything that takes a variant."""

import pickle

import numpy as np
import pytest

import halma
import reference
from halma.envs import Batch, Encoding
from playouts import KERNELS, move_text, playout, rules_on

FOR_TWO = [
    "chinese-checkers-73",
    "chinese-checkers,point=2",
    "chinese-checkers,homes=0-4",
    "diamond,homes=0-2,hops=long",
    "halma,size=5x12,camp=5-5",
    "halma,size=16x9,pieces=13,directions=4",
]
BOARDS = [*FOR_TWO, "diamond", "chinese-checkers,point=2,homes=0-1-5,vacate=9", "halma,size=4x9,pieces=6,players=1"]


def played(variant, plies):
    moves, positions = playout(variant, most_plies=plies)
    game = halma.Game(variant)
    for move in moves:
        game.push(move_text(positions[0].variant, move))
    return game


def test_moves_keep_their_names_on_stars_of_different_sizes():
    """The stars share the numbers of their squares, and the Move objects are cached by number."""
    for point in (4, 3, 2, 4):
        _, positions = playout(variant := f"chinese-checkers,point={point}", "x", most_plies=60)
        for position in positions:
            game = halma.Game(variant, reference.write_fen(position))
            assert set(map(str, game.legal_moves())) == {move_text(position.variant, move) for move in position.moves}


@pytest.mark.parametrize("variant", BOARDS)
def test_a_game_is_stored_and_reviewed(variant):
    game = played(variant, 12)
    assert halma.loads(halma.dumps(game)) == pickle.loads(pickle.dumps(game)) == game
    assert [one.move for one in halma.review(game, nodes=500).moves] == list(game.moves)


@pytest.mark.parametrize("variant", BOARDS)
def test_the_text_protocol(variant, cli):
    game = played(variant, 6)
    lines = [f"setoption name Variant value {variant}", f"position fen {game.fen()}", "go depth 2"]
    reply = cli("ugi", typed="\n".join(lines)).out.splitlines()[-1].split()
    assert reply[0] == "bestmove"
    assert game.is_legal(reply[1])


@pytest.mark.parametrize("variant", FOR_TWO)
def test_the_engine_beats_level_3(variant):
    result = halma.play_match([halma.Engine(), halma.Engine(level=3)], variant, games=4, nodes=20_000, workers=1)
    assert result.wins == 4


@pytest.mark.parametrize("variant", BOARDS)
def test_every_seat_sees_its_own_army_where_a_starts(variant):
    game, encoding = halma.Game(variant), Encoding(variant)
    for seat in range(game.rules.players):
        assert np.array_equal(encoding.observe(game, seat)[..., 0], game.to_array() == 0)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("variant", BOARDS)
def test_a_batch_offers_the_legal_moves_and_shows_the_board(variant, kernel):
    batch = Batch(rules_on(kernel, variant), 2, seed=1)
    for _ in range(8):
        step, game = batch.step(batch.random_actions()), batch.game(1)
        assert {batch.encoding.move(game, action) for action in np.flatnonzero(step.masks[1])} == set(
            game.legal_moves()
        )
        assert np.array_equal(step.observations[1], batch.encoding.observe(game))
        if game.turn == 0:
            assert np.array_equal(step.observations[1][..., 0], game.to_array() == 0)


def test_a_small_star_has_a_mirror():
    encoding, one, other = Encoding("chinese-checkers-73"), *(halma.Game("chinese-checkers-73") for _ in range(2))
    one.push("a3-d4")
    other.push("c3-g4")
    assert np.array_equal(encoding.mirror_observations(encoding.observe(one)), encoding.observe(other))


@pytest.mark.parametrize(
    ("variant", "cause"), [("halma,size=8x9,pieces=10", "oblong"), ("chinese-checkers,homes=0-2", "face each other")]
)
def test_a_board_without_a_mirror_says_so(variant, cause):
    with pytest.raises(halma.ArgumentError, match=cause):
        Encoding(variant, actions="squares").mirror_actions([0])


@pytest.mark.parametrize(
    ("variant", "others"),
    [
        ("chinese-checkers-73", ["chinese-checkers,point=2,pieces=6", "halma,size=13,pieces=6,directions=6"]),
        ("halma,size=5x8,pieces=3", ["halma,size=8x5,pieces=3", "halma,size=8,pieces=3"]),
        ("halma,size=5x4,pieces=3", ["halma,size=4,pieces=3"]),
    ],
)
def test_trained_weights_fit_only_their_own_board(variant, others, cli, tmp_path):
    assert cli("train", tmp_path / "w", "--variant", variant, "--samples", 1, "--workers", 0).status == 0
    engine, game = halma.Engine(evaluation=tmp_path / "w"), halma.Game(variant)
    assert game.is_legal(engine.search(game, depth=2).move)
    for other in others:
        with pytest.raises(halma.ArgumentError, match="do not fit"):
            engine.search(halma.Game(other), depth=2)
