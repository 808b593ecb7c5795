import copy
import itertools
import json
import math
import pickle
import random
import threading
import time

import psutil
import pytest

import halma
from halma import Engine, Game, Move
from playouts import mixed_variants, rules_on
from trials import costs_of_depths, engine, opened, replay

WIN_IN_ONE = ("winther-4x4-6", "1AAA/B1AA/BBA1/B1BB A 9")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return halma.solve("winther-4x4-6", path=tmp_path_factory.mktemp("tables") / "4x4.table")


def positions_of_4x4(count):
    for seed in range(count):
        game = opened("winther-4x4-6", seed, rounds=seed % 11)
        if not game.outcome():
            yield Game(game.rules, game.fen())


@pytest.mark.parametrize("variant", [*halma.variants(), *mixed_variants(40, seed=11)])
def test_every_line_is_legal_through_a_whole_game(variant):
    game, player = opened(variant, 1), engine()
    while not game.outcome() and game.move_number < 150:
        found = player.search(game, nodes=1500, lines=1 + len(game.moves) % 3)
        assert len({line.move for line in found.lines}) == min(1 + len(game.moves) % 3, len(game.legal_moves()))
        assert (found.move, found.score, found.pv) == (found.lines[0].move, found.lines[0].score, found.lines[0].pv)
        for line in found.lines:
            assert replay(game, line.pv).moves[len(game.moves)] == line.move
        game.push(found.move)


@pytest.mark.parametrize("variant", ["halma", "halma-8x8,vacate=15", "csci561", "winther-6x6-6", "chinese-checkers-3p"])
def test_a_node_limit_gives_the_same_result_every_time_and_on_both_kernels(variant):
    def play(kernel):
        game, player, results = Game(rules_on(kernel, variant)), engine(), []
        while not game.outcome():
            found = player.search(game, nodes=3000)
            results.append((found.pv, found.score, found.depth, found.nodes))
            game.push(found.move)
        return results

    assert play("portable") == play("portable") == play("auto")


def test_reset_forgets_earlier_searches():
    game, player = opened("halma", 3), engine()
    first = player.search(game, depth=6).nodes
    assert player.search(game, depth=6).nodes < first
    player.reset()
    assert player.search(game, depth=6).nodes == first


def test_another_variant_does_not_inherit_the_hash_table():
    player = engine()
    player.search(Game("halma-8x8,leave_first=true"), depth=7)
    assert player.search(Game("halma-8x8"), depth=6).nodes == engine().search(Game("halma-8x8"), depth=6).nodes


def test_limits():
    game = Game("halma")
    assert engine().search(game, depth=4).depth == 4
    assert 20_000 <= engine().search(game, nodes=20_000).nodes < 22_000
    assert engine().search(game, time=0.02).time >= 0.02
    assert engine().search(game, time=1000, depth=2).depth == 2
    for least in ({"nodes": 1}, {"time": 1e-9}):
        found = engine().search(game, **least)
        assert found.depth == 1
        assert game.is_legal(found.move)


def test_progress_is_reported_at_each_depth():
    reports = []
    found = engine().search(Game("halma"), depth=5, on_progress=reports.append)
    assert [report.depth for report in reports] == [1, 2, 3, 4, 5]
    assert reports[-1].lines == found.lines


def test_lines_are_best_first_and_from_one_depth():
    reports = []
    found = engine().search(opened("halma", 2), nodes=60_000, lines=4, on_progress=reports.append)
    leads = [line.score.lead for line in found.lines]
    assert leads == sorted(leads, reverse=True)
    assert found.lines == reports[-1].lines


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("ugolki", "6AA/4A1AA/4A1AA/8/2A1B3/BB1B4/BB6/BBB5 B 38"),
        ("halma,size=11,pieces=9,directions=4", "9AA/7A1AA/9AA/11/6A4/11/11/4B6/B1BBA6/BB9/BBB8 A 61"),
    ],
)
def test_lines_that_see_the_end_are_best_first_too(variant, fen):
    scores = [line.score for line in engine().search(Game(variant, fen), nodes=30_000, lines=4).lines]
    assert scores == sorted(scores, reverse=True)


