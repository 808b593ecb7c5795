"""Games of the engine against itself, as labelled positions."""

import functools
import itertools
import random
from concurrent.futures import Executor

from halma._support import _checks
from halma.bulk._analysis import DEFAULT_NODES, scored_row
from halma.bulk._engines import Searcher
from halma.bulk._games import COLUMNS, SEATS, Task, task_of
from halma.bulk._rows import OnProgress, Rows
from halma.bulk._sources import Tasks
from halma.bulk._tables import Values
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.game import Game
from halma.records._hints import rules_named
from halma.rules import Rules

DEFAULT_OPENING_MOVES = 4
_TRIES_FOR_A_NEW_OPENING = 1000
_SEAT, _RESULT = COLUMNS.index("seat"), COLUMNS.index("result")


def self_play(
    variant: str | Rules = "halma",
    games: int = 100,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    seed: int = 0,
    opening_moves: int = DEFAULT_OPENING_MOVES,
    engine: Engine | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Rows:
    """Plays games, and gives a row for each move with the game's `result`. The other arguments are `analyse_many`'s.

    Each seat begins with `opening_moves` random forward moves. No two games reach the same position by them, or its
    mirror image, so no game comes twice. As in a match, the rules get `win=filled` where they can.

    >>> rows = list(self_play("halma,size=5,pieces=3", 2, nodes=100, opening_moves=1, workers=1))
    >>> rows[0]["variant"], rows[0]["ply"], rows[-1]["game"]
    ('halma,size=5,pieces=3,win=filled', 1, 2)
    """
    searcher = Searcher(engine, time, depth, nodes, DEFAULT_NODES)
    tasks, pool = openings(variant, games, seed, opening_moves), searcher.pool(executor, workers, scheduler)
    settings = {"run": "self-play", "seed": _checks.seed(seed), **searcher.settings}
    return Rows(COLUMNS, tasks, functools.partial(_played, searcher), settings, pool, on_progress)


def openings(variant: str | Rules, games: int, seed: int, opening_moves: int) -> Tasks:
    """They all have one length and end in different positions. More games begin with those of fewer."""
    start = Game(Rules(variant).for_match())
    games = _checks.integer("games", games, 1, 10**9)
    plies = start.rules.players * _checks.integer("opening_moves", opening_moves, 0, 100)
    chance, seen = random.Random(_checks.seed(seed) % 2**64), set[int]()

    def drawn(number: int) -> Task:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = start.copy()
            while len(game.moves) < plies and (moves := game.forward_moves() or game.legal_moves()):
                game.push(moves[int(chance.random() * len(moves))])  # only random() is the same in every Python
            if not game.outcome() and (key := game.key(canonical=True)) not in seen:
                seen.add(key)
                return task_of("self-play", number, game)
        raise ArgumentError(
            f"only {number - 1:,} different openings of {opening_moves} moves a seat were found; ask for fewer games,"
            " or for another number of opening moves"
        )

    return ((drawn(number), number / games) for number in range(1, games + 1))


def _played(searcher: Searcher, task: Task) -> list[Values]:
    game, opening, rows = Game(rules_named(task.variant), task.fen), iter(task.moves.split()), []
    for ply in itertools.count(1):
        found = searcher.engine().search(game, *searcher.limits)
        move = next(opening, None) or str(found.move)
        rows.append(scored_row(task, ply, game, found, move))
        game.push(move)
        if outcome := game.outcome():
            task = task._replace(winners=outcome.winners)
            break
    for row in rows:
        row[_RESULT] = task.points(SEATS.index(row[_SEAT]))
    return [*rows]
