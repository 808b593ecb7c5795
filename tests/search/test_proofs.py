"""A win or loss that the engine reports is true of its move, at that distance, and no short ending is thrown."""

import random

import pytest

import halma
from claim_trials import distance_to_end, false_claims
from halma import Game
from trials import SOLVED_VARIANTS, engine, fault, fen_of, is_draw, is_short, placed_at_random, replay

# The others take too long to solve.
QUICK_VARIANTS = [variant for variant in SOLVED_VARIANTS if "size=6" not in variant and "pieces=4" not in variant]


@pytest.fixture(scope="module", params=QUICK_VARIANTS)
def table(request, tmp_path_factory):
    return halma.solve(request.param, tmp_path_factory.mktemp("tables") / "solved.table")


def test_short_endings_are_proved_and_played_out(table):
    games = list(placed_at_random(table, is_short, 60))
    assert len(games) == 60
    for game in games:
        found, truth = engine().search(game, nodes=1_000_000), table.probe(game)
        assert fault(table, game, found) is None
        assert found.score.plies_to_end == (truth.plies if truth.result == "win" else -truth.plies), game.fen()
        assert len(found.pv) == truth.plies
        assert (game.turn in replay(game, found.pv).outcome().winners) == (truth.result == "win")


def test_threads_that_share_out_the_moves_leave_none_unsearched(table):
    player = engine(threads=4)
    for game in placed_at_random(table, is_short, 10, seed=2):
        verdicts = table.verdicts(game)
        found = player.search(game, depth=12, lines=len(verdicts))
        assert {line.move for line in found.lines} == set(verdicts)
        assert fault(table, game, found) is None
        assert verdicts[found.move] == table.probe(game), game.fen()


def test_no_draw_is_turned_into_a_short_loss(table):
    games = list(placed_at_random(table, is_draw, 10))
    assert games
    assert [fault(table, game, engine().search(game, nodes=200_000)) for game in games] == [None] * len(games)


def test_every_line_of_a_search_that_is_cut_short_claims_only_the_truth(table):
    player, claims = engine(), 0
    for number, game in enumerate(placed_at_random(table, is_short, 100, seed=1)):
        verdicts = table.verdicts(game)
        for line in player.search(game, nodes=50 * (1 + number), lines=1 + number % 4).lines:
            if plies := line.score.plies_to_end:
                claims += 1
                assert verdicts[line.move] == halma.Verdict("win" if plies > 0 else "loss", abs(plies)), game.fen()
    assert claims > 20


@pytest.mark.parametrize(
    ("variant", "fen", "move", "plies"),
    [
        (
            "halma",
            "11AAAAA/11AAAAA/12AAAA/14AA/14AA/13A1B/16/16/16/16/16/BB14/BBB13/BBBB12/BBBB12/BBBBB11 A 20",
            "n14-n13",
            5,
        ),
        ("halma,size=7,pieces=2", "7/AB1A3/7/7/7/7/B6 A 20", "a6-e6", 7),
        ("halma,size=7,pieces=2", "7/3A3/7/3A3/3B3/7/B6 A 7", "d6-d5", -6),
    ],
)
def test_endings_in_which_a_race_misleads(variant, fen, move, plies):
    game = Game(variant, fen)
    found = engine().search(game, nodes=100_000)
    assert found.score.plies_to_end == plies
    # Several moves may be as good.
    assert {engine().search(game, nodes=100_000, moves=[one]).score.plies_to_end for one in (move, found.move)} == {
        plies
    }


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("halma-8x8,vacate=12", "5BA1/3BA3/3BBB2/1A1BABB1/BAAA2B1/2AA4/4A3/8 B 11"),
        ("halma,size=5,pieces=6,vacate=9", "BB1A1/2BA1/1AAB1/ABBA1/5 A 8"),
    ],
)
def test_no_loss_is_proved_before_every_move_has_been_searched(variant, fen):
    """The move that looks best at first breaks `vacate` in three plies, but another leaves home in time."""
    game = Game(variant, fen)
    for nodes in range(50, 1000, 50):
        assert engine().search(game, nodes=nodes).score.plies_to_end is None, nodes


