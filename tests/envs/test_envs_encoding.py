"""The action order and the observation layout. Trained networks depend on them, so these values never change."""

import pickle
import zlib

import numpy as np
import pytest

import halma
from halma.envs import Encoding
from playouts import mixed_variants, move_text, playout

VARIANTS = [*halma.variants(), "halma-8x8,players=1", "halma-4p,vacate=13", *mixed_variants(25, seed=8)]


@pytest.mark.parametrize(
    ("variant", "shape", "actions"),
    [
        ("halma", (16, 16, 3), 4865),
        ("halma-3p", (16, 16, 5), 4865),
        ("halma-4p", (16, 16, 5), 3329),
        ("halma-teams", (16, 16, 5), 3329),
        ("halma,vacate=40", (16, 16, 4), 4865),
        ("halma,players=1", (16, 16, 2), 4865),
        ("halma-8x8", (8, 8, 3), 641),
        ("halma-10x10", (10, 10, 3), 1501),
        ("winther-4x4-6", (4, 4, 3), 97),
        ("chinese-checkers", (17, 17, 3), 1211),
        ("chinese-checkers-3p", (17, 17, 4), 1211),
        ("chinese-checkers-4p", (17, 17, 7), 1211),
        ("chinese-checkers-6p", (17, 17, 7), 1211),
    ],
)
def test_sizes(variant, shape, actions):
    encoding = pickle.loads(pickle.dumps(Encoding(variant), protocol=0))
    assert (encoding.shape, encoding.actions) == (shape, actions)


