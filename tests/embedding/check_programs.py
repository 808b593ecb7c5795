"""Holds programs that were built without Python against the Python package.

HALMA_BUILT is the folder in which this one's CMakeLists.txt was built, and HALMA_RUNNER any emulator that they need.
The steps in .ci/ build them and name this file; `pytest` alone does not.
"""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import halma
from probes import perft_cases, probes

PATIENCE = 1200  # an emulator is slow


def command(name):
    (path,) = (path for path in Path(os.environ["HALMA_BUILT"]).resolve().rglob(f"{name}*") if is_program(path))
    return [*shlex.split(os.environ.get("HALMA_RUNNER", "")), str(path)]


def is_program(path):
    return path.is_file() and path.suffix in ("", ".exe")


def answers(name, text):
    ran = subprocess.run(command(name), input=text, capture_output=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr) == (0, b""), ran.stdout[-2000:]
    return ran.stdout.decode(errors="replace").splitlines()


def ugi(*lines):
    return answers("halma-ugi", "\n".join(lines).encode())


def test_perft_counts():
    lines = "".join(f"{depth} {variant} {fen}\n" for depth, variant, fen, _ in perft_cases())
    assert answers("perft", lines.encode()) == [str(count) for *_, count in perft_cases() for _ in range(2)]


def test_the_c_api():
    assert answers("c-tests", b"")[-1].startswith("0 of ")


def test_c_answers_as_python_does():
    questions = probes()
    lines = [line for line, _ in questions]
    assert list(zip(lines, answers("c-probe", "\n".join(lines).encode()), strict=True)) == questions


def test_the_bench_signature(cli):
    expected = json.loads(cli("bench", "--json").out)
    *searches, _, total = (line.split() for line in ugi("bench"))
    found = [(words[words.index("move") + 1], int(words[words.index("nodes") + 1])) for words in searches]
    assert found == [(position["move"], position["nodes"]) for position in expected["positions"]]
    assert total == ["response", str(expected["nodes"])]


def test_the_handshake_is_the_packages(cli):
    assert ugi("ugi", "quit", "isready") == cli("ugi", typed="ugi").out.splitlines()


def test_any_bytes_are_only_a_bad_line():
    complaint, ready = answers("halma-ugi", b"\x00\x1a\xff\xfe\r\nisready\r\n")
    assert complaint.startswith("info string error: unknown command")
    assert ready == "readyok"


def test_it_plays_a_match():
    """The referee waits for each answer, so this also fails if one stays in a buffer."""
    program = "ugi:" + shlex.join(command("halma-ugi"))
    weakest = halma.Engine(hash_mb=1, level=1, seed=1)
    result = halma.play_match([program, weakest], "halma-8x8,win=filled", games=2, depth=4, workers=1)
    assert (result.wins, result.draws, result.losses) == (2, 0, 0)


def test_an_argument_is_refused():
    ran = subprocess.run([*command("halma-ugi"), "--variant=halma"], input="", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "takes no arguments" in ran.stderr


@pytest.mark.parametrize("line", ["isready", "go depth 99"])
def test_output_that_cannot_be_written_ends_it(line):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            command("halma-ugi"), input=line, stdout=full, stderr=subprocess.PIPE, text=True, timeout=PATIENCE
        )
    assert (ran.returncode, ran.stderr) == (1, "halma-ugi: cannot write to standard output\n")
