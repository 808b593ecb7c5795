"""Positions with one clearly best move, which is not simply the longest."""

import functools
import numbers
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

from halma._support import _checks
from halma.analysis import SearchResult
from halma.bulk._engines import Searcher
from halma.bulk._games import PLACE, Task, rows_or_error, task_of
from halma.bulk._rows import OnProgress, Rows
from halma.bulk._self_play import DEFAULT_OPENING_MOVES, openings
from halma.bulk._sources import Source, read_tasks
from halma.bulk._tables import Row, Values
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.rules import Rules

_COLUMNS = (
    *PLACE,
    *("move", "lead", "gap", "nodes", "pv", "tempting", "difficulty", "theme", "played", "error"),
)
_DEFAULT_NODES = 500_000
_DEFAULT_GAMES = 100
# A candidate has to pass each of these searches: the divisor of the nodes, and the share of the gap that it must show.
_STAGES = ((100, 0.7), (10, 0.85), (1, 1.0))
_PLAYING_NODES = 1000
_MOST_LEAD = 5  # in moves; beyond it the game is decided whatever is played
_MOVES_BETWEEN = 3  # an idea stays in the position for a while, and would give the same puzzle again
# The handcrafted evaluation only counts, and the learned one knows good shapes by sight. These are their depths.
_SHALLOW_SOLVERS = {"classic": (3, 5), "learned": (1, 3)}
_LEAST_SWING = 2  # in steps


def find_puzzles(
    source: Source | None = None,
    variant: str | Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    gap: float = 0.5,
    nodes: int = _DEFAULT_NODES,
    engine: Engine | None = None,
    reading: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Rows:
    """Gives a row for each puzzle in `source`, or without one in so many `games` of self-play (by default 100).

    In a puzzle one move is at least `gap` moves better than any other, and is not the one that gains most ground. A
    search of a hundredth of `nodes` finds it, and searches of a tenth and of all of them confirm it. The other
    arguments are those of `analyse_many`.
    """
    searcher = Searcher(engine, None, None, nodes, _DEFAULT_NODES)
    if not isinstance(gap, numbers.Real) or not 0 < gap <= 100:
        raise ArgumentError(f"gap has to be above 0 and at most 100 moves, not {_checks.shown(gap)}")
    if source is None:
        count = _DEFAULT_GAMES if games is None else games
        tasks = openings("halma" if variant is None else variant, count, seed, DEFAULT_OPENING_MOVES)
    elif games is None:
        tasks = read_tasks(source, variant, reading)
    else:
        raise ArgumentError("give games to look through or a number of games to play, not both")
    work = functools.partial(rows_or_error, _COLUMNS, functools.partial(_mined, searcher, float(gap), source is None))
    settings = {"run": "puzzles", "gap": float(gap), **searcher.settings}
    return Rows(_COLUMNS, tasks, work, settings, searcher.pool(executor, workers, scheduler), on_progress)


def _mined(searcher: Searcher, gap: float, is_opening: bool, task: Task) -> Iterator[Values]:
    if is_opening:
        game = task.game()
        while not game.outcome():
            game.push(searcher.engine().search(game, nodes=_PLAYING_NODES).move)
        task = task_of(task.source, task.number, game)
    next_ply = 0
    for ply, game, played in task.positions():
        # Without its history, since the solver sees none.
        if ply >= next_ply and (puzzle := _puzzle(Game(game.rules, game.fen()), searcher, gap)):
            next_ply = ply + _MOVES_BETWEEN * game.rules.players
            yield [*task.place(ply, game), *map((puzzle | {"played": played}).get, _COLUMNS[len(PLACE) :])]


def _puzzle(game: Game, searcher: Searcher, least_gap: float) -> Row | None:
    nodes, answer = searcher.limits[2] or 0, None
    for divisor, share in _STAGES:
        found = searcher.engine().search(game, nodes=max(1, nodes // divisor), lines=2)
        gap = round(found.score.lead - found.lines[-1].score.lead, 2)
        is_open = abs(found.score.lead) <= _MOST_LEAD and (found.score.plies_to_end or 0) >= 0
        if gap < share * least_gap or not is_open or answer not in (None, found.move):
            return None
        if answer is None:
            answer, gains = found.move, _gains(game)
            if gains[answer] == max(gains.values()):
                return None
    tempting = max(gains, key=gains.__getitem__)
    return (
        {"move": str(answer), "lead": found.score.lead, "gap": gap, "nodes": nodes, "pv": " ".join(map(str, found.pv))}
        | {"tempting": str(tempting), "difficulty": _difficulty(game, found.move)}
        | {"theme": _theme(game, found, tempting)}
    )


def _gains(game: Game) -> dict[Move, int]:
    """How many steps nearer to its goal each move brings the army."""
    seat, gains = game.turn, {}
    before = game.distance_to_go(seat)
    for move in game.legal_moves():
        game.push(move)
        gains[move] = before - game.distance_to_go(seat)
        game.pop()
    return gains


def _after(game: Game, *moves: Move) -> Game:
    game = game.copy()
    for move in moves:
        game.push(move)
    return game


def _difficulty(game: Game, answer: Move) -> int:
    """One more for each shallow search that misses the answer."""
    return 1 + sum(
        Engine(hash_mb=1, evaluation=evaluation).search(game, depth=depth).move != answer
        for evaluation, depths in _SHALLOW_SOLVERS.items()
        for depth in depths
    )


def _theme(game: Game, found: SearchResult, tempting: Move) -> str:
    rules, seat, answer = game.rules, game.turn, found.move
    army = game.pieces(seat)
    if 3 * len(set(army) & set(rules.goal(seat))) >= 2 * len(army):
        return "finish"

    def longest(*moves: Move) -> int:
        return max(_gains(_after(game, *moves)).values(), default=0)

    swings = {"block": longest(tempting) - longest(answer) if rules.players > 1 else 0}
    if len(found.pv) > rules.players:
        follow_up = _gains(_after(game, *found.pv[: rules.players]))[found.pv[rules.players]]
        swings["ladder"] = follow_up - longest() + 1
    if max(swings.values()) >= _LEAST_SWING:
        return max(swings, key=swings.__getitem__)
    steps = dict(zip(rules.squares, rules.steps_to_goal(seat).tolist(), strict=True))
    return "straggler" if steps.get(answer.start or "") == max(steps[square] for square in army) else "other"
