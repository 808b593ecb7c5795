"""`variants`, `perft` and `bench`, and bad input to all the terminal commands."""

import io
import json
import re
import subprocess
import sys
import time

import pytest

import halma
from halma.cli.output import Progress

FINISHED = "1AAA/B1AA/BB1A/B1BB B 9"


def test_variants_lists_every_preset_with_its_name_and_rules(cli):
    rows = {line.split()[0]: re.split("  +", line)[1:] for line in cli("variants").out.splitlines()[1:]}
    assert list(rows) == halma.variants()
    assert rows["halma-8x8"] == ["Grasshopper", "8×8", "2", "10", "Halma on a chessboard."]
    assert rows["chinese-checkers-6p"][:4] == ["Chinese Checkers for six", "star of 121", "6", "10"]
    assert len({title for title, *_ in rows.values()}) == len(rows)


def test_variants_as_json(cli):
    facts = {one["variant"]: one for one in json.loads(cli("variants", "--json").out)}
    assert facts["halma-teams"]["options"] == {"teams": "true"}
    assert (facts["halma-teams"]["players"], facts["halma-teams"]["pieces"]) == (4, 13)
    assert json.loads(cli("variants", "grasshopper", "--json").out) == facts["halma-8x8"]


def test_a_variant_is_explained_by_its_own_rules_alone(cli):
    text = " ".join(cli("variants", "halma,vacate=40").out.split())
    assert "after your move 40" in text
    assert "backward" not in text
    assert "backward" in cli("variants", "--variant", "winther-5x5-6").out
    assert "adjacent" not in cli("variants", "super-halma").out
    text = " ".join(cli("variants", "corners").out.split())
    assert "the other has one reply" in text
    assert "more pieces in their goal wins" in text


@pytest.mark.parametrize(
    ("arguments", "nodes"),
    [([0], 1), ([3], 85440), ([4, "--hash", 4], 4562496), (["--depth", 3, "--threads", 2], 85440)],
)
def test_perft(cli, arguments, nodes):
    assert cli("perft", *arguments).out.split()[:2] == ["nodes", str(nodes)]


def test_perft_divides(cli):
    result = json.loads(cli("perft", 3, "--variant", "winther-4x4-6", "--divide", "--json").out)
    assert (result["nodes"], sum(result["divide"].values()), len(result["divide"])) == (442, 442, 12)
    assert "b2-d4: 40\n" in cli("perft", 2, "--divide").out


