import json
import shlex

import click
from snapshots import key_paths

import halma
from halma.cli import root
from specimens import DATA, SPECIMENS, TINY

# Between them they show every key that a command can print.
JSON_RUNS = {
    "analyse (a position)": [f"--variant {TINY} --depth 2 {table}" for table in ("--no-table", "")],
    "analyse (a game)": [f"game.halma --depth 2 {table}" for table in ("--no-table", "")],
    "analyse (in bulk)": ["game.halma --all --depth 1 --workers 1"],
    "analyse (the players)": ["game.halma --review --depth 1 --workers 1"],
    "basilinda solve": ["1 1"],
    "bench": ["--depth 1"],
    "book show": ["my.book"],
    "match": [f"engine,hash_mb=1 bot.py:fail --variant {TINY} --games 1 --depth 1 --sprt 0,10 --workers 1"],
    "perft": ["1 --divide"],
    "prove": [f"{TINY} --proof new.proof --check"],
    "puzzles": ["--variant chinese-checkers --games 5 --nodes 2000 --workers 1"],
    "selfplay": [f"--variant {TINY} --games 1 --opening-moves 1 --depth 1 --workers 1"],
    "solve": [f"{TINY} --verify 1"],
    "solve (--estimate)": [f"{TINY} --estimate"],
    "tournament": [f"engine,hash_mb=1 bot.py:fail --variant {TINY} --games 1 --depth 1 --workers 1"],
    "train": [f"new.weights --variant {TINY} --samples 1 --width 32 --workers 0"],
    "transfer": [f"--variant {TINY}"],
    "variants": [""],
    "variants (one)": ["csci561"],
}
MAPS = {"divide", "endings", "options", "verdicts"}
TUNED = {"rate"}  # a default that later releases are free to improve


def described(parameter):
    words = [] if getattr(parameter, "is_flag", False) else ["VALUE"] * max(1, parameter.nargs)
    if parameter.multiple or parameter.nargs < 0:
        words.append("...")
    default = parameter.to_info_dict()["default"]
    if parameter.required:
        words.append("(required)")
    elif default is not None and default is not False and parameter.name not in TUNED:
        words.append(f"(default {getattr(default, 'value', default)})")
    return words


def cli_lines(command=root, name="halma"):
    yield name
    if name == "halma analyze":  # another spelling
        return
    for word in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from cli_lines(command.get_command(None, word), f"{name} {word}")
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for parameter in command.params:
        for flag in [f"argument {arguments.index(parameter) + 1}:"] if parameter in arguments else parameter.opts:
            yield " ".join([name, flag, *described(parameter)])
            yield from (f"{name} {flag} {choice.name.lower()}" for choice in getattr(parameter.type, "choices", ()))


def test_commands_and_flags(keeps_promise):
    keeps_promise("cli.txt", list(cli_lines()))


def test_every_command_with_json_is_run():
    with_json = {line.removesuffix(" --json") for line in cli_lines() if line.endswith(" --json")}
    assert with_json == {f"halma {title.partition(' (')[0]}" for title in JSON_RUNS}


def test_json_keys(keeps_promise, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    halma.solve(TINY)
    halma.Book(DATA / "book_v1.book").save("my.book")
    halma.save(SPECIMENS["Record"](), "game.halma")
    (tmp_path / "bot.py").write_text("def fail(game, seconds):\n    raise RuntimeError\n")
    lines = []
    for title, runs in JSON_RUNS.items():
        for arguments in runs:
            done = cli(*shlex.split(f"{title.partition(' (')[0]} {arguments} --json"))
            assert done.status == 0, done.err
            maps = MAPS | {"moves"} if title in ("solve", "prove") else MAPS
            for line in done.out.splitlines():
                lines += (f"halma {title}: {path}" for path in key_paths(json.loads(line), maps))
    keeps_promise("json.txt", lines)
