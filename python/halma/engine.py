"""The engine: it searches any variant, with any number of players."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from halma import _core
from halma._support import _checks, _stored
from halma._support._background import Analysis
from halma._support._weights import is_word, read_weights, trained_file
from halma.analysis import LineFields, Score, SearchResult, line_of, score_of
from halma.book import Book, as_book, checked_variety
from halma.clock import Clock
from halma.errors import ArgumentError, FileError
from halma.game import Game, checked_threads
from halma.move import Move, from_code
from halma.proofs import Proof
from halma.rules import Rules
from halma.tables import Table

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from halma._support._background import Search

DEFAULT_SECONDS = 1.0
_SETTINGS = ("threads", "hash_mb", "level", "seed", "table", "evaluation")

_PlainResult = tuple[list[LineFields], int, int, float]


class Engine:
    """Searches for good moves. It remembers earlier searches until `reset`. A pickle keeps only its settings.

    `level` runs from 1 (for beginners) to 10 (full strength). Levels below 10 never block the goal to get a draw, and
    vary their play unless you give a `seed`. With one thread and a limit on depth or nodes, a new engine always gives
    the same result. With a solved `table` it plays perfectly, and with a `proof` level 10 keeps the proved win or draw.
    `evaluation` is "learned" (the built-in networks), "classic" (handcrafted), "trained" (the result of `halma train`
    for the variant) or the path of a weights file.

    With a `book` (a `Book`, a shipped one's name or a path), a search for one line within a limit answers from it where
    it can, with a depth of 0. It draws among the moves that are at most `variety` moves worse than the best.

    >>> game = Game("winther-4x4-6", "1AAA/B1AA/BBA1/B1BB A 9")
    >>> best = Engine().search(game, depth=5)
    >>> print(best.move, best.score)
    c2-d2 wins in 1 ply
    """

    __slots__ = ("__weakref__", "_book", "_core", "_options", "_settings", "_trained_for")
    MAX_LEVEL: Final = _core.MAX_LEVEL
    MAX_DEPTH: Final = _core.MAX_DEPTH
    # What `halma bench` searches: the variant, the depth and the FEN.
    BENCH_POSITIONS: Final = tuple(_core.Engine.bench_positions())
    BENCH_HASH_MB: Final = _core.BENCH_HASH_MB

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = 64,
        *,
        level: int = _core.MAX_LEVEL,
        seed: int | None = None,
        table: Table | None = None,
        evaluation: str | os.PathLike[str] = "learned",
        proof: Proof | None = None,
        book: Book | str | os.PathLike[str] | None = None,
        variety: float = 0.0,
    ) -> None:
        threads = checked_threads(threads)
        hash_mb = _checks.integer("hash_mb", hash_mb, 1, _core.MAX_HASH_MB)
        level = _checks.integer("level", level, 1, _core.MAX_LEVEL)
        seed = None if seed is None else _checks.seed(seed)
        if table is not None:
            _checks.instance("table", table, Table)
        if proof is not None:
            _checks.instance("proof", proof, Proof)
        book = None if book is None else as_book(book)
        self._book = None if book is None else book._core, checked_variety(variety)
        is_file = not is_word(evaluation, "learned", "classic", "trained")
        self._options = threads, hash_mb, level, _checks.seed_or_random(seed)
        self._trained_for: Rules | None = None
        self._core = self._new_core(table, proof, evaluation, is_file=is_file)
        where = os.fspath(Path(evaluation).absolute()) if is_file else evaluation
        self._settings: dict[str, Any] = dict(
            zip(_SETTINGS, (threads, hash_mb, level, seed, table, where), strict=True),
            proof=proof,
            book=book,
            variety=variety,
        )

    def _new_core(
        self, table: Table | None, proof: Proof | None, evaluation: str | os.PathLike[str], *, is_file: bool
    ) -> _core.Engine:
        weights = read_weights(evaluation) if is_file else b""
        known = None if table is None else table._core, None if proof is None else proof._core
        try:
            return _core.Engine(*self._options, evaluation == "learned", weights, *known, *self._book)
        except FileError as error:
            raise FileError(f"{os.fspath(evaluation)}: {error}") from None

    def _core_for(self, game: Game) -> _core.Engine:
        """Trained weights are found by the rules, so they are read when a game of other rules comes."""
        if self._settings["evaluation"] == "trained" and game.rules != self._trained_for:
            core = self._new_core(
                self._settings["table"], self._settings["proof"], trained_file(game.rules), is_file=True
            )
            self._core.reset()  # refuses while a search is running, which `stop` could no longer reach
            self._core, self._trained_for = core, game.rules
        return self._core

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
        clock: Clock | None = None,
    ) -> SearchResult:
        """Finds the best move within `time` seconds, `depth` plies or `nodes` positions. The default is one second.

        Given the player's `clock`, the engine decides how long to think. `lines` asks for several best moves, `moves`
        restricts the search to the given moves, and `on_progress` receives the result at each depth. The search
        releases the GIL, and Ctrl-C or `stop` ends it.

        >>> found = Engine().search(Game("halma"), depth=3, lines=2, moves=["b2-d4", "e1-f1"])
        >>> sorted(str(line.move) for line in found.lines)
        ['b2-d4', 'e1-f1']
        """
        if time is None and depth is None and nodes is None and clock is None:
            time = DEFAULT_SECONDS
        _checks.callback("on_progress", on_progress)
        return self._prepare(game, (time, depth, nodes), clock, lines, moves)(_core.StopFlag(), on_progress)

    def analysis(
        self,
        game: Game,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        *,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        clock: Clock | None = None,
    ) -> Analysis:
        """Starts `search` in the background. Without a limit, it runs until it is stopped or proves the result.

        >>> with Engine().analysis(Game("halma"), lines=3) as running:
        ...     deep = next(result for result in running if result.depth >= 3)
        >>> len(deep.lines)
        3
        """
        return Analysis(self._prepare(game, (time, depth, nodes), clock, lines, moves))

    def _prepare(
        self, game: Game, limits: tuple[object, object, object], clock: object, lines: object, moves: object
    ) -> Search:
        """Checks a request, and gives the search for any thread to run. The game may change meanwhile."""
        position = Game.copy(_checks.instance("game", game, Game))  # a subclass's own copy may be anything
        request = (
            *checked_limits(*limits),
            None if clock is None else _checks.instance("clock", clock, Clock)._plain(),
            _checks.integer("lines", lines, 1, _core.MAX_MOVES),
            [] if moves is None else _codes(game, moves),
        )
        _core.require_live(position)
        core = self._core_for(game)

        def run(stop: _core.StopFlag, listen: Callable[[SearchResult], object] | None) -> SearchResult:
            def report(found: _PlainResult) -> None:
                if listen is not None:
                    listen(_result(found))

            return _result(core.search(position, *request, stop, None if listen is None else report))

        return run

    def _move(self, game: Game, nodes: int, seed: int) -> Move:
        """For the environments, which give each game a seed of its own."""
        return from_code(self._core_for(game).move(Game.copy(game), nodes, seed))

    def evaluate(self, game: Game) -> Score:
        """Returns the static evaluation of the position, without searching."""
        return score_of(self._core_for(_checks.instance("game", game, Game)).evaluate(game))

    def evaluate_moves(self, game: Game, moves: Iterable[Move | str] | None = None) -> NDArray[np.float64]:
        """Returns the mover's static lead after each legal move, or after each of `moves`, without searching.

        >>> game = Game("halma-8x8")
        >>> Engine().evaluate_moves(game).shape == (len(game.legal_moves()),)
        True
        """
        core = self._core_for(_checks.instance("game", game, Game))
        return core.evaluate_moves(game, None if moves is None else _codes(game, moves))

    def stop(self) -> None:
        """Makes a running search return what it has found. Call it from another thread, or from `on_progress`."""
        self._core.stop()

    def reset(self) -> None:
        """Forgets earlier searches."""
        self._core.reset()

    def __repr__(self) -> str:
        shown = self._settings if self._settings["book"] else self._settings | {"variety": None}
        given = (f"{name}={value!r}" for name, value in shown.items() if value is not None)
        return f"Engine({', '.join(given)})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(**self._settings)

    def __setstate__(self, state: object) -> None:
        settings = dict(zip(_SETTINGS, _stored.unpack(state, *_SETTINGS), strict=True))
        Engine.__init__(self, **settings, **_stored.added_later(state, proof=None, book=None, variety=0.0))


def checked_limits(time: object, depth: object, nodes: object) -> tuple[float | None, int | None, int | None]:
    return (
        None if time is None else _checks.seconds("time", time),
        None if depth is None else _checks.integer("depth", depth, 1, _core.MAX_DEPTH),
        None if nodes is None else _checks.integer("nodes", nodes, 1, 10**18),
    )


def _codes(game: Game, moves: object) -> list[int]:
    codes = [game._legal_code(move) for move in _checks.items("moves", moves, "a list of moves", _core.MAX_MOVES)]
    if not codes:
        raise ArgumentError("moves is empty, so there is nothing to choose from")
    return codes


def _result(found: _PlainResult) -> SearchResult:
    plain_lines, depth, nodes, seconds = found
    lines = tuple(map(line_of, plain_lines))
    return SearchResult(lines[0].move, lines[0].score, lines[0].pv, depth, nodes, seconds, lines)
