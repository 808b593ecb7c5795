"""What each call costs through each interface, beside another build and beside the C++ work behind it.

Each driver in calls/ takes a variant and its moves, and prints a line for each call: the name, a tab and nanoseconds.
These variables name the builds. A column is left empty without its build, and so is a call that a build lacks.

| interface               | this build     | the other build | the variable names                      |
|-------------------------|----------------|-----------------|-----------------------------------------|
| Python and the commands |                | OTHER_PYTHON    | the interpreter of its environment      |
| C, and the C++ column   | HALMA_C_PREFIX | OTHER_C_PREFIX  | the prefix that `cmake --install` filled |
| JavaScript              | HALMA_JS       | OTHER_JS        | the folder of the built package         |
"""

import os
import random
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

import halma

DRIVERS = Path(__file__).parent / "calls"
VARIANT = "halma,max_moves=5000"
ROUNDS = 3
# The mean of their ratios is printed too.
EVERYDAY_CALLS = [
    *("turn", "copy", "pieces", "to_array", "str(move)", "rules.squares", "Game(text, fen)", "pickle round trip"),
    *("search(depth=1)", "svg.board"),
]


def played(plies, choose):
    game = halma.Game(VARIANT)
    for _ in range(plies):
        game.push(choose(game))
    return " ".join(map(str, game.moves))


@pytest.fixture(scope="module")
def games():
    engine, chance = halma.Engine(), random.Random(1)
    return {
        "opening": played(4, lambda game: engine.search(game, depth=2).move),
        "110 plies": played(110, lambda game: engine.search(game, depth=2).move),
        "2,000 plies": played(2000, lambda game: chance.choice(game.legal_moves())),
    }


def best_times(commands, moves, rounds=ROUNDS):
    """The microseconds of each call, for each command. The commands take turns, and None is skipped."""
    found = [{} for _ in commands]
    for command, times in [*zip(commands, found, strict=True)] * rounds:
        for line in subprocess.check_output([*command, VARIANT, moves], text=True).splitlines() if command else ():
            name, nanoseconds = line.split("\t")
            times[name] = min(float(nanoseconds) / 1000, times.get(name, float("inf")))
    return found


def compiled(folder, compiler, source, prefix, *options):
    program, libraries = folder / "driver", next(Path(prefix).glob("lib*"))
    places = f"-I{prefix}/include", f"-L{libraries}", f"-Wl,-rpath,{libraries}"
    subprocess.run([compiler, "-O2", DRIVERS / source, "-o", program, *places, *options], check=True)
    return [program]


@pytest.fixture(scope="module")
def core_times(games, tmp_path_factory):
    prefix, folder = os.environ.get("HALMA_C_PREFIX"), tmp_path_factory.mktemp("core")
    command = prefix and compiled(folder, "c++", "driver.cpp", prefix, "-std=c++20", "-lhalma_core", "-pthread")
    return {title: best_times([command], moves)[0] for title, moves in games.items()}


def figure(number):
    return (
        ""
        if number is None
        else f"{number:,.0f}"
        if number >= 100
        else f"{number:.3g}"
        if number >= 1
        else f"{number:.3f}"
    )


@pytest.fixture
def compare(games, core_times, capsys):
    """Prints the table of one interface, and returns the ratios by game and call."""

    def run(interface, ours, theirs, rounds=ROUNDS):
        if not ours:
            pytest.skip(f"no build is named for {interface}")
        rows, ratios = {}, {}
        for title, moves in games.items():
            mine, other = best_times([ours, theirs], moves, rounds)
            ratios[title] = {name: other[name] / mine[name] for name in mine if name in other}
            for name in mine:
                numbers = (column.get(name) for column in (mine, other, ratios[title], core_times[title]))
                rows.setdefault(name, []).append("".join(f"{figure(number):>9}" for number in numbers))
        width = max(map(len, rows))
        heading = ["".join(f"{word:>9}" for word in ("this", "other", "ratio", "C++"))] * len(games)
        lines = {interface: [f"{title + ', µs':^36}" for title in games], "": heading} | rows
        with capsys.disabled():
            print("", *(" |".join([f"{name:{width}}", *cells]) for name, cells in lines.items()), sep="\n")
        return ratios

    return run


def in_both_pythons(driver):
    return [python and [python, "-I", DRIVERS / driver] for python in (sys.executable, os.environ.get("OTHER_PYTHON"))]


def test_python(compare, capsys):
    for title, ratios in compare("Python", *in_both_pythons("driver.py")).items():
        if ratios:
            mean, worst = (
                statistics.geometric_mean(map(ratios.get, EVERYDAY_CALLS)),
                min(EVERYDAY_CALLS, key=ratios.get),
            )
            with capsys.disabled():
                print(f"{title}: {mean:.1f}x over the ten everyday calls, and at worst {ratios[worst]:.2f}x ({worst})")


def test_c(compare, tmp_path_factory):
    prefixes = map(os.environ.get, ("HALMA_C_PREFIX", "OTHER_C_PREFIX"))
    compare(
        "C", *(one and compiled(tmp_path_factory.mktemp("c"), "cc", "driver.c", one, "-lhalma") for one in prefixes)
    )


def test_javascript(compare):
    folders = map(os.environ.get, ("HALMA_JS", "OTHER_JS"))
    compare("JavaScript", *(one and ["env", f"HALMA_JS={one}", "node", DRIVERS / "driver.mjs"] for one in folders))


def test_commands(compare):
    compare("commands", *in_both_pythons("commands.py"), rounds=1)