def test_a_small_board_in_full():
    game = halma.Game("halma,size=4,pieces=2", "B3/2B1/1A2/3A B 1")
    encoding = Encoding(game.rules)
    own, other, empty = encoding.observe(game).transpose(2, 0, 1)
    assert own.tolist() == [[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
    assert other.tolist() == [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]]
    assert (own + other + empty == 1).all()
    assert {action: str(encoding.move(game, action)) for action in np.flatnonzero(encoding.mask(game))} == {
        2: "a4-b4",
        6: "a4-b3",
        7: "a4-a3",
        16: "c3-d4",
        17: "c3-c4",
        18: "c3-b4",
        20: "c3-d3",
        22: "c3-b3",
        24: "c3-d2",
        25: "c3-c2",
        31: "c3-a1",
    }


def test_the_first_actions_on_the_star():
    game = halma.Game("chinese-checkers")
    legal = np.flatnonzero(Encoding(game.rules).mask(game))
    assert legal.tolist() == [377, 379, 499, 501, 621, 623, 740, 741, 862, 863, 984, 985, 1106, 1107]


def test_the_pass_is_the_last_action():
    game = halma.Game("halma,size=4,pieces=1")
    encoding = Encoding(game.rules)
    with pytest.raises(halma.MoveError, match=r"action 16 is masked out.*pass"):
        encoding.move(game, 16)
    game = halma.Game("halma,size=4,pieces=1,players=4,backward=false,directions=4", "1ABC/4/4/D3 A 1")
    encoding = Encoding(game.rules)
    assert np.flatnonzero(encoding.mask(game)).tolist() == [16]
    assert encoding.move(game, 16).is_pass
    assert encoding.action(game, "pass") == 16


def seen_from(rules, seat):
    """Where the seat sees each square, worked out by turning a drawing of the board about its centre."""
    star = rules.star
    tilt = np.exp(1j * np.pi / (3 if star else 2))
    places = {square: x + y * tilt for square in rules.squares for x, y in [rules.xy(square)]}
    centre = np.mean(list(places.values()))
    drawn = np.array(list(places.values())) - centre
    corners = 6 if star else 4
    for corner in range(corners):
        nearest = np.abs(drawn[None, :] - drawn[:, None] * tilt**corner).argmin(axis=1)
        view = dict(zip(places, np.array(list(places))[nearest].tolist(), strict=True))
        if {view[square] for square in rules.home(seat)} == set(rules.home(0)):
            return view, corner, corners
    raise AssertionError("no turn brings the home to A's")


@pytest.mark.parametrize("variant", VARIANTS)
def test_against_the_specification(variant):
    rules = halma.Rules(variant)
    encoding, game, squares = Encoding(rules), halma.Game(rules), rules.squares
    number = {square: index for index, square in enumerate(squares)}
    cell = {square: rules.xy(square)[::-1] for square in squares}
    views, corners, (all_corners, *_) = zip(*(seen_from(rules, seat) for seat in range(rules.players)), strict=True)
    in_use = sorted({(other - own) % all_corners for own in corners for other in corners})
    vacate, pieces = rules.options["vacate"], len(rules.home(0))
    moves, positions = playout(variant, "rx", most_plies=30)
    for played in moves:
        for seat, view in enumerate(views):
            expected = np.zeros((*game.to_array().shape, len(in_use) + 1 + bool(vacate)), np.int8)
            for square in squares:
                owner = game.piece_at(square)
                plane = len(in_use) if owner is None else in_use.index((corners[owner] - corners[seat]) % all_corners)
                expected[cell[view[square]]][plane] = 1
            for square in squares[: max(0, vacate + 1 - game.move_number)]:
                expected[cell[square]][-1] = 1
            assert np.array_equal(encoding.observe(game, seat), expected)

        view, actions = views[game.turn], {}
        army = sorted(game.pieces(game.turn), key=lambda square: number[view[square]])
        for move in game.legal_moves():
            piece, end = (pieces, 0) if move.is_pass else (army.index(move.start), number[view[move.end]])
            actions[piece * len(squares) + end] = move
        assert np.flatnonzero(encoding.mask(game)).tolist() == sorted(actions)
        assert all(encoding.move(game, a) == move and encoding.action(game, move) == a for a, move in actions.items())
        game.push(move_text(positions[0].variant, played))


@pytest.mark.parametrize(
    ("variant", "checksum"),
    [
        ("halma,vacate=40", 3648923937),
        ("halma-3p", 1992485392),
        ("halma-teams", 3465553100),
        ("winther-7x7-10", 385036391),
        ("chinese-checkers", 2177967322),
        ("chinese-checkers-3p", 111511815),
        ("chinese-checkers-4p", 2693700987),
        ("chinese-checkers-6p", 1769686163),
    ],
)
def test_every_byte_is_as_first_released(variant, checksum):
    game, encoding, found = halma.Game(variant), Encoding(variant), 0
    for ply in range(48):
        mask = encoding.mask(game)
        found = zlib.crc32(encoding.observe(game).tobytes() + mask.tobytes(), found)
        legal = np.flatnonzero(mask)
        game.push(encoding.move(game, legal[7 * ply % len(legal)]))
    assert found == checksum


@pytest.mark.parametrize(
    ("variant", "fen", "rewards"),
    [
        ("players=2", "4/1AB1/4/4 A 1", (0, 0)),
        ("players=2", "3A/1B2/4/4 B 3", (1, -1)),
        ("players=2", "4/1AB1/4/4 A 501", (0, 0)),
        ("players=4", "3A/1BC1/1D2/4 B 3", (1, -1 / 3, -1 / 3, -1 / 3)),
        ("players=4,teams=true", "3A/1B2/1D2/C3 B 3", (1, -1, 1, -1)),
        ("players=4,teams=true", "3A/1BC1/1D2/4 B 501", (0, 0, 0, 0)),
        ("players=3,play_on=true", "3A/2C1/4/3B C 5", (0, 1, -1)),
        ("players=3,play_on=true", "3A/1BC1/4/4 B 501", (1, -0.5, -0.5)),
        ("players=1", "3A/4/4/4 A 4", (1,)),
        ("players=1", "4/1A2/4/4 A 501", (0,)),
        ("players=1,vacate=1", "4/4/4/A3 A 3", (-1,)),
    ],
)
def test_rewards(variant, fen, rewards):
    game = halma.Game(f"halma,size=4,pieces=1,{variant}", fen)
    assert Encoding(game.rules).rewards(game) == pytest.approx(rewards)


def test_a_finished_game_has_no_actions():
    game = halma.Game("halma,size=4,pieces=1", "4/1AB1/4/4 A 501")
    encoding = Encoding(game.rules)
    assert not encoding.mask(game).any()
    with pytest.raises(halma.StateError, match="game is over"):
        encoding.move(game, 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda encoding, game: encoding.move(game, 641), "from 0 to 640, not 641"),
        (lambda encoding, game: encoding.move(game, 83.0), "whole number"),
        (lambda encoding, game: encoding.move(game, np.array([83, 83])), "one whole number"),
        (lambda encoding, game: encoding.move(game, 0), "the piece on a1 to its own square"),
        (lambda encoding, game: encoding.move(game, 68), "action 68 is masked out: illegal move b1-e1: a hop clears"),
        (lambda encoding, game: encoding.action(game, "b1-e1"), "a hop clears"),
        (lambda encoding, game: encoding.observe(game, 2), "seat has to be from 0 to 1"),
        (lambda encoding, game: encoding.observe(game.fen()), "has to be a Game"),
        (lambda encoding, game: encoding.observe(halma.Game()), "is for halma-8x8, and the game is halma"),
        (lambda encoding, game: encoding.mask(halma.Game()), "is for halma-8x8"),
        (lambda encoding, game: encoding.move(halma.Game(), 0), "is for halma-8x8"),
        (lambda encoding, game: encoding.rewards(halma.Game()), "is for halma-8x8"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        call(Encoding("halma-8x8"), halma.Game("halma-8x8"))


def test_an_encoding_serves_the_win_rule_that_a_match_adds():
    encoding, plain, filled = Encoding("halma-8x8"), halma.Game("halma-8x8"), halma.Game("halma-8x8,win=filled")
    assert (encoding.observe(filled) == encoding.observe(plain)).all()
    assert encoding.move(filled, 83) == encoding.move(plain, 83)