def test_bench_counts_the_same_nodes_each_time(cli):
    first, again, deeper = (json.loads(cli("bench", "--depth", depth, "--json").out) for depth in (3, 3, 4))
    assert first["nodes"] == again["nodes"] == sum(one["nodes"] for one in first["positions"]) < deeper["nodes"]
    assert [one["depth"] for one in first["positions"]] == [3] * len(halma.Engine.BENCH_POSITIONS)
    text = cli("bench", "--depth", 3).out
    assert f"nodes   {first['nodes']}\n" in text
    assert f"kernel  {first['kernel']}\n" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["variants", "hlama"], "did you mean halma?"),
        (["perft"], "give a depth"),
        (["perft", -1], "negative"),
        (["perft", 1000], "depth has to be"),
        (["perft", "three"], "depth"),
        (["perft", 2, "--depth", 3], "once"),
        (["perft", 2, "--threads", 0], "threads has to be"),
        (["perft", 2, "--hash", 10**6], "hash_mb has to be"),
        (["perft", 64, "--hash", 1, "--variant", "halma,size=4,pieces=1"], "does not fit in 64 bits"),
        (["perft", 2, "--variant", ""], "preset"),
        (["perft", 2, "--variant", "halma,teams=true"], "teams"),
        (["perft", 2, "--fen", "16/16 A 1"], "rows"),
        (["perft", 2, "--\x1b[2J"], "No such option"),
        (["perft", 2, "--thread", 1], "Did you mean '--threads'?"),
        (["perft", 2, "--threads"], "requires an argument"),
        (["perft", 2, "--threads", 1.5], "'--threads': '1.5' is not a valid integer"),
        (["perft", 2, "--json=yes"], "does not take a value"),
        (["perft", 2, 3], "unexpected extra argument"),
        (["perf", 2], "Did you mean 'perft'?"),
        (["basilinda", "--json"], "No such option"),
        (["convert"], "Missing argument file"),
        (["convert", "game.txt", "--to", "pgn"], "is not one of 'record', 'moves',"),
        (["bench", "--depth", 0], "depth has to be"),
        (["analyse", "--lines", 0], "lines has to be"),
        (["analyse", "--json", "--format", "csci561"], "not both"),
        (["analyse", "--format", "csci561", "--variant", "halma-8x8"], "16×16"),
        (["analyse", "--plot", "plot.svg"], "whole game"),
        (["play", "--level", 11], "level has to be"),
        (["play", "--players", "engine:x"], "level has to be"),
        (["play", "--players", "Ann,Bo,Cy"], "2 seats"),
        (["play", "--players", "A=Ann,a=Bo"], "twice"),
        (["play", "--players", "Ann,"], "empty"),
        (["play", "--seat", "C"], "no seat 'C'"),
        (["play", "--seat", "A", "--players", "Ann"], "not both"),
        (["play", "--save", "nowhere/game.halma"], "no folder"),
        (["play", "--resume"], "no unfinished game"),
        (["play", "-"], "standard input"),
        *(
            ([command, *arguments], cause)
            for command in ("analyse", "play")
            for arguments, cause in [
                (["--time", -1], "time has to be"),
                (["--time", "nan"], "time has to be"),
                (["--depth", 10**30], "depth has to be"),
                (["--nodes", 0], "nodes has to be"),
                (["--threads", 10**6], "threads has to be"),
                (["--hash-mb", -5], "hash_mb has to be"),
                (["--variant", "chinese-chekers"], "did you mean chinese-checkers?"),
                (["--variant", "winther-4x4-6", "--fen", FINISHED], "over"),
                (["--variant", "winther-4x4-6", "--fen", "1BBB/A1BB/AA1B/AA2 A 1"], "5"),
                (["--ply", 1], "--ply has to be"),
                (["--table", "missing.table"], "missing.table"),
                (["missing.halma"], "cannot read missing.halma"),
            ]
        ),
    ],
    ids=str,
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HALMA_GAMES", str(tmp_path / "games"))
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert result.err.removesuffix("\n").isprintable()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["", "analyse", "basilinda", "basilinda solve"])
def test_the_help_gives_flags_no_value(cli, command):
    shown = cli(*command.split(), "--help").out
    assert "--help" in shown
    assert "bool" not in shown.lower()


def test_flags_mix_with_arguments_and_take_any_value(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    halma.save(halma.Game("halma-8x8"), "-game.txt")
    assert ">--json<" in cli("show", "--caption", "--json", "--", "-game.txt").out
    assert cli("convert", "./-game.txt", "--to=FEN", "fen.txt").status == 0
    assert halma.Game("halma-8x8").fen() in (tmp_path / "fen.txt").read_text()
    assert cli("analyze", "--help").out.replace("analyze", "analyse") == cli("analyse", "-h").out


@pytest.mark.parametrize("command", ["--help", "perft 1", "analyse --depth 1 --json"])
def test_a_short_command_loads_nothing_slow(command):
    program = "import sys; from halma.cli import run; assert not run(sys.argv[1:]); print(*sys.modules)"
    loaded = (
        subprocess.check_output([sys.executable, "-c", program, *command.split()], text=True).split("\n")[-2].split()
    )
    assert "halma.cli" in loaded
    assert not {"numpy", "rich", "halma.match", "halma.svg", "halma.records._formats"} & set(loaded)


def test_a_bar_appears_on_a_terminal_and_shows_what_came_before_it(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", screen := Terminal())
    with Progress("counting", total=4) as bar:
        bar.update(completed=1)
        for _ in range(3000):
            if "25%" in screen.getvalue():
                break
            time.sleep(0.01)
        bar.update(completed=3, description="checking")
    assert re.search("counting.*25%.*checking.*75%", screen.getvalue(), re.DOTALL)
