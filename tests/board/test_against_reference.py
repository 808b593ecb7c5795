"""The core, on both kernels, held against the reference over whole games."""

import random

import pytest

import halma
import reference
from playouts import (
    KERNELS,
    assert_same,
    mixed_variants,
    move_text,
    names,
    outcome_of,
    playout,
    random_board_variant,
    random_regional_variant,
    rules_on,
    scattered_fen,
)
from reference import PASS

MIXED = mixed_variants(150, seed=2) + mixed_variants(60, seed=2, draw=random_regional_variant)
MIXED += mixed_variants(60, seed=2, draw=random_board_variant)


def assert_paths(game, position, chance):
    """Paths are made of valid hops, begin with a forced one if there is one, and are as short as can be."""
    variant, moves = position.variant, sorted(position.moves)
    for move in [max(moves, key=position.moves.get), *chance.sample(moves, min(3, len(moves)))]:
        text = move_text(variant, move)
        path = game.path(text)
        if move == PASS:
            assert path == []
            continue
        squares = [variant.board.squares[name] for name in path]
        assert (squares[0], squares[-1], len(squares) - 1) == (*move, position.moves[move]), (game, path)
        if len(path) > 2:
            assert reference.is_chain(variant, position.pieces, position.turn, squares)
        if forced := reference.forced_hops(variant, position.pieces, position.turn, move[0]):
            assert squares[1] in forced, (game, path)
        assert str(game.parse_move("-".join(path))) == text


def wandering_chain(position, chance):
    """Squares that are often a chain, and otherwise nearly one."""
    board = position.variant.board
    reach = 7 if position.variant.hops == "long" else 1
    hurdles = [(away * dx, away * dy) for away in range(1, reach + 1) for dx, dy in board.directions]
    path = [chance.choice(sorted(position.pieces if chance.random() < 0.1 else position.squares_of(position.turn)))]
    for _ in range(chance.randint(1, 4)):
        x, y = path[-1]
        over_a_piece = [(x + 2 * dx, y + 2 * dy) for dx, dy in hurdles if (x + dx, y + dy) in position.pieces]
        hops = [end for end in over_a_piece if end not in position.pieces or end == path[0]]
        nearby = [(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4)]
        choices = [end for end in (hops if chance.random() < 0.9 else []) if end in board.names]
        path.append(chance.choice(choices or [end for end in nearby if end in board.names]))
    return path


def assert_chain_judged(game, position, chance):
    path = wandering_chain(position, chance)
    text = "-".join(position.variant.board.names[square] for square in path)
    assert game.is_legal(text) == reference.accepts_chain(position, path), (game, text)


def assert_pieces(game, position):
    variant = position.variant
    for seat in range(variant.players):
        assert game.pieces(seat) == names(variant, position.squares_of(seat))
    cells = [[-2] * variant.board.width for _ in range(variant.board.height)]
    for (x, y), name in variant.board.names.items():
        cells[y][x] = position.pieces.get((x, y), -1)
        assert game.piece_at(name) == position.pieces.get((x, y))
    assert game.to_array().tolist() == cells


def assert_replays(variant, moves, positions):
    """Plays the game through on each kernel, and takes it all back."""
    for kernel in KERNELS:
        chance, rules = random.Random(kernel), rules_on(kernel, variant)
        game, keys = halma.Game(rules), []
        for move, position in zip(moves, positions, strict=False):
            assert_same(game, position)
            assert_paths(game, position, chance)
            assert_chain_judged(game, position, chance)
            reread = halma.Game(rules, game.fen())
            assert (reread.fen(), reread.key(), reread.legal_moves()) == (game.fen(), game.key(), game.legal_moves())
            keys.append(game.key())
            game.push(move_text(position.variant, move))
        assert_same(game, positions[-1])
        assert_pieces(game, positions[-1])
        assert_same(halma.Game(rules, game.fen()), reference.read_fen(positions[-1].variant, game.fen()))
        assert halma.Game(rules, game.fen()).key() == game.key()

        placements = [(frozenset(position.pieces.items()), position.turn) for position in positions[:-1]]
        assert len(set(keys)) == len(set(placements))

        texts = [move_text(positions[0].variant, move) for move in moves]
        assert list(map(str, game.moves)) == texts
        for text, position, key in reversed(list(zip(texts, positions, keys, strict=False))):
            assert str(game.pop()) == text
            assert (game.fen(), game.key(), game.outcome()) == (reference.write_fen(position), key, None)
        assert_same(game, positions[0])

        # What was taken back must leave no trace, least of all in the count of repetitions.
        for text in texts:
            game.push(text)
        assert game.outcome() == outcome_of(positions[-1])