def test_moves_that_only_put_off_the_end_of_a_race_do_not_swell_the_lead():
    fen = "1/A1/1AA/AA2/7A5/6A5/6A4/5A4/4A4/6B3/6BB3/5B6/7B5/1B2/1BB/B1/B A 38"
    reports = []
    engine().search(Game("chinese-checkers", fen), depth=12, on_progress=reports.append)
    assert max(report.score.lead for report in reports) < 3


@pytest.mark.parametrize("variant", ["halma", "halma,players=1", "halma-3p"])
def test_moves_limits_the_choice(variant):
    found = engine().search(Game(variant), depth=3, lines=5, moves=["a4-a6", Move("d1", "f1")])
    assert {str(line.move) for line in found.lines} == {"a4-a6", "d1-f1"}


def test_a_win_in_one_is_taken():
    found = engine().search(Game(*WIN_IN_ONE), time=1000)
    assert (str(found.move), found.score.plies_to_end) == ("c2-d2", 1)


def test_a_blocked_player_passes():
    game = Game("halma,size=4,pieces=1,directions=4,backward=false,players=3", "ABC1/4/4/4 A 1")
    assert game.legal_moves() == [Move(None, None)]
    assert engine().search(game, depth=3).move.is_pass


def test_with_a_table_it_plays_perfectly(table):
    results = set()
    for game in positions_of_4x4(60):
        found, truth = engine(table=table, level=1).search(game, nodes=500, lines=2), table.probe(game)
        results.add(truth.result)
        assert table.verdicts(game)[found.move] == truth
        if truth.result != "draw":
            assert found.score.plies_to_end == (truth.plies if truth.result == "win" else -truth.plies)
            assert len(found.pv) == truth.plies
            assert (game.turn in replay(game, found.pv).outcome().winners) == (truth.result == "win")
    assert results == {"win", "draw", "loss"}


def test_a_table_for_other_rules_is_refused(table):
    with pytest.raises(halma.ArgumentError, match=r"winther-4x4-6|size=4"):
        engine(table=table).search(Game("halma"), depth=1)


FAR_AHEAD = ("halma-8x8,win=filled", "4BBBB/5BBB/3A2BB/2AAA2B/2AAA3/2AAA3/8/8 A 9")
CYCLE = ["c3-b3", "h5-h4", "b3-c3", "h4-h5"]


def test_the_side_behind_takes_a_third_occurrence():
    found = engine().search(replay(Game(*FAR_AHEAD), CYCLE + CYCLE[:3]), depth=4)
    assert (str(found.move), found.score.lead, found.pv) == ("h4-h5", 0, (Move("h4", "h5"),))


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_the_side_ahead_does_not_offer_one(depth):
    game = replay(Game(*FAR_AHEAD), CYCLE + CYCLE[:2])
    best, offer = engine().search(game, depth=depth, lines=2, moves=["b3-c3", "b3-b2"]).lines
    assert (str(best.move), str(offer.move), offer.score.lead) == ("b3-b2", "b3-c3", 0)
    assert best.score.lead > 0


@pytest.mark.parametrize(
    ("game", "cycle"), [(Game("halma"), ["b2-d4", "o15-m13", "d4-b2", "m13-o15"]), (Game(*FAR_AHEAD), CYCLE)]
)
def test_a_second_occurrence_has_its_ordinary_score(game, cycle):
    fresh, again = (engine().search(one, depth=4, moves=cycle[:1]).score for one in (game, replay(game, cycle)))
    assert again == fresh
    assert again.lead != 0


LAST_PIECE = "11AAAAA/11AAAAA/12AAAA/13AAA/14A1/16/8B7/7B1B6/5B2B7/3B2B2B6/4B1BB8/3B1B10/2AB12/1BBB12/B1B13/16 A 60"
MIDGAME = "14B1/11B4/15B/14A1/10B3BB/12ABA1/7A1BABBB2/7B1B1B4/7A2AB4/7A1A6/2A3BA8/A1A13/6A9/2BABAB9/A15/1A2A11 A 26"


