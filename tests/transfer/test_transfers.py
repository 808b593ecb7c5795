import itertools
import json
import pickle
import re
import signal
import threading
import time
from pathlib import Path

import pytest

import halma
from playouts import mixed_variants, random_board_variant, random_regional_variant
from transfer_oracle import SMALL_PUZZLES, assert_arrives, solved_starts

TESTS = Path(__file__).parents[1]
BELL = json.loads((TESTS / "data" / "transfers.json").read_text())["rows"]
QUICK = {"seed": 1, "time": 120}  # the limit is never reached
SMALL = "halma,size=6,pieces=3"


def bell_rows(pieces):
    return [pytest.param(row, id=row["variant"]) for row in BELL if f"pieces={pieces}," in row["variant"]]


@pytest.mark.parametrize("mode", ["auto", "exact"])
@pytest.mark.parametrize("row", bell_rows(4))
def test_proves_bells_rows_with_four_pieces(row, mode):
    found = halma.transfer(row["variant"], mode=mode, **QUICK)
    assert (len(found.moves), found.lower_bound, found.optimal) == (row["moves"], row["moves"], True)
    assert_arrives(found)


@pytest.mark.parametrize(("pieces", "moves"), [(6, 16), (9, 16), (10, 20)])
def test_the_anytime_search_equals_bell_without_claiming_a_proof(pieces, moves):
    found = halma.transfer(f"halma,size=9,pieces={pieces}", mode="anytime", target=moves, **QUICK)
    assert (len(found.moves), found.optimal) == (moves, False)
    assert 0 < found.lower_bound < moves
    assert_arrives(found)


def test_the_lines_in_the_docs_replay():
    page = (TESTS.parent / "docs" / "transfers.md").read_text(encoding="utf-8")
    lengths = {}
    for record in re.findall(r'```\n(\[Format "1"\].*?)```', page, re.DOTALL):
        game = halma.loads(record)
        assert game.first_fen() == halma.Game(game.rules).fen()
        assert_arrives(halma.Transfer(list(game.moves), False, 0, game.rules, halma.Game(game.rules).fen()))
        lengths[str(game.rules)] = len(game.moves)
    assert lengths == {"halma,players=1": 42, "halma,size=9,pieces=15,players=1": 24}


@pytest.mark.parametrize("variant", SMALL_PUZZLES)
def test_proofs_agree_with_plain_breadth_first_search(variant):
    for fen, shortest in solved_starts(variant):
        if shortest is None:
            with pytest.raises(halma.StateError, match="cannot reach its goal"):
                halma.transfer(variant, fen, **QUICK)
            continue
        found = halma.transfer(variant, fen, **QUICK)
        assert (len(found.moves), found.optimal) == (shortest, True), fen
        assert_arrives(found)


@pytest.mark.parametrize(
    ("variant", "moves"), [("halma,size=9,pieces=4,directions=6", 15), ("halma,size=9,pieces=4", 12)]
)
def test_every_ending_of_a_shortest_line_is_proved_shortest(variant, moves):
    game = halma.transfer(variant, **QUICK).game()
    for left in range(moves + 1):
        found = halma.transfer(variant, game.fen(), mode="exact", **QUICK)
        assert (len(found.moves), found.optimal) == (left, True)
        assert_arrives(found)
        if game.moves:
            game.pop()


CAMPS = [
    "halma,size=8,camp=8",
    "halma,camp=5-5-5-5-5",
    "halma,size=12,camp=9-2-1-1-1",
    "halma,size=10,camp=2-2-2-2-2-2-2,vacate=20",
    "halma,size=5x12,camp=5-5",
    "halma,size=16x4,camp=3-3-3-3",
]


@pytest.mark.parametrize(
    "variant",
    [
        *halma.variants(),
        *CAMPS,
        *mixed_variants(30, seed=5),
        *mixed_variants(15, seed=5, draw=random_regional_variant),
        *mixed_variants(15, seed=5, draw=random_board_variant),
    ],
)
def test_every_variant_gets_a_line(variant):
    found = halma.transfer(variant, seed=1, time=20, target=400)
    assert found.lower_bound <= len(found.moves)
    assert_arrives(found)


def test_other_seats_are_taken_off_the_board():
    both = halma.transfer(SMALL, "4BA/4AB/3A2/6/6/B5 B 7", **QUICK)
    alone = halma.transfer(SMALL, "5A/4A1/3A2/6/6/6 A 1", **QUICK)
    assert both == alone
    assert (both.fen, both.rules) == ("5A/4A1/3A2/6/6/6 A 1", halma.Rules(f"{SMALL},players=1"))