@pytest.mark.parametrize("variant", reference.PRESETS)
def test_a_race_in_each_preset(variant):
    moves, positions = playout(variant)
    # A greedy racer cannot get the two larger armies of Ugolki past each other in time.
    assert positions[-1].reason in (("vacate", "move_limit") if variant.startswith("ugolki-") else ("goal",))
    assert_replays(variant, moves, positions)


@pytest.mark.parametrize("variant", reference.PRESETS)
def test_random_moves_in_each_preset(variant):
    assert_replays(variant, *playout(variant, "x", most_plies=40))


@pytest.mark.parametrize("variant", MIXED)
def test_a_game_with_mixed_options(variant):
    styles = random.Random(variant).choice(["r", "r", "rd", "xr", "rrx", "drs", "x"])
    assert_replays(variant, *playout(variant, styles, most_plies=120))


def first_playout(variant, styles, wanted):
    """A game whose last position is as wanted. Steering is not certain, so it may take a few seeds."""
    for seed in range(30):
        moves, positions = playout(variant, styles, seed)
        if wanted(positions[-1]):
            return moves, positions
    pytest.fail(f"no game of {variant} ended as wanted")


SEATINGS = [
    ("halma,size=6,pieces=4,players=1", 1),
    ("winther-6x6-6", 2),
    ("csci561,size=8,pieces=6", 2),
    ("halma-3p,size=8,pieces=6", 3),
    ("halma-4p,size=8,pieces=3,first=C", 4),
    ("chinese-checkers-6p", 6),
    ("diamond", 3),
    ("chinese-checkers,point=2,homes=0-1", 2),
    ("halma,size=5x12,camp=5-5", 2),
]


@pytest.mark.parametrize(("variant", "seat"), [(variant, seat) for variant, seats in SEATINGS for seat in range(seats)])
def test_every_seat_wins(variant, seat):
    styles = "d" * seat + "r" + "d" * 5
    assert_replays(variant, *first_playout(variant, styles, lambda end: (end.reason, end.winners) == ("goal", (seat,))))


SMALL = "halma,size=7,pieces=3"
EQUAL = "halma,size=6,camp=2-1-1,directions=4,equal_moves=true"


