"""The sweep of bench/sweep/ on the boards that a table can judge. It needs g++, CMake and AVX2 with BMI2."""

import subprocess
from pathlib import Path

import pytest

import halma

SCRIPT = Path(__file__).parent / "sweep" / "run.sh"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sweep")


@pytest.mark.parametrize("size", [4, 5])
def test_the_sweep_agrees_with_the_table_and_leads_to_a_proof(folder, size):
    variant = f"winther-{size}x{size}-6"
    table, game = halma.solve(variant), halma.Game(variant)
    done = subprocess.run([SCRIPT, folder, str(size), "2"], check=True, stdout=subprocess.PIPE, text=True)
    first_moves = dict(line.split() for line in done.stdout.splitlines()[: len(game.legal_moves())])
    assert first_moves == {str(move): verdict.result for move, verdict in table.verdicts(game).items()}
    drawn = next(move for move, result in first_moves.items() if result == "draw")
    subprocess.run([SCRIPT, folder, str(size), "2", folder / f"{size}.proof", drawn], check=True)
    assert halma.Proof(folder / f"{size}.proof").check().result == "draw"
