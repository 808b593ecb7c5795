"""The verdicts themselves: against independent solvers, and against the moves of each position."""

import itertools
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pytest

import halma
import reference
from halma import Game, Move, Verdict

# From a plain retrograde solver, except where a row names its source. bench/ has the row that takes longer.
ROWS = json.loads((Path(__file__).parents[1] / "data" / "solved.json").read_text())
QUICK_ROWS = [row for row in ROWS if "wins" in row]


@pytest.fixture(scope="module")
def winther(tmp_path_factory):
    return halma.solve("winther-4x4-6", tmp_path_factory.mktemp("tables") / "winther.table")


@pytest.mark.parametrize("row", QUICK_ROWS, ids=lambda row: row["variant"])
def test_known_results(row):
    table, game = halma.solve(row["variant"]), Game(row["variant"])
    assert asdict(table.counts) == {name: row[name] for name in ("wins", "losses", "draws", "already_won")}
    assert table.probe(game) == Verdict(row["start"], row.get("plies"))
    if "first_moves" in row:
        assert {str(move): str(verdict) for move, verdict in table.verdicts(game).items()} == row["first_moves"]


def solve_slowly(variant):
    """The verdict on every FEN, with the reference rules and neither ranking nor symmetry."""
    rules = reference.read_variant(variant)
    squares = list(rules.board.names)
    positions = [
        reference.Position(rules, dict.fromkeys(first, 0) | dict.fromkeys(second, 1), turn)
        for first in itertools.combinations(squares, rules.pieces)
        for second in itertools.combinations([square for square in squares if square not in first], rules.pieces)
        for turn in (0, 1)
    ]

    def key(position):
        return frozenset(position.pieces.items()), position.turn

    def key_after(position, move):
        moved = {move[1] if square == move[0] else square: seat for square, seat in position.pieces.items()}
        return frozenset(moved.items()), 1 - position.turn

    verdicts, successors = {}, {}
    for position in positions:
        position.settle_arrivals(1 - position.turn)
        if position.reason:
            verdicts[key(position)] = Verdict("win" if position.turn in position.winners else "loss", 0)
        else:
            successors[key(position)] = [key_after(position, move) for move in position.moves]
    plies, decided = 0, verdicts
    while decided:
        plies, decided = plies + 1, {}
        for here, following in successors.items():
            results = {verdicts[there].result if there in verdicts else None for there in following}
            if "loss" in results or results == {"win"}:
                decided[here] = Verdict("win" if "loss" in results else "loss", plies)
        verdicts |= decided
        successors = {here: following for here, following in successors.items() if here not in decided}
    return {reference.write_fen(one): verdicts.get(key(one), Verdict("draw")) for one in positions}


@pytest.mark.parametrize(
    "variant",
    [
        "halma,size=5,pieces=1",
        "winther-4x4-6,pieces=1,directions=4",
        "csci561,size=4,pieces=1,directions=6",
        "winther-4x4-6,pieces=2,win=filled",
        "halma,size=5,pieces=1,hops=long",
        "halma,size=4,camp=1-1,directions=4",
        "halma,size=4x7,pieces=1,hops=long",
        "winther-4x4-6,size=5x4,pieces=1,directions=6",
    ],
)
def test_every_position_against_a_slow_solver(variant):
    table, expected = halma.solve(variant), solve_slowly(variant)
    assert {fen: table.probe(Game(variant, fen)) for fen in expected} == expected


OPTIONS = ["backward=false", "forced_jump=true", "win=filled", "lock_goal=true", "leave_first=true"]


@pytest.mark.parametrize("chosen", range(2 ** len(OPTIONS)))
def test_every_mix_of_options_agrees_with_its_successors(chosen):
    options = [option for bit, option in enumerate(OPTIONS) if chosen >> bit & 1]
    directions = random.Random(chosen).choice([4, 6, 8])
    table = halma.solve(",".join([f"halma,size=4,pieces=3,directions={directions}", *options]), threads=2)
    table.verify(samples=3000, seed=chosen)
    assert sum(asdict(table.counts).values()) == 560 * 286


