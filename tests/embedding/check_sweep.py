"""tools/sweep on the boards that a table can judge. HALMA_BUILT is the folder in which it was built."""

import subprocess

import pytest
from check_programs import command

import halma


@pytest.mark.parametrize("size", [4, 5], ids=["4x4", "5x5"])
def test_the_sweep_agrees_with_the_table_and_leads_to_a_proof(tmp_path, size):
    variant = f"winther-{size}x{size}-6"
    sweep, proof = [*command("sweep"), tmp_path, str(size), "2"], tmp_path / "draw.proof"
    table, game = halma.solve(variant), halma.Game(variant)
    done = subprocess.run(sweep, check=True, stdout=subprocess.PIPE, text=True)
    first_moves = dict(line.split() for line in done.stdout.splitlines()[: len(game.legal_moves())])
    assert first_moves == {str(move): verdict.result for move, verdict in table.verdicts(game).items()}
    drawn = next(move for move, result in first_moves.items() if result == "draw")
    subprocess.run([*sweep, proof, drawn], check=True)
    assert halma.Proof(proof).check().result == "draw"