@pytest.mark.parametrize(
    "options",
    [
        "vacate=21",
        "vacate=22,win=filled,backward=false",
        "vacate=20,lock_goal=true,leave_first=true",
        "max_moves=21",
        "max_moves=21,count_at_limit=true",
        "equal_moves=true",
        "equal_moves=true,first=B,hops=long",
    ],
)
def test_every_claim_holds_under_rules_that_no_table_covers(options):
    rules, lot, claims = halma.Rules(f"halma,size=4,pieces=2,directions=4,{options}"), random.Random(options), 0
    for _ in range(150):
        squares = lot.sample(rules.squares, 4)
        game = Game(rules, fen_of([squares[:2], squares[2:]], 20, size=4))
        if game.outcome():
            continue
        found = engine().search(game, depth=6, nodes=50_000)
        truth = distance_to_end(game, found.move, 5)
        claim = found.score.plies_to_end
        assert (claim if claim and abs(claim) <= 5 else None) == truth, game.fen()
        claims += truth is not None
    assert claims >= 5


def test_every_claim_holds_after_repetitions_and_before_deadlines():
    assert false_claims(1000, seed=0) == []


def test_a_move_that_helps_to_fill_the_opponents_goal_loses_as_soon_as_it_does():
    game = Game("halma,size=4,pieces=2,directions=4,win=filled", "1B2/1A2/1A2/1B2 B 15")
    assert engine().search(game, depth=4, moves=["b4-c4"]).score.plies_to_end == -2


def test_a_win_that_waits_for_a_deadline_counts_its_own_repetitions():
    rules = "halma,size=5,camp=1,first=B,directions=4,vacate=5,max_moves=10,count_at_limit=true"
    game = replay(Game(rules, "5/3AB/5/5/5 A 1"), ["d4-d5", "e4-e5", "d5-d4", "e5-e4"])
    claims = {str(line.move): line.score.plies_to_end for line in engine().search(game, depth=20, lines=4).lines}
    assert (claims["d4-c4"], claims["d4-d5"]) == (7, None)


@pytest.mark.parametrize(
    ("options", "fen", "move", "plies", "expectation"),
    [
        ("", "2C2/3A1/5/1B3/5 A 9", "d4-e5", 1, 1),
        (",play_on=true", "2C2/3A1/5/1B3/5 A 9", "d4-e5", None, 1),
        (",vacate=9", "2C2/5/5/3B1/1A3 A 9", "b1-a1", None, 0),
    ],
)
def test_three_players_are_told_of_an_end_only_if_the_game_is_over(options, fen, move, plies, expectation):
    game = Game(f"halma,size=5,pieces=1,players=3{options}", fen)
    score = engine().search(game, depth=4, moves=[move]).score
    assert (score.plies_to_end, replay(game, [move]).outcome() is not None) == (plies, plies is not None)
    assert score.expectation == expectation


def test_a_table_does_not_promise_a_win_beyond_the_move_limit(tmp_path):
    player = engine(table=halma.solve("winther-4x4-6", tmp_path / "table"))
    scores = [player.search(Game(f"winther-4x4-6,max_moves={moves}"), depth=2).score for moves in (12, 13)]
    assert [score.plies_to_end for score in scores] == [None, 25]


def test_a_third_occurrence_comes_before_the_count_at_the_limit():
    start = Game("halma,size=5,pieces=2,count_at_limit=true,max_moves=24", "4A/5/2B2/A4/3B1 A 21")
    game = replay(start, ["a2-a3", "c3-c4", "a3-a2", "c4-c3", "a2-a3", "c3-c4"])
    assert engine().search(game, depth=4, moves=["a3-a2"]).score == halma.Score(0)
    found = engine().search(replay(game, ["a3-a2"]), depth=4)
    assert (str(found.move), found.score) == ("c4-c3", halma.Score(0))


def test_a_table_promises_no_win_that_a_repetition_would_spoil(tmp_path):
    start = Game("halma,size=5,pieces=3", "A2A1/5/B2A1/B4/1B3 A 20")
    game = replay(start, ["d3-e3", "a3-c1", "e3-d3", "c1-a3", "d3-e3", "a3-c1", "e3-d3"])
    table = halma.solve(game.rules, tmp_path / "table")
    assert table.verdicts(game)[halma.Move("a2", "a1")] == halma.Verdict("win", 5)
    assert distance_to_end(game, "a2-a1", 5) is None
    assert engine(table=table).search(game, depth=3, moves=["a2-a1"]).score.plies_to_end is None


def test_a_depth_limit_leaves_room_for_the_proof():
    game = Game("halma,size=5,pieces=3", "1A1A1/B4/4A/1B1B1/5 A 20")
    assert engine().search(game, depth=5).score.plies_to_end == 5


def test_a_stopped_search_keeps_the_longest_defence_that_it_knows():
    game = Game("halma,size=5,pieces=3", "A1A2/4A/5/B2B1/1B3 A 20")
    moves = {engine(evaluation="classic").search(game, nodes=nodes).move for nodes in range(1000, 9000, 250)}
    assert {distance_to_end(game, move, 4) for move in moves} == {None}