@pytest.mark.parametrize(
    "variant",
    [
        "halma,size=16,pieces=1",
        "winther-5x5-6,pieces=2",  # a camp of two has no mirror image
        "winther-4x4-6,pieces=4,directions=6",
        "winther-4x4-6,directions=4,win=filled",  # crowded, with many passes
        "csci561,size=4,pieces=6,backward=false",
        "halma,size=7,pieces=2,hops=long,win=filled",
        "csci561,size=5,pieces=3,hops=long,backward=false",
        "halma,size=4,camp=3-1-1,win=filled",  # its own mirror image
        "winther-4x4-6,camp=4-3",
        "halma,size=4x6,pieces=3",
        "winther-4x4-6,size=5x4,pieces=3,directions=6,win=filled",
        "csci561,size=4x5,camp=3,hops=long",
        "chinese-checkers,point=2",
        "chinese-checkers,point=2,own_points=true",
    ],
)
def test_other_boards_and_camps_agree_with_their_successors(variant):
    table = halma.solve(variant)
    table.verify(samples=10_000)
    assert table.counts.wins > 0


def test_the_portable_kernel_and_any_number_of_threads_write_the_same_file(winther, tmp_path, monkeypatch):
    monkeypatch.setenv("HALMA_SIMD", "portable")
    for threads in (1, 7):
        table = halma.solve("winther-4x4-6", tmp_path / str(threads), threads=threads)
        assert table.path.read_bytes() == winther.path.read_bytes()


def test_the_best_moves_end_the_game_on_time(winther):
    game = Game("winther-4x4-6")
    for left in range(25, 0, -1):
        move, verdict = next(iter(winther.verdicts(game).items()))
        assert verdict == winther.probe(game) == Verdict("win" if left % 2 else "loss", left)
        game.push(move)
    assert game.outcome().winners == (0,)
    assert (winther.probe(game), winther.verdicts(game)) == (Verdict("loss", 0), {})


def test_moves_come_best_first(winther):
    shown = [str(verdict) for verdict in winther.verdicts(Game("winther-4x4-6")).values()]
    assert shown == ["win in 25"] * 4 + ["draw"] * 6 + ["loss in 20"] * 2


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        ("1AAA/B1AA/BB1A/BB1B A 1", "win"),
        ("1AAA/B1AA/BB1A/BB1B B 1", "loss"),
        ("1AAA/B1AA/BB1A/BBB1 A 1", "loss"),  # both have arrived, and B moved last
    ],
)
def test_finished_positions(winther, fen, result):
    assert winther.probe(Game("winther-4x4-6", fen)) == Verdict(result, 0)


def test_a_move_can_lose_at_once_by_filling_the_other_goal():
    variant = "halma,size=4,pieces=2,win=filled"
    assert halma.solve(variant).verdicts(Game(variant, "3B/4/AA2/B3 A 1"))[Move("a2", "b1")] == Verdict("loss", 1)


@pytest.mark.parametrize("variant", ["winther-4x4-6,first=B", "winther-4x4-6,play_on=true", "winther-5x5-6,size=4"])
def test_options_that_change_no_verdict(winther, variant):
    assert winther.probe(Game(variant)) == Verdict("win", 25)


def test_repetition_and_the_move_limit_are_ignored(winther):
    game = Game("winther-4x4-6,max_moves=1")
    for move in ("b1-c2", "d3-b1"):
        game.push(move)
    assert game.outcome().reason == "move_limit"
    assert winther.probe(game) == winther.probe(Game("winther-4x4-6", game.fen())) != Verdict("draw")
    assert winther.verdicts(game) == {}


@pytest.mark.parametrize("variant", ["halma", "winther-4x4-6,forced_jump=false", "winther-4x4-6,vacate=20"])
def test_other_rules_get_no_verdict(winther, variant):
    for ask in (winther.probe, winther.verdicts):
        with pytest.raises(halma.ArgumentError, match=f"is a table of winther-4x4-6, not of {variant}$"):
            ask(Game(variant))


def test_only_games_are_probed(winther):
    with pytest.raises(halma.ArgumentError, match="game has to be a Game, not str"):
        winther.probe("1BBB/A1BB/AA1B/AAA1 A 1")


def test_threads_share_a_table(winther):
    with ThreadPoolExecutor(4) as pool:
        checks = [pool.submit(winther.verify, 2000, seed) for seed in range(3)]
        assert {winther.probe(Game("winther-4x4-6")) for _ in range(500)} == {Verdict("win", 25)}
        for check in checks:
            check.result()


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickles(winther, protocol):
    stored = pickle.dumps((winther, winther.counts, Verdict("win", 25)), protocol)
    table, counts, verdict = pickle.loads(stored)
    assert (table.path, table.counts, table.probe(Game("winther-4x4-6"))) == (winther.path, counts, verdict)
    assert len(stored) < 1000
