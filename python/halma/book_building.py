"""Growing an opening book by search, and adding games to it."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
import os
import time as clock
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from pathlib import Path

from halma import _core
from halma._support import _checks
from halma._support._atomic import replacing
from halma._support._executors import Workers
from halma._support._locks import locked
from halma.analysis import SearchResult
from halma.book import Book
from halma.bulk._engines import fresh_engine
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.move import from_code
from halma.records import Record
from halma.rules import Rules

DEFAULT_PLIES = 30
_LINES = 3
# A round's searches cannot learn from each other, so it stays a small share of the book.
_SMALLEST_ROUND, _ROUNDS_IN_BOOK, _LARGEST_ROUND = 4, 32, 256


def build_book(
    path: str | os.PathLike[str],
    variant: str | Rules | Book | None = None,
    *,
    searches: int = 1000,
    time: float | None = None,
    nodes: int | None = None,
    weight: int | None = None,
    below: Game | None = None,
    workers: int | None = None,
    executor: futures.Executor | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Book:
    """Grows the book in a file by drop-out expansion until it has had `searches` searches in all, and returns it.

    A new file needs a `variant`, or in its place a `Book` to copy. The book is saved after each round of searches, so
    the same call resumes a run that was stopped. The result does not depend on that, nor on how the work is spread. The
    run ends with the round in which `time` seconds are up.

    Each search takes `nodes` positions. A line that gives up a whole move ends `weight` plies sooner than the main
    line, so a small weight makes a wide book. The book remembers both, and a new one has 2,000,000 and 50. `below`
    confines the growth to what follows a game's moves. `on_progress` receives the number of searches so far.

    >>> book = build_book("small.book", "halma-8x8", searches=20, nodes=1000, workers=1)
    >>> book.searches, len(book.moves(Game("halma-8x8")))
    (20, 24)
    """
    wanted = _checks.integer("searches", searches, 1, 10**9)
    deadline = math.inf if time is None else clock.monotonic() + _checks.seconds("time", time)
    nodes = None if nodes is None else _checks.integer("nodes", nodes, 1, 10**18)
    weight = None if weight is None else _checks.integer("weight", weight, 0, _core.MAX_BOOK_WEIGHT)
    _checks.callback("on_progress", on_progress)
    target = _target(path)
    with Workers(executor, workers, scheduler) as pool, _editing(target, variant) as (builder, rules):
        line = Game(rules) if below is None else _checks.instance("below", below, Game)
        search = functools.partial(_search, rules, builder.grow_with(nodes, weight))
        while True:
            size = min(max(_SMALLEST_ROUND, builder.searches // _ROUNDS_IN_BOOK), _LARGEST_ROUND)
            tasks = builder.next_tasks(line, min(size, max(0, wanted - builder.searches)))
            for (fen, _), found in zip(tasks, pool.map(search, tasks), strict=True):
                scored = [
                    (one.move._code, one.score.lead, one.score.plies_to_end, one.score.expectation)
                    for one in found.lines
                ]
                builder.add_search(Game(rules, fen), scored, found.nodes)
                if on_progress is not None:
                    on_progress(builder.searches)
            _save(builder, target)
            if not tasks or clock.monotonic() >= deadline:
                return Book(target)


def add_to_book(
    path: str | os.PathLike[str],
    games: Iterable[Record | Game],
    variant: str | Rules | Book | None = None,
    *,
    plies: int = DEFAULT_PLIES,
) -> Book:
    """Tallies the first `plies` of each game, with its result, in the book in a file, and returns the book.

    A new file is for `variant`, which may be a `Book` to copy, or else for the first game's variant. After an error
    none of the games has been added.

    >>> game = Game("ugolki")
    >>> game.push("c3-c4")
    >>> book = add_to_book("club.book", [game, game])
    >>> [(str(one.move), one.games) for one in book.moves(Game("ugolki"))]
    [('c3-d3', 2), ('c3-c4', 2)]
    """
    plies = _checks.integer("plies", plies, 1, 10**6)
    target = _target(path)
    results = map(_with_result, _checks.iterator("games", games, "records or games"))
    first = next(results, None)
    if first is None:
        raise ArgumentError("there are no games to add")
    if variant is None and not target.exists():
        variant = first[0].rules
    with _editing(target, variant) as (builder, rules):
        for number, (game, winners) in enumerate(itertools.chain([first], results), 1):
            if not builder.fits(game.rules._core):
                raise ArgumentError(f"game {number} is of {game.rules}, but the book is for {rules}")
            builder.add_game(game, winners, plies)
        _save(builder, target)
        return Book(target)


def _with_result(given: object) -> tuple[Game, list[int] | None]:
    if not isinstance(given, Record | Game):
        raise _checks.WrongTypeError.of("a game", "a Record or a Game", given)
    game, result = (given.game, given.result) if isinstance(given, Record) else (given, given.outcome())
    return game, None if result is None else list(result.winners)


def _target(path: str | os.PathLike[str]) -> Path:
    if isinstance(path, str) and path in Book.SHIPPED:
        raise ArgumentError(f"{path} is a shipped book, which cannot be changed; name a file, such as {path}.book")
    return _checks.absolute_path(path)


@contextlib.contextmanager
def _editing(target: Path, variant: str | Rules | Book | None) -> Iterator[tuple[_core.BookBuilder, Rules]]:
    if not os.path.isdir(target.parent):  # noqa: PTH112 - Path.is_dir raises for a folder that we may not enter
        raise FileError(f"cannot write {target}: there is no folder {target.parent}")
    with locked(target, f"another run is changing the book {target}"):
        wanted = variant.rules if isinstance(variant, Book) else variant
        origin = Book(target) if target.exists() else variant
        if origin is None:
            raise ArgumentError(f"there is no book {target} yet, and a new one needs a variant")
        if not isinstance(origin, Book):
            yield _core.BookBuilder(Rules(origin)._core), Rules(origin)
        elif wanted is None or origin.fits(wanted):
            yield _core.BookBuilder(origin._core), origin.rules
        else:
            raise FileError(f"{target} is a book for {origin.rules}, not for {Rules(wanted)}")


def _save(builder: _core.BookBuilder, target: Path) -> None:
    with replacing(target) as stream:
        stream.write(builder.bytes())


def _search(rules: Rules, nodes: int, task: tuple[str, list[int]]) -> SearchResult:
    fen, moves = task
    return fresh_engine().search(Game(rules, fen), nodes=nodes, lines=_LINES, moves=map(from_code, moves))
