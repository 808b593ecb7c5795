"""How often the ordinary search keeps a position's value, with a solved table as the judge.

    python bench/table_accuracy.py winther-4x4-6 --positions 1000 --time 0.1 --log 4x4.jsonl

The positions come from games that the engine plays against itself, with a random move now and then for variety. A
position counts once, and only if some move would spoil it: turn a win into a draw or a loss, or a draw into a loss.
Each is searched afresh, without its history or the table. With --log, a run that is started again goes on.
"""

import argparse
import itertools
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import halma
from halma.cli.output import Progress

# How the games are played. Node limits make the sample the same on every machine.
PLAYER_NODES = (300, 1000, 3000)
RANDOM_OPENING_PLIES = 2
RANDOM_MOVE_SHARE = 0.1
MOST_PLIES = 80
GAMES_WITHOUT_NEWS = 200

Entry = dict[str, Any]


def play(rules: halma.Rules, seed: str) -> Iterator[halma.Game]:
    """Each position of one game, without its history."""
    lot = random.Random(seed)
    game, engine, nodes = halma.Game(rules), halma.Engine(hash_mb=1), lot.choice(PLAYER_NODES)
    while game.outcome() is None and len(game.moves) < MOST_PLIES:
        yield halma.Game(rules, game.fen())
        at_random = len(game.moves) < RANDOM_OPENING_PLIES or lot.random() < RANDOM_MOVE_SHARE
        game.push(lot.choice(game.legal_moves()) if at_random else engine.search(game, nodes=nodes).move)


def critical_positions(table: halma.Table, seed: int) -> Iterator[halma.Game]:
    seen: set[int] = set()
    last_news = 0
    for number in itertools.count():
        if number > last_news + GAMES_WITHOUT_NEWS:
            return
        for game in play(table.rules, f"{seed}/{number}"):
            if game.key() not in seen and len({verdict.result for verdict in table.verdicts(game).values()}) > 1:
                seen.add(game.key())
                last_news = number
                yield game


def judge(table: halma.Table, engine: halma.Engine, game: halma.Game, limit: Entry) -> Entry:
    engine.reset()
    move, verdicts, value = engine.search(game, **limit).move, table.verdicts(game), table.probe(game)
    return {
        "fen": game.fen(),
        "value": value.result,
        "plies": value.plies,
        "move": str(move),
        "after": verdicts[move].result,
        "chance": sum(verdict.result == value.result for verdict in verdicts.values()) / len(verdicts),
    }


def read_log(path: Path, settings: Entry) -> list[Entry]:
    """The entries so far. It starts a new log, and drops a last line that a kill cut short."""
    first_line = json.dumps(settings).encode() + b"\n"
    content = (path.read_bytes() if path.exists() else b"") or first_line
    if not content.startswith(first_line):
        raise SystemExit(f"{path} is not the log of a run with these settings: {json.dumps(settings)}")
    whole = content[: content.rindex(b"\n") + 1]
    with path.open("ab") as log:
        if log.tell() == 0:
            log.write(whole)
        else:
            log.truncate(len(whole))
    return [json.loads(line) for line in whole.splitlines()[1:]]


def wilson_interval(kept: int, total: int, z: float = 1.96) -> tuple[float, float]:
    middle = (kept + z * z / 2) / (total + z * z)
    spread = z / (total + z * z) * math.sqrt(kept * (total - kept) / total + z * z / 4)
    return middle - spread, middle + spread


def print_summary(entries: list[Entry]) -> None:
    groups = {"all": entries} | {value: [one for one in entries if one["value"] == value] for value in ("win", "draw")}
    for name, group in groups.items():
        if not group:
            continue
        kept = sum(one["after"] == one["value"] for one in group)
        low, high = wilson_interval(kept, len(group))
        chance = sum(one["chance"] for one in group) / len(group)
        print(
            f"{name:5}{kept} of {len(group)} kept: {kept / len(group):.1%} (95% interval {low:.1%} to {high:.1%});"
            f" a random move keeps {chance:.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variant", help="it is solved first, unless its table is in the cache")
    parser.add_argument("--positions", type=int, default=1000)
    limits = parser.add_mutually_exclusive_group()
    limits.add_argument("--time", type=float, default=0.1, help="seconds for each search")
    limits.add_argument("--nodes", type=int, help="nodes for each search")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", type=Path, help="one line of JSON for each position")
    parser.add_argument("--misses", action="store_true", help="list the positions that were spoilt")
    arguments = parser.parse_args()

    limit = {"time": arguments.time} if arguments.nodes is None else {"nodes": arguments.nodes}
    table, engine = halma.solve(arguments.variant), halma.Engine()
    settings = {"format": 1, "variant": str(table.rules), "seed": arguments.seed, **limit}
    entries = read_log(arguments.log, settings)[: arguments.positions] if arguments.log else []
    games = itertools.islice(critical_positions(table, arguments.seed), arguments.positions)
    with Progress("searching", total=arguments.positions) as bar:
        for index, game in enumerate(games):
            bar.update(completed=index)
            if index < len(entries):
                if entries[index]["fen"] != game.fen():
                    raise SystemExit(f"{arguments.log} was begun with an engine that plays differently")
                continue
            entries.append(judge(table, engine, game, limit))
            if arguments.log:
                with arguments.log.open("a") as log:
                    print(json.dumps(entries[-1]), file=log)
    print(json.dumps(settings))
    print_summary(entries)
    for one in entries if arguments.misses else ():
        if one["after"] != one["value"]:
            print(f"{one['fen']}: {halma.Verdict(one['value'], one['plies'])}, but {one['move']} is a {one['after']}")


if __name__ == "__main__":
    main()
