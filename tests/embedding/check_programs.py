"""Holds programs that were built without Python against the Python package.

HALMA_UGI and HALMA_PERFT are their commands. The steps in .ci/ build them and name this file; `pytest` alone does not.
"""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import halma
from halma.cli.commands import bench

PATIENCE = 1200  # an emulator is slow


def command(name):
    return shlex.split(os.environ[name])


def answers(name, text):
    ran = subprocess.run(command(name), input=text, capture_output=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr) == (0, b"")
    return ran.stdout.decode(errors="replace").splitlines()


def ugi(*lines):
    return answers("HALMA_UGI", "\n".join(lines).encode())


def test_perft_counts():
    cases = json.loads((Path(__file__).parents[1] / "data" / "perft.json").read_text("utf-8"))
    wanted = [(depth, case, count) for case in cases for depth, count in enumerate(case["perft"], 1)]
    lines = "".join(f"{depth} {case['variant']} {case['fen']}\n" for depth, case, _ in wanted)
    assert answers("HALMA_PERFT", lines.encode()) == [str(count) for *_, count in wanted for _ in range(2)]


def test_the_bench_signature(cli):
    expected = json.loads(cli("bench", "--json").out)
    found = []
    for variant, depth, fen in bench.POSITIONS:
        options = (f"setoption name Hash value {bench.HASH_MB}", f"setoption name Variant value {variant}")
        *_, info, best = (line.split() for line in ugi(*options, f"position fen {fen}", f"go depth {depth}"))
        found.append((best[1], int(info[info.index("nodes") + 1])))
    assert found == [(position["move"], position["nodes"]) for position in expected["positions"]]
    assert sum(nodes for _, nodes in found) == expected["nodes"] > 0


def test_the_handshake_is_the_packages(cli):
    assert ugi("ugi", "quit", "isready") == cli("ugi", typed="ugi").out.splitlines()


def test_any_bytes_are_only_a_bad_line():
    complaint, ready = answers("HALMA_UGI", b"\x00\x1a\xff\xfe\r\nisready\r\n")
    assert complaint.startswith("info string error: unknown command")
    assert ready == "readyok"


def test_it_plays_a_match():
    """The referee waits for each answer, so this also fails if one stays in a buffer."""
    program = "ugi:" + shlex.join(command("HALMA_UGI"))
    weakest = halma.Engine(hash_mb=1, level=1, seed=1)
    result = halma.play_match([program, weakest], "halma-8x8,win=filled", games=2, depth=4, workers=1)
    assert (result.wins, result.draws, result.losses) == (2, 0, 0)


def test_an_argument_is_refused():
    ran = subprocess.run([*command("HALMA_UGI"), "--variant=halma"], input="", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "takes no arguments" in ran.stderr


@pytest.mark.parametrize("line", ["isready", "go depth 99"])
def test_output_that_cannot_be_written_ends_it(line):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            command("HALMA_UGI"), input=line, stdout=full, stderr=subprocess.PIPE, text=True, timeout=PATIENCE
        )
    assert (ran.returncode, ran.stderr) == (1, "halma-ugi: cannot write to standard output\n")