@pytest.mark.parametrize(("fen", "depth"), [(MIDGAME, 12), (LAST_PIECE, 13)], ids=["without a plan", "with one"])
def test_helper_threads_fill_the_table_for_the_main_thread(fen, depth):
    game = Game("halma", fen)
    process, alone = psutil.Process(), engine(hash_mb=16).search(game, depth=depth)
    before = {thread.id for thread in process.threads()}

    def main_threads_nodes():
        nodes = []

        def wait_for_the_helpers(found):
            nodes.append(found.nodes)
            while {thread.id for thread in process.threads()} - before:
                time.sleep(0.001)

        shared = engine(threads=3, hash_mb=16).search(game, depth=depth, on_progress=wait_for_the_helpers)
        assert nodes[1] > alone.nodes / 4
        assert shared.depth == depth
        return shared.nodes - nodes[1]

    # The helpers race, so now and then they settle on a line that the main thread does not follow.
    assert min(main_threads_nodes() for _ in range(7)) < alone.nodes / 2


def test_shallow_searches_leave_deep_results_in_the_table():
    game = opened("halma", 3)

    def cost_of_repeating(shallow_depths):
        player = engine(hash_mb=16)
        line = player.search(game, depth=13).pv
        for depth, plies in itertools.product(shallow_depths, range(3)):
            player.search(replay(game, line[:plies]), depth=depth, lines=20)
        return player.search(game, depth=13).nodes

    assert cost_of_repeating([2, 3, 4]) < 1.5 * cost_of_repeating([]) < engine(hash_mb=16).search(game, depth=13).nodes


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("halma", "12AAAA/11AAAAA/13AA1/11A1AAA/12A1AA/10A5/16/16/16/16/5B10/BB1B12/BB2B11/BBB13/BB1BB11/BBBBB11 A 70"),
        (
            "halma",
            "11A2AA/11AAAAA/13AAA/11A2AA/12A1A1/10A5/8AA6/16/16/6B9/5B10/BB1B12/BB2BB10/1BB13/BB1BB11/BBBB12 B 87",
        ),
        ("winther-7x7-6", "5A1/3ABA1/3B2A/4A2/2A1B2/1B1B3/1B5 B 12"),
        (
            "halma-4p",
            "DD1D8AAAA/DDDD8AA1A/DDD10AA1/DD2D9A1/12A3/10A5/9A6/16/7C8/16/6C4B4/6C5B3/CC2C9B1/C1C10BBB/C1CC8B1BB/"
            "CC10BBBB C 41",
        ),
    ],
)
def test_the_depth_that_first_sees_the_end_is_no_cliff(variant, fen):
    costs = costs_of_depths(Game(variant, fen), nodes=3_000_000)
    assert len(costs) > 8
    assert all(later < 30 * earlier for earlier, later in itertools.pairwise(costs))


@pytest.mark.parametrize("variant", ["halma,size=12,pieces=15", "halma,size=14,pieces=10,directions=4"])
def test_the_score_does_not_jump_when_the_armies_part(variant):
    game, player, leads = opened(f"{variant},win=filled", 0), engine(), []
    while len(set(game.rules.goal(0)) - set(game.pieces(0))) > 3 and not game.outcome():
        found = player.search(game, nodes=10_000)
        if game.turn == 0:
            leads.append(found.score.lead)
        game.push(found.move)
    assert max(abs(later - earlier) for earlier, later in itertools.pairwise(leads[-25:])) < 2


@pytest.mark.parametrize("options", ["", ",vacate=19", ",vacate=24"])
def test_a_lone_armys_lead_is_the_length_of_its_line(options):
    game = Game(f"halma,players=1{options}")
    found = engine().search(game, nodes=300_000)
    assert -found.score.lead == found.score.plies_to_end == len(found.pv) < 75
    assert replay(game, found.pv).outcome().winners == (0,)
    assert -50 < engine().evaluate(game).lead < -40  # 42 moves are known to suffice


def test_the_node_count_of_bench(cli):
    """A change that is not meant to alter the search leaves this as it is."""
    assert json.loads(cli("bench", "--json").out)["nodes"] == 7_633_161


def test_stop_from_another_thread_and_a_second_search_meanwhile():
    player, started, results = engine(threads=2), threading.Event(), []
    search = threading.Thread(
        target=lambda: results.append(player.search(Game(), time=1e6, on_progress=lambda _: started.set()))
    )
    search.start()
    started.wait()
    try:
        with pytest.raises(halma.StateError, match="already searching"):
            player.search(Game(), depth=1)
        with pytest.raises(halma.StateError, match="already searching"):
            player.reset()
    finally:
        player.stop()
        search.join()
    assert Game().is_legal(results[0].move)
    assert player.search(Game(), depth=3).depth == 3


