"""A transfer's proof alone. One that cuts too much goes unnoticed if a beam has found the shortest line for it."""

import json
from pathlib import Path

import pytest
from race_driver import EXACT, prove, race

import halma
import reference
from transfer_oracle import SMALL_PUZZLES, assert_arrives, shortest_finish, solved_starts

BELL = json.loads((Path(__file__).parents[1] / "data" / "transfers.json").read_text())["rows"]


def assert_proof_alone_finds(game: halma.Game, shortest: int) -> None:
    for max_moves in (shortest - 1, shortest, shortest + 1, shortest + 4):
        moves, finished, proved, lower_bound = prove(game, max_moves)
        assert (finished, proved, lower_bound) == (max_moves >= shortest, True, shortest), game.fen()
        if finished:
            assert len(moves) == shortest
            assert_arrives(halma.Transfer(moves, True, shortest, game.rules, game.fen()))


@pytest.mark.parametrize("row", [row for row in BELL if "pieces=4," in row["variant"]], ids=lambda row: row["variant"])
def test_bells_rows_with_four_pieces(row):
    assert_proof_alone_finds(halma.Game(row["variant"] + ",players=1"), row["moves"])


@pytest.mark.parametrize("variant", SMALL_PUZZLES)
def test_proofs_agree_with_plain_breadth_first_search(variant):
    for fen, shortest in solved_starts(variant):
        if shortest:
            assert_proof_alone_finds(halma.Game(variant, fen), shortest)


@pytest.mark.parametrize(
    "options", ["pieces=1", "size=12,pieces=2,directions=4", "size=11,pieces=2,directions=4,hops=long"]
)
def test_proofs_on_large_boards(options):
    variant = f"halma,players=1,{options}"
    assert_proof_alone_finds(halma.Game(variant), shortest_finish(reference.start(reference.read_variant(variant))))


def assert_agrees_with_the_exact_finish(game: halma.Game, most_moves: int) -> None:
    """The depth-first search shares only the bound with the proof."""
    moves, finished, proved, _ = race(game, EXACT, most_moves)
    assert (finished, proved) == (True, True)
    assert_proof_alone_finds(game, len(moves))


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers", "super-chinese-checkers,own_points=true"])
def test_the_last_moves_of_a_full_army(variant):
    game = halma.transfer(variant, target=400).game()
    for _ in range(4):
        game.pop()
    assert_agrees_with_the_exact_finish(halma.Game(game.rules, game.fen()), 4)


def test_a_start_in_a_foreign_point():
    """No move may end there, so a search from the goal would never come upon this position."""
    fen = "A/AA/AAA/1AA1/3A9/2A9/11/10/9/10/11/12/13/4/3/2/1 A 1"
    assert_agrees_with_the_exact_finish(halma.Game("chinese-checkers,players=1,own_points=true", fen), 8)
