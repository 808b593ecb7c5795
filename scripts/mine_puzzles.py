"""Mines the puzzles that the browser board ships. It gives the same files every time, until the engine changes."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import halma

FOLDER = Path(__file__).parents[1] / "python" / "halma" / "web" / "static" / "puzzles"
GAMES = {"halma": 500, "chinese-checkers": 700, "ugolki": 450}
# Between strong players of classic Halma, hardly any move stands out before the ending. These games supply the middle.
AMATEUR_GAMES = {"halma": 240}
AMATEUR_LEVEL, AMATEUR_PLIES, AMATEUR_GAP = 4, 110, 0.35
PUZZLES = 100
NODES = 500_000
PLIES_SHOWN = 5
MOST_WITH_ONE_ANSWER = 2

Row = dict[str, Any]


def amateur_game(variant: str, seed: int) -> halma.Game:
    game, engine = halma.Game(halma.Rules(variant).for_match()), halma.Engine(hash_mb=1, level=AMATEUR_LEVEL, seed=seed)
    while len(game.moves) < AMATEUR_PLIES and not game.outcome():
        game.push(engine.search(game, nodes=200).move)
    return game


def mined(variant: str) -> list[Row]:
    games = (amateur_game(variant, seed) for seed in range(AMATEUR_GAMES.get(variant, 0)))
    found = halma.bulk.find_puzzles(variant=variant, games=GAMES[variant], nodes=NODES)
    return [*found, *halma.bulk.find_puzzles(games, gap=AMATEUR_GAP, nodes=NODES)]


def varied(rows: Iterable[Row]) -> list[Row]:
    """Takes turns among the kinds of puzzle, and of each kind takes the clearest first."""
    kinds: defaultdict[tuple[int, str, int], list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row["gap"]):
        if row["theme"] != "other":  # the solver should be able to see why the answer is right
            kinds[row["difficulty"], row["theme"], third_of_game(row)].append(row)
    chosen: list[Row] = []
    for row in itertools.chain.from_iterable(itertools.zip_longest(*kinds.values())):
        is_new = row and not any(game_of(row) == game_of(other) or row["fen"] == other["fen"] for other in chosen)
        if is_new and sum(row["move"] == other["move"] for other in chosen) < MOST_WITH_ONE_ANSWER:
            chosen.append(row)
    return sorted(chosen[:PUZZLES], key=lambda row: row["difficulty"])


def game_of(row: Row) -> tuple[str | None, int]:
    return row["source"], row["game"]


def third_of_game(row: Row) -> int:
    game, start = halma.Game(row["variant"], row["fen"]), halma.Game(row["variant"])
    return 3 * game.distance_to_go(game.turn) // start.distance_to_go(game.turn)


def shipped(row: Row) -> Row:
    line = row["pv"].split()[:PLIES_SHOWN]
    facts = {name: row[name] for name in ("lead", "gap", "tempting", "difficulty", "theme")}
    return {"fen": row["fen"], "move": row["move"], "line": line, **facts}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for variant in GAMES:
        found = mined(variant)
        head = json.dumps({"format": 1, "variant": found[0]["variant"], "nodes": NODES})
        lines = [json.dumps(shipped(row)) for row in varied(found)]
        halma.files.write_text(FOLDER / f"{variant}.json", [head[:-1], ', "puzzles": [\n', ",\n".join(lines), "\n]}\n"])
        print(f"{variant}: {len(lines)} of the {len(found)} puzzles found")


if __name__ == "__main__":
    main()