def test_an_error_in_the_callback_ends_the_search_and_leaves_the_engine_usable():
    player = engine(threads=2)
    with pytest.raises(ZeroDivisionError):
        player.search(Game(), time=1e6, on_progress=lambda _: 1 / 0)
    assert player.search(Game(), depth=2).depth == 2


def test_the_callback_may_change_the_game():
    game = Game()
    found = engine().search(game, depth=4, on_progress=lambda _: game.push(game.legal_moves()[0]))
    assert Game().is_legal(found.move)


def test_a_weak_level_varies_with_its_seed_only():
    def moves(seed):
        game, player = Game("halma-8x8"), engine(level=2, seed=seed)
        for _ in range(20):
            game.push(player.search(game, nodes=1000).move)
        return game.moves

    assert moves(1) == moves(1) != moves(2)


def test_evaluate_does_not_depend_on_earlier_calls():
    player = engine()
    # In the last of these, armies are put out and leave the board.
    for variant in ["halma", "chinese-checkers-3p", "winther-5x5-6", "halma,size=8,pieces=3,players=4,vacate=6"]:
        chance, games = random.Random(variant), [Game(variant)]
        while len(games) < 40 and not games[-1].outcome():
            games.append(games[-1].copy())
            games[-1].push(chance.choice(games[-1].legal_moves()))
        for game in chance.sample(games[:-1], min(12, len(games) - 1)):
            assert vars(player.evaluate(game)) == vars(engine().evaluate(game)), game


def test_evaluate_sees_who_is_ahead():
    rows = "4BBBB/5BBB/3A2BB/2AAA2B/2AAA3/2AAA3/8/8"
    assert engine().evaluate(Game("halma-8x8", f"{rows} A 9")).lead > 2
    assert engine().evaluate(Game("halma-8x8", f"{rows} B 9")).lead < -2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"threads": 0}, "threads has to be from 1 to 256"),
        ({"threads": 10**6}, "threads has to be from 1 to 256"),
        ({"threads": 1.5}, "threads has to be a whole number"),
        ({"hash_mb": -1}, "hash_mb has to be from 1"),
        ({"hash_mb": 10**30}, "hash_mb has to be from 1"),
        ({"level": 11}, "level has to be from 1 to 10"),
        ({"seed": "x"}, "seed has to be a whole number"),
        ({"table": "4x4.table"}, "table has to be a Table"),
        ({"evaluation": 3}, "evaluation has to be"),
        ({"evaluation": "clasic"}, "cannot read the weights file clasic"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        Engine(**settings)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        *(({"time": bad}, "time has to be above 0") for bad in (0, -1, math.nan, math.inf, 1e300, 10**400)),
        ({"time": "1"}, "time has to be a number"),
        *(({"depth": bad}, "depth has to be from 1 to 100") for bad in (0, -1, 101, 2**64)),
        ({"depth": True}, "depth has to be a whole number"),
        ({"nodes": 0}, "nodes has to be from 1"),
        ({"lines": 0}, "lines has to be from 1"),
        ({"moves": []}, "moves is empty"),
        ({"moves": "b2-d4"}, "moves has to be a list"),
        ({"moves": ["a1-a2"]}, "illegal move a1-a2"),
        ({"on_progress": 1}, "on_progress has to be a function"),
    ],
)
def test_bad_requests(request_, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        engine().search(Game(), **request_)


def test_no_search_after_the_end():
    game = replay(Game(*WIN_IN_ONE), ["c2-d2"])
    for call in (engine().search, engine().evaluate):
        with pytest.raises(halma.StateError, match="the game is over: A won"):
            call(game)
        with pytest.raises(halma.ArgumentError, match="game has to be a Game"):
            call("halma")


def test_an_engine_copies_as_its_settings(table):
    player = Engine(2, 3, level=4, seed=5, table=table, evaluation="classic")
    for twin in (pickle.loads(pickle.dumps(player, 0)), copy.copy(player), copy.deepcopy(player)):
        assert repr(twin) == repr(player)
        assert twin.search(Game("winther-4x4-6"), depth=1).score.plies_to_end == 25
