"""The processor time of short commands, from the start of Python to its exit. test_calls.py runs this."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
COMMANDS = [
    "--version",
    "--help",
    "variants",
    "perft 1",
    "ugi",
    "show FILE",
    "convert FILE",
    "analyse FILE --ply last --depth 1",
    "analyse FILE --ply last --depth 1 --json",
    "play FILE --players A=Ann,B=Bo --ply last",
]


def nanoseconds(words: list[str], folder: str) -> int:
    child = subprocess.Popen(
        [sys.executable, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"HALMA_GAMES": folder, "HALMA_CACHE": folder},
        cwd=folder,
    )
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise SystemExit(f"this failed: {words}")
    return round(1e9 * (usage.ru_utime + usage.ru_stime))


def main(variant: str, moves: str) -> None:
    runs = {"import halma": ["-c", "import halma"]}
    runs |= {f"halma {command}": ["-m", "halma", *command.replace("FILE", "game.txt").split()] for command in COMMANDS}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(f'[Variant "{variant}"]\n\n{moves}\n')
        for name, words in runs.items():
            print(name, min(nanoseconds(words, folder) for _ in range(ROUNDS)), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
