"""The engine: it searches any variant, with any number of players."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import halma
from halma import _checks, _core, _stored
from halma.analysis import Line, Score, SearchResult
from halma.errors import ArgumentError, FileError
from halma.game import Game, checked_threads
from halma.move import Move, from_code

if TYPE_CHECKING:
    from halma.tables import Table

DEFAULT_SECONDS = 1.0
_SETTINGS = ("threads", "hash_mb", "level", "seed", "table", "evaluation")
_LARGEST_WEIGHTS_FILE = 1 << 20

_PlainScore = tuple[int, int | None, float]
_PlainResult = tuple[list[tuple[_PlainScore, list[int]]], int, int, float]


class Engine:
    """Finds good moves. It remembers earlier searches until `reset`, and pickles as its settings.

    `level` runs from 1, which a beginner can beat, to 10, full strength. The weaker levels never spoil a game for a
    draw. They vary their play, and `seed` makes that repeatable. With one thread and a limit by depth or nodes, a new
    engine always gives the same result. With a solved `table` it plays perfectly. `evaluation` is "learned" (the
    compiled-in weights, where a variant has them), "classic" (handcrafted) or the path of a file from `halma train`.

    >>> game = Game("winther-4x4-6", "1AAA/B1AA/BBA1/B1BB A 9")
    >>> best = Engine().search(game, depth=5)
    >>> print(best.move, best.score)
    c2-d2 wins in 1 ply
    """

    __slots__ = ("__weakref__", "_core", "_settings")

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = 64,
        *,
        level: int = _core.MAX_LEVEL,
        seed: int | None = None,
        table: Table | None = None,
        evaluation: str | os.PathLike[str] = "learned",
    ) -> None:
        threads = checked_threads(threads)
        hash_mb = _checks.integer("hash_mb", hash_mb, 1, _core.MAX_HASH_MB)
        level = _checks.integer("level", level, 1, _core.MAX_LEVEL)
        seed = None if seed is None else _checks.seed(seed)
        if table is not None:
            _checks.instance("table", table, halma.Table)
        named = isinstance(evaluation, str) and evaluation in ("learned", "classic")
        weights = b"" if named else read_weights(evaluation)
        lot = _checks.seed_or_random(seed)
        try:
            self._core = _core.Engine(
                threads, hash_mb, level, lot, evaluation == "learned", weights, None if table is None else table._core
            )
        except FileError as error:
            raise FileError(f"{os.fspath(evaluation)}: {error}") from None
        where = evaluation if named else os.fspath(Path(evaluation).absolute())
        self._settings = dict(zip(_SETTINGS, (threads, hash_mb, level, seed, table, where), strict=True))

    def search(
        self,
        game: Game,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        *,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        on_progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """The best move, within `time` seconds, `depth` plies or `nodes` positions; with no limit, in one second.

        `lines` asks for the best few moves, `moves` limits the choice, and `on_progress` gets the result at each depth.
        Other threads run meanwhile, and Ctrl-C or `stop` ends the search.

        >>> found = Engine().search(Game("halma"), depth=3, lines=2, moves=["b2-d4", "e1-f1"])
        >>> [str(line.move) for line in found.lines]
        ['b2-d4', 'e1-f1']
        """
        _checks.instance("game", game, Game)
        if time is None and depth is None and nodes is None:
            time = DEFAULT_SECONDS
        _checks.callback("on_progress", on_progress)

        def report(found: _PlainResult) -> None:
            if on_progress is not None:
                on_progress(_result(found))

        found = self._core.search(
            game._core,
            *checked_limits(time, depth, nodes),
            _checks.integer("lines", lines, 1, _core.MAX_MOVES),
            [] if moves is None else _codes(game, moves),
            None if on_progress is None else report,
        )
        return _result(found)

    def evaluate(self, game: Game) -> Score:
        """The score at a glance, without a search."""
        return _score(self._core.evaluate(_checks.instance("game", game, Game)._core))

    def stop(self) -> None:
        """Makes a running search return what it has found. Call it from another thread, or from `on_progress`."""
        self._core.stop()

    def reset(self) -> None:
        """Forgets earlier searches."""
        self._core.reset()

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._settings.items() if value is not None)
        return f"Engine({', '.join(given)})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(**self._settings)

    def __setstate__(self, state: object) -> None:
        Engine.__init__(self, **dict(zip(_SETTINGS, _stored.unpack(state, *_SETTINGS), strict=True)))


def checked_limits(time: object, depth: object, nodes: object) -> tuple[float | None, int | None, int | None]:
    return (
        None if time is None else _checks.seconds("time", time),
        None if depth is None else _checks.integer("depth", depth, 1, _core.MAX_DEPTH),
        None if nodes is None else _checks.integer("nodes", nodes, 1, 10**18),
    )


def read_weights(path: object) -> bytes:
    if not isinstance(path, (str, os.PathLike)):
        raise _checks.WrongTypeError.of("evaluation", '"learned", "classic" or the path of a weights file', path)
    try:
        with Path(path).open("rb") as file:
            weights = file.read(_LARGEST_WEIGHTS_FILE)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"cannot read the weights file {os.fspath(path)}: {cause}") from error
    if not weights:
        raise FileError(f"the weights file {os.fspath(path)} is empty")
    return weights


def _codes(game: Game, moves: object) -> list[int]:
    codes = [game._legal_code(move) for move in _checks.items("moves", moves, "a list of moves", _core.MAX_MOVES)]
    if not codes:
        raise ArgumentError("moves is empty, so there is nothing to choose from")
    return codes


def _score(plain: _PlainScore) -> Score:
    lead, plies_to_end, expectation = plain
    return Score(lead / 100, plies_to_end, expectation)


def _result(found: _PlainResult) -> SearchResult:
    plain_lines, depth, nodes, seconds = found
    lines = tuple(Line(from_code(pv[0]), _score(score), tuple(map(from_code, pv))) for score, pv in plain_lines)
    return SearchResult(lines[0].move, lines[0].score, lines[0].pv, depth, nodes, seconds, lines)