@pytest.mark.parametrize(
    ("variant", "styles", "reason", "winners", "places"),
    [
        (f"{SMALL},players=4,teams=true", "rd", "goal", (0, 2), (1, 2, 1, 2)),
        (f"{SMALL},players=4,teams=true", "dr", "goal", (1, 3), (2, 1, 2, 1)),
        (f"{SMALL},players=4,teams=true,vacate=5", "rrsr", "vacate", (1, 3), (2, 1, 2, 1)),
        (f"{SMALL},players=4,teams=true,max_moves=30", "rddd", "move_limit", (), (1, 1, 1, 1)),
        (f"{SMALL},players=4,teams=true", "s", "repetition", (), (1, 1, 1, 1)),
        (f"{SMALL},players=3,play_on=true", "drr", "goal", (2,), (3, 2, 1)),
        (f"{SMALL},players=3,play_on=true,max_moves=30", "drd", "move_limit", (1,), (2, 1, 2)),
        (f"{SMALL},players=3,play_on=true,vacate=25", "rsd", "vacate", (0,), (1, 3, 2)),
        (f"{SMALL},players=3,play_on=true,vacate=5", "rsd", "goal", (0,), (1, 3, 2)),
        (f"{SMALL},players=4,vacate=5", "ssrs", "vacate", (2,), (4, 3, 1, 2)),
        (f"{SMALL},players=4,vacate=5,first=D", "ssrs", "vacate", (2,), (3, 2, 1, 4)),
        (f"{SMALL},players=4,vacate=5", "sdrd", "goal", (2,), (4, 2, 1, 2)),
        (f"{SMALL},players=3,vacate=5,max_moves=9", "sdd", "move_limit", (), (3, 1, 1)),
        (f"{SMALL},vacate=3", "rs", "vacate", (0,), (1, 2)),
        (f"{SMALL},players=1,vacate=3", "s", "vacate", (), (1,)),
        (f"{SMALL},players=1", "s", "repetition", (), (1,)),
        (f"{SMALL},max_moves=1,first=B", "r", "move_limit", (), (1, 1)),
        ("halma", "s", "repetition", (), (1, 1)),
        ("halma,vacate=40", "xr", "vacate", (1,), (2, 1)),
        ("chinese-checkers-3p,vacate=20", "xrx", "vacate", (1,), (3, 1, 2)),
        ("chinese-checkers-6p,teams=true", "drd", "goal", (1, 4), (2, 1, 2, 2, 1, 2)),
        ("chinese-checkers-6p,teams=true,max_moves=3", "r", "move_limit", (), (1,) * 6),
        ("chinese-checkers-5p", "ddddr", "goal", (4,), (2, 2, 2, 2, 1)),
        (EQUAL, "r", "goal", (), (1, 1)),  # the equalising reply
        (f"{EQUAL},first=B", "r", "goal", (), (1, 1)),
        (EQUAL, "rd", "goal", (0,), (1, 2)),  # the reply that fails
        (f"{EQUAL},first=B", "dr", "goal", (1,), (2, 1)),
        (EQUAL, "dr", "goal", (1,), (2, 1)),  # the second seat arrives, and there is no reply
        ("ugolki", "r", "goal", (), (1, 1)),
        ("ugolki", "r", "goal", (0,), (1, 2)),
        ("ugolki", "rx", "vacate", (0,), (1, 2)),
        ("ugolki,max_moves=30", "rd", "move_limit", (0,), (1, 2)),
        ("ugolki,max_moves=30", "dr", "move_limit", (1,), (2, 1)),
        ("ugolki,max_moves=25", "r", "move_limit", (), (1, 1)),
        ("ugolki", "s", "repetition", (), (1, 1)),
    ],
)
def test_every_way_to_end(variant, styles, reason, winners, places):
    outcome = halma.Outcome(winners, places, halma.Reason(reason))
    assert_replays(variant, *first_playout(variant, styles, lambda end: outcome_of(end) == outcome))


def judged(variant, fen):
    try:
        return reference.read_fen(variant, fen)
    except reference.Refused:
        return None


def test_scattered_positions():
    """No game need reach these, so they try the judging of a FEN, and moves in crowds that play seldom makes."""
    seen = set()
    for text in [*reference.PRESETS, *MIXED]:
        variant, chance = reference.read_variant(text), random.Random(text)
        for fen in [scattered_fen(variant, chance) for _ in range(25 if variant.vacate else 8)]:
            position = judged(variant, fen)
            seen.add((position.reason or "live") if position else "refused")
            for kernel in KERNELS:
                if position:
                    assert_plays_on(halma.Game(rules_on(kernel, text), fen), position, chance)
                else:
                    with pytest.raises(halma.FenError):
                        halma.Game(rules_on(kernel, text), fen)
    assert seen == {"refused", "live", "goal", "vacate", "move_limit"}


def assert_plays_on(game, position, chance):
    assert_same(game, position)
    if position.moves:
        assert_paths(game, position, chance)
        move = chance.choice(sorted(position.moves))
        game.push(move_text(position.variant, move))
        assert_same(game, position.play(move))


@pytest.mark.parametrize(
    ("variant", "key"),
    [
        ("halma", 0xB514EDB767258616),
        ("halma,first=B", 0xF67227E787372E94),
        ("halma-4p", 0x6A992316BE6B1406),
        ("winther-5x5-6", 0x8400646DFFD4A44E),
        ("chinese-checkers-6p,first=F", 0x158BA81839EEE186),
    ],
)
def test_keys_never_change(variant, key):
    assert halma.Game(variant).key() == key


def test_a_key_ignores_the_move_number_and_the_order_of_moves():
    one, other = halma.Game(), halma.Game()
    for game, moves in [(one, "e1-f1 l16-k16 a5-a6"), (other, "a5-a6 l16-k16 e1-f1")]:
        for move in moves.split():
            game.push(move)
    assert one.key() == other.key() == halma.Game(fen=one.fen().replace("B 2", "B 77")).key()