def test_vacate_counts_the_moves_already_made():
    variant, rows = f"{SMALL},vacate=5", "6/6/2BBB1/6/A5/AA4"
    assert_arrives(halma.transfer(variant, f"{rows} A 3", **QUICK))
    with pytest.raises(halma.StateError, match="cannot reach its goal"):
        halma.transfer(variant, f"{rows} B 3", **QUICK)


def test_max_moves_is_not_part_of_the_puzzle():
    assert_arrives(halma.transfer(f"{SMALL},max_moves=2", **QUICK))


def test_a_seed_repeats_the_search_and_progress_only_improves():
    reports = []
    settings = {"mode": "anytime", "target": 30, "time": 120}
    variant = "halma,size=9,pieces=10,directions=6"
    found = halma.transfer(variant, seed=3, on_progress=reports.append, **settings)
    assert found == reports[-1] == halma.transfer(variant, seed=3, **settings)
    assert len(reports) > 1
    assert all(len(later.moves) < len(earlier.moves) for earlier, later in itertools.pairwise(reports))


def test_the_portable_net_finds_the_same_line(monkeypatch):
    settings = {"variant": "halma,size=9,pieces=10", "mode": "anytime", "target": 20, **QUICK}
    fastest = halma.transfer(**settings)
    monkeypatch.setenv("HALMA_SIMD", "portable")
    assert halma.transfer(**settings) == fastest


def test_threads_reach_the_same_proof():
    found = halma.transfer("halma,size=9,pieces=4", threads=3, **QUICK)
    assert (len(found.moves), found.optimal) == (12, True)


def test_even_the_shortest_time_gets_a_line():
    found = halma.transfer("halma", time=1e-9)
    assert not found.optimal
    assert_arrives(found)


def test_a_proof_that_outgrows_the_memory_claims_nothing():
    found = halma.transfer("halma,size=9,pieces=10", mode="exact", memory_mb=8, **QUICK)
    assert not found.optimal
    assert found.lower_bound <= 20 <= len(found.moves)


def test_a_known_line_is_kept_until_it_is_beaten():
    good = halma.transfer("halma,size=9,pieces=10", mode="anytime", target=20, **QUICK)
    for known in (good, good.moves, map(str, good.moves)):
        assert halma.transfer("halma,size=9,pieces=10", known=known, time=1e-9).moves == good.moves
    detour = ["a1-a2", "a2-b3", "b3-c4", "c4-d4"]
    assert len(halma.transfer("halma,size=4,pieces=1", known=detour).moves) == 3


def test_an_error_in_the_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        halma.transfer("halma", on_progress=lambda found: 1 / 0, **QUICK)


def test_ctrl_c_ends_the_search():
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        halma.transfer("halma", on_progress=lambda found: timer.ident or timer.start(), **QUICK)
    assert time.monotonic() - began < QUICK["time"] / 2


def test_a_transfer_pickles_with_a_version():
    found = halma.transfer(SMALL, **QUICK)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        copy = pickle.loads(pickle.dumps(found, protocol))
        assert (copy, hash(copy)) == (found, hash(found))
    with pytest.raises(halma.FileError, match="newer release"):
        found.__setstate__(found.__getstate__() | {"format": 99})


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"variant": "halmo"}, halma.VariantError, "halmo"),
        ({"fen": "6/6 A 1"}, halma.FenError, "rows"),
        ({"fen": 7}, halma.ArgumentError, "fen has to be a string"),
        ({"variant": f"{SMALL},vacate=3", "fen": "6/6/2BBB1/6/6/6 B 9"}, halma.FenError, "seat A is out"),
        ({"variant": f"{SMALL},vacate=3", "fen": "6/6/6/6/A5/AA4 A 9"}, halma.HalmaError, "seat A is out"),
        ({"time": 0}, halma.ArgumentError, "time has to be above 0"),
        ({"time": float("nan")}, halma.ArgumentError, "time has to be above 0"),
        ({"mode": "best"}, halma.ArgumentError, "auto, exact or anytime"),
        ({"target": -1}, halma.ArgumentError, "target"),
        ({"threads": 0}, halma.ArgumentError, "threads"),
        ({"memory_mb": 15, "threads": 2}, halma.ArgumentError, "8 MB for each thread"),
        ({"seed": 1.5}, halma.ArgumentError, "seed"),
        ({"on_progress": 3}, halma.ArgumentError, "has to be a function"),
        ({"known": "a1-c1"}, halma.ArgumentError, "list of moves"),
        ({"known": ["a1-c1", "a1-a2"]}, halma.MoveError, "move 2 of the known line"),
        ({"known": ["a1-c1"]}, halma.MoveError, "does not take the army to its goal"),
        ({"known": []}, halma.MoveError, "does not take the army to its goal"),
    ],
)
def test_bad_arguments_are_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        halma.transfer(**{"variant": SMALL} | arguments)
