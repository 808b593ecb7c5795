"""Pieces that stay in an opponent's goal, are sealed into it, or can never arrive."""

import math

import pytest

from halma import Game, Reason, Rules
from trials import engine, fen_of, play_out

NODES = 20_000


def shut_out(variant, intruder, waiting, hole):
    """A lacks only the square on which B's last piece stands. B's other pieces are in its goal."""
    rules = Rules(variant)
    winner = [waiting if square == intruder else square for square in rules.goal(0)]
    loser = [intruder if square == hole else square for square in rules.goal(1)]
    return Game(rules, fen_of([winner, loser], size=math.isqrt(len(rules.squares))))


def rivals_move(game, stays):
    """The last piece heads for its own goal, or for A's if it `stays`; once there, another piece marks time."""
    rules = game.rules
    ours = [square for square in rules.squares if game.piece_at(square) == 1]
    last = max(ours, key=lambda square: sum(rules.xy(square)))
    if stays and last in rules.goal(0):
        idle = [move for move in game.legal_moves() if move.start in rules.goal(1) and move.end in rules.goal(1)]
        return idle[len(game.moves) % len(idle)]
    holes = [square for square in rules.goal(0 if stays else 1) if game.piece_at(square) is None]
    return min(
        (move for move in game.legal_moves() if move.start == last),
        key=lambda move: min(math.dist(rules.xy(move.end), rules.xy(hole)) for hole in holes),
    )


def play_on(game, stays):
    player = engine()
    while not game.outcome() and len(game.moves) < 160:
        game.push(player.search(game, nodes=NODES).move if game.turn == 0 else rivals_move(game, stays(game)))
    return game.outcome()


def outside(game):
    return sum(game.piece_at(square) != 0 for square in game.rules.goal(0))


SCENES = [
    ("halma", "n13", "m12", "c4"),
    ("halma", "m14", "k13", "e2"),
    ("halma", "o12", "o10", "b5"),
    ("halma-10x10", "h8", "g7", "c3"),
    ("halma-10x10", "g9", "f8", "d2"),
]


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("plies", range(8, 24, 2))
def test_waiting_does_not_lose_the_race_to_an_opponent_who_bolts(scene, plies):
    assert play_on(shut_out(*scene), lambda game: len(game.moves) < plies).winners == (0,)


@pytest.mark.parametrize("scene", SCENES)
def test_it_stays_ready_for_an_opponent_who_never_leaves(scene):
    game = shut_out(*scene)
    assert play_on(game, lambda game: True) is None
    assert outside(game) <= 4
    assert engine().search(game, nodes=NODES).score.lead > 0


def test_the_loser_holds_the_draw_by_staying():
    rules = Rules("halma")
    winner = [*(square for square in rules.goal(1) if square != "e2"), "h5"]
    loser = ["e2", *rules.goal(0)[1:]]
    game, player = Game("halma,max_moves=120", fen_of([loser, winner])), engine()
    assert play_out(game, lambda game: player.search(game, nodes=NODES).move).winners == ()


# B's piece on h8 cannot get out, unless A's pieces round it may step back.
SEALED = "5AAB/5AAA/5AAA/4A3/8/BB6/BBB5/BBB5 A 30"
ONE_WAY = "halma,size=8,pieces=9,directions=4,backward=false"


@pytest.mark.parametrize("turn", "AB")
def test_an_opponent_sealed_into_the_goal_is_a_draw(turn):
    game = Game(ONE_WAY, SEALED.replace(" A ", f" {turn} "))
    assert abs(engine().evaluate(game).lead) <= 0.1
    assert abs(engine().search(game, nodes=NODES).score.lead) <= 0.1


def test_under_a_deadline_the_sealed_opponent_loses():
    assert engine().search(Game("halma,size=8,pieces=9,directions=4,vacate=60", SEALED), nodes=NODES).score.lead > 10


@pytest.mark.parametrize("level", [2, 10])
def test_it_lets_a_sealed_opponent_out(level):
    game = Game("halma,size=8,pieces=9,directions=4", SEALED)
    players = [engine(level=level), engine(level=3)]
    assert play_out(game, lambda game: players[game.turn].search(game, nodes=NODES).move).reason == Reason.GOAL


def test_a_way_out_that_leads_further_in_does_not_count():
    fen = "A/A1/ABA/1AA1/5A1A5/5AA5/5BB4/5B4/9/6B3/11/7B4/13/2BB/3/BB/1 A 51"
    sealed, opened = (engine().evaluate(Game("chinese-checkers", one)) for one in (fen, fen.replace("5A1A5", "5A2A4")))
    assert 0 < sealed.lead < opened.lead - 3


def test_it_opens_its_wall_before_half_of_its_army_has_arrived():
    game = Game("halma,size=8,pieces=9,directions=4,max_moves=150", "4AABA/4A1A1/6A1/5A1A/1B3A2/B1B5/B1B5/B1BB4 A 50")
    players = [engine(), engine(level=3)]
    assert play_out(game, lambda game: players[game.turn].search(game, nodes=NODES).move).reason == Reason.GOAL


# Four pieces on the top rank are one too many for the goal, and so are four on the bottom rank.
@pytest.mark.parametrize(
    ("fen", "least", "most"),
    [
        ("A4AAA/5AA1/5AAA/3BBB2/3BBB2/3BBB2/8/8 A 30", -250, -10),
        ("A4AAA/5AA1/5AAA/8/8/BBB5/1BB5/BBB4B A 30", 0, 0),
    ],
)
def test_an_army_with_a_stranded_piece_cannot_win(fen, least, most):
    game = Game(ONE_WAY, fen)
    assert least <= engine().evaluate(game).lead <= most
    assert least <= engine().search(game, depth=4).score.lead <= most


@pytest.mark.parametrize("depth", [2, 4, 6])
def test_a_plan_strands_no_piece_for_an_intruder_who_can_leave(depth):
    """With B on i10, h10-j10 fills the goal soonest. But once B has left, nothing can get there."""
    variant = "halma,size=11,pieces=9,directions=4,backward=false,win=filled"
    game = Game(variant, "7AAA1/6BAB1A/8AAA/7B1A1/6B4/6B1B2/5B2B2/11/11/5B5/11 A 42")
    assert engine().search(game, depth=depth, moves=["h10-j10"]).score.lead < 0
    assert engine().search(game, depth=depth).score.lead > 15


def test_it_puts_off_stranding_a_piece_as_long_as_it_can():
    """B could keep g6 from g10 until A runs out of other moves, but a beginner seldom does."""
    wins = 0
    for seed in range(20):
        variant = "halma,size=10,pieces=10,directions=4,backward=false"
        game = Game(variant, "7AAA/7AAA/6B1A1/5BBA2/4B1AAB1/3BB5/3BB3B1/10/10/10 A 44")
        players = [engine(), engine(level=1, seed=seed)]
        play_out(game, lambda game, players=players: players[game.turn].search(game, nodes=20_000).move)
        wins += 0 in game.outcome().winners
    assert wins >= 10
