"""The engine brings its games to an end."""

import itertools
import random

import pytest

import halma
from halma import Game, Reason
from trials import (
    BLOCKADES,
    GAME_VARIANTS,
    OTHER_DUELS,
    against_level,
    engine,
    fen_of,
    opened,
    play_out,
    without_spoiling,
)

NODES = 4000


@pytest.mark.parametrize("name", [name for name in halma.variants() if name not in BLOCKADES])
def test_self_play_ends_in_the_goal(name):
    player = engine()
    games = [opened(without_spoiling(name), seed) for seed in range(3)]
    reasons = [play_out(game, lambda game: player.search(game, nodes=NODES).move).reason for game in games]
    assert reasons.count(Reason.GOAL) >= 2  # now and then the loser finds a blockade that holds


@pytest.mark.parametrize("variant", GAME_VARIANTS)
def test_it_beats_the_weak_levels(variant):
    seed = GAME_VARIANTS.index(variant)
    game, seat = against_level(variant, 1 + seed // 2 % 4, seed, nodes=NODES)
    assert seat in game.outcome().winners


@pytest.mark.parametrize("variant", OTHER_DUELS)
@pytest.mark.parametrize("seed", [0, 1])
def test_it_beats_level_3_at_ugolki_long_hops_and_the_other_boards(variant, seed):
    game, seat = against_level(variant, 3, seed, nodes=NODES)
    assert game.outcome().winners == (seat,)


@pytest.mark.parametrize(
    ("variant", "level"),
    [("halma,size=11,pieces=9,directions=4,backward=false,win=filled", 1), ("halma,size=8,pieces=9,directions=4", 3)],
)
def test_it_neither_strands_a_piece_nor_repeats_when_far_ahead(variant, level):
    games = [against_level(variant, level, seed, nodes=NODES) for seed in range(24)]
    assert [game.outcome().winners for game, _ in games] == [(seat,) for _, seat in games]


@pytest.mark.parametrize("variant", ["halma-4p,play_on=true", "chinese-checkers-6p,play_on=true", "halma,players=1"])
def test_every_place_is_settled(variant):
    player = engine()
    outcome = play_out(Game(variant), lambda game: player.search(game, nodes=NODES).move)
    assert (outcome.reason, sorted(outcome.places)) == (Reason.GOAL, list(range(1, len(outcome.places) + 1)))


@pytest.mark.parametrize(
    "fen",
    [
        "A/AA/AAA/AAAA/FFFF5BBBB/FFF6BBB/FF7BB/F8B/9/E8C/EE7CC/E1EE5CCC/EEE4D1CCCC/DDDD/DED/DD/D D 40",
        "A/AA/AAA/AAAA/FFF6BFBB/FFF6BBB/FF6BBB/F8B/9/E8C/EE7CC/EEE6CCC/EEEE5CCCC/DDDD/DDD/DD/D B 40",
    ],
)
def test_the_last_seat_does_not_spoil_the_game(fen):
    player = engine()
    outcome = play_out(Game("chinese-checkers-6p,play_on=true", fen), lambda game: player.search(game, nodes=5000).move)
    assert outcome.reason is Reason.GOAL


@pytest.mark.parametrize(("variant", "reason"), [("halma,vacate=40", Reason.VACATE), ("halma,win=filled", Reason.GOAL)])
@pytest.mark.parametrize("parked", ["p16", "n14", "l16", "o12"])
def test_it_beats_an_opponent_who_parks_a_piece(variant, reason, parked):
    player, opponent = engine(), engine(evaluation="classic")

    def choose(game):
        if game.turn == 0:
            return player.search(game, nodes=NODES).move
        return opponent.search(game, depth=1, moves=[move for move in game.legal_moves() if move.start != parked]).move

    outcome = play_out(Game(variant), choose)
    assert (outcome.winners, outcome.reason) == ((0,), reason)


@pytest.mark.parametrize(
    "variant",
    ["halma,vacate=24,win=filled", "halma-4p,vacate=17", "chinese-checkers,vacate=14"],
)
def test_it_leaves_home_in_time(variant):
    player = engine()
    assert play_out(Game(variant), lambda game: player.search(game, nodes=NODES).move).reason == Reason.GOAL


@pytest.mark.parametrize("nodes", [2000, 20_000])
def test_it_goes_round_a_piece_that_stays_in_front_of_the_goal(nodes):
    game = Game("halma", "12AAAA/11AAAAA/12AAAA/13AAA/14AA/16/16/16/16/16/16/BBABB11/BB14/1BBB12/BBBBB11/BBBBB11 B 60")
    player, shuffle = engine(), itertools.cycle(["m15-l16", "l16-m15"])
    outcome = play_out(game, lambda game: player.search(game, nodes=nodes).move if game.turn else next(shuffle))
    assert outcome.winners == (1,)
    assert game.move_number < 70


def test_it_shuts_out_a_piece_that_keeps_hopping_back_into_the_goal():
    game = Game(
        "halma", "11A1AAA/11AAAAA/13AAA/11A1AAA/10B1A1AA/16/16/16/16/16/16/BB14/BBB13/BBBB12/BBBBB11/BBBB12 A 60"
    )
    for move in ("m12-m16", "k12-m14", "m16-m12", "m14-k12"):
        game.push(move)
    player = engine()

    def choose(game):
        if game.turn == 0:
            return player.search(game, nodes=20_000).move
        return next(move for move in ("k12-m14", "d2-e1", "e1-d2") if game.is_legal(move))

    assert play_out(game, choose).winners == (0,)


def moves_alone(army, piece, hole):
    """Breadth-first search in which only one piece moves."""
    solitaire = halma.Rules("halma,players=1")
    frontier, seen, moves = {piece}, {piece}, 0
    while hole not in frontier:
        games = {square: Game(solitaire, fen_of([[*army, square]])) for square in frontier}
        frontier = {move.end for at, game in games.items() for move in game.legal_moves() if move.start == at} - seen
        seen |= frontier
        moves += 1
    return moves


@pytest.mark.parametrize("seed", range(40))
def test_the_last_piece_is_no_slower_than_it_would_be_alone(seed):
    rules, lot = halma.Rules("halma"), random.Random(seed)
    hole = lot.choice([square for square in rules.goal(0) if square not in ("p16", "o16", "p15", "o15")])
    army = [square for square in rules.goal(0) if square != hole]
    # The opponent has a long way to go, and shuffles at the edge.
    idle = [*(f"a{rank}" for rank in range(7, 17)), *(f"b{rank}" for rank in range(8, 17))]
    piece = lot.choice(
        [square for square in rules.squares if square not in (*rules.goal(0), *idle) and square[0] > "d"]
    )
    game, player = Game(rules, fen_of([[*army, piece], idle])), engine()
    shuffle = iter(["a7-a6", "a6-a7"] * 20)
    outcome = play_out(game, lambda game: next(shuffle) if game.turn else player.search(game, nodes=200).move)
    assert outcome.winners == (0,)
    assert (len(game.moves) + 1) // 2 <= moves_alone(army, piece, hole)
