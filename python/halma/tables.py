"""Solved variants: the verdict of perfect play on every position."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, cast

from halma import _core
from halma._support import _checks, _stored
from halma._support._cache import cache_folder
from halma.errors import FileError, StateError
from halma.game import Game, checked_threads
from halma.move import Move, from_code
from halma.rules import Rules

Result = Literal["win", "draw", "loss"]

_being_solved: ContextVar[tuple[str, ...]] = ContextVar("being_solved", default=())  # by this thread


@dataclass(frozen=True)
class Verdict(_stored.Versioned):
    """The result of perfect play for the player to move. `plies` is the fastest win against the longest defence.

    >>> print(Verdict("win", 25), "or", Verdict("draw", None))
    win in 25 or draw
    """

    result: Result
    plies: int | None = None
    exact: ClassVar[bool] = True  # False where a proof gives only an upper bound for `plies`

    def __str__(self) -> str:
        return self.result if self.plies is None else f"{self.result} in {self.plies}"

    @property
    def words(self) -> str:
        """The verdict as a phrase about a move, such as "draws" or "wins in 25 plies"."""
        if self.plies is None:
            return "draws"
        plies = f"{'' if self.exact else 'at most '}{self.plies:,} {'ply' if self.plies == 1 else 'plies'}"
        return f"{'wins' if self.result == 'win' else 'loses'} in {plies}"


@dataclass(frozen=True)
class Counts(_stored.Versioned):
    """The results of all placements of the two armies with A to move. `already_won` means that A has arrived."""

    wins: int
    losses: int
    draws: int
    already_won: int


@dataclass(frozen=True)
class Progress(_stored.Versioned):
    """How far `solve` has come: its stage, the share of that stage that is done, and the distance from the end.

    The stages are waiting (for another process), resuming, counting, solving, saving (a checkpoint) and writing.
    """

    stage: str
    fraction: float
    plies: int


@dataclass(frozen=True)
class Cost(_stored.Versioned):
    """The size of a table, and the memory and disk space needed to compute it. `summary` states these in one line."""

    positions: int
    table_bytes: int
    memory_bytes: int
    disk_bytes: int
    summary: str


class Table:
    """A solved variant, opened from its file. Threads may share it, and it pickles as its path.

    Verdicts ignore a game's earlier repetitions and `max_moves`: endless play is a draw.

    >>> table = Table(solve("halma,size=4,pieces=1").path)
    >>> table.rules, table.counts.already_won
    (Rules('halma,size=4,pieces=1'), 15)
    """

    __slots__ = ("_core", "_path")

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = _checks.absolute_path(path)
        self._core = _core.Table(os.fsencode(self._path))

    @classmethod
    def cached(cls, variant: str | Rules) -> Table | None:
        """Opens the variant's table from the cache folder, or returns None. A damaged or mismatched one is an error."""
        rules = Rules(variant)
        path = _cache_path(rules)
        if not os.path.exists(path):  # noqa: PTH110, since Path.exists raises for a folder that we may not enter
            return None
        table = cls(path)
        if not table._core.fits(rules._core):
            raise FileError(f"the cache's {path} holds a table of {table.rules}, not of {rules}; delete it")
        return table

    @property
    def path(self) -> Path:
        return self._path

    @property
    def rules(self) -> Rules:
        """The table also serves rules that differ from these in `first`, `max_moves` or `play_on`."""
        return Rules(self._core.variant)

    @property
    def counts(self) -> Counts:
        return Counts(*self._core.counts())

    @property
    def longest(self) -> int:
        """The most plies that any win takes."""
        return self._core.longest

    def probe(self, game: Game) -> Verdict:
        """The verdict for the seat to move. Once an army has arrived, it is a win or a loss in 0.

        >>> solve("winther-4x4-6").probe(Game("winther-4x4-6"))
        Verdict(result='win', plies=25)
        """
        return _verdict(*self._core.probe(_checks.instance("game", game, Game)))

    def verdicts(self, game: Game) -> dict[Move, Verdict]:
        """The verdict on each legal move, for the mover and with the move included. The best come first.

        >>> verdicts = solve("winther-4x4-6").verdicts(Game("winther-4x4-6"))
        >>> next(iter(verdicts)), str(verdicts[Move("c1", "d1")])
        (Move('b1', 'c2'), 'loss in 20')
        """
        judged = self._core.judge_moves(_checks.instance("game", game, Game))
        return {from_code(code): _verdict(*verdict) for code, verdict in judged}

    def verify(self, samples: int = 100_000, seed: int = 0) -> None:
        """Checks the whole file against its checksums, and random positions against their successors.

        Raises a FileError at the first fault.

        >>> solve("winther-4x4-6").verify(samples=1000)
        """
        samples = _checks.integer("samples", samples, 0, 10**15)
        self._core.verify(samples, _checks.seed(seed) % 2**64)

    def __repr__(self) -> str:
        return f"Table({str(self._path)!r})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(path=str(self._path))

    def __setstate__(self, state: object) -> None:
        Table.__init__(self, *_stored.unpack(state, "path"))


def solve(
    variant: str | Rules,
    path: str | os.PathLike[str] | None = None,
    *,
    threads: int | None = None,
    checkpoint_every: float = _core.CHECKPOINT_SECONDS,
    on_progress: Callable[[Progress], Any] | None = None,
) -> Table:
    """The table of a variant for two players, from `path` or the cache folder. If it is not there yet, it is solved.

    Solving uses every core unless `threads` says otherwise. It saves a checkpoint every so many seconds, and after
    Ctrl-C or a kill the same call goes on from there. A variant that cannot fit is refused at once.

    >>> solve("winther-4x4-6").counts
    Counts(wins=540574, losses=299364, draws=841532, already_won=210)
    """
    rules = Rules(variant)
    target = _cache_path(rules) if path is None else _checks.absolute_path(path)
    threads = _threads_or_cores(threads)
    seconds = _checks.seconds("checkpoint_every", checkpoint_every)
    _checks.callback("on_progress", on_progress)
    report = None if on_progress is None else lambda *progress: on_progress(Progress(*progress))
    file = os.path.realpath(target)
    if file in _being_solved.get():
        raise StateError(f"{target} is being solved, so its own on_progress would wait for it for ever")
    table, before = Table.__new__(Table), _being_solved.set((*_being_solved.get(), file))
    try:
        table._path, table._core = target, _core.solve(rules._core, os.fsencode(target), threads, seconds, report)
    finally:
        _being_solved.reset(before)
    return table


def solve_cost(variant: str | Rules) -> Cost:
    """Estimates the memory and disk space that `solve` would need, without solving anything.

    >>> solve_cost("winther-4x4-6").positions
    1681680
    """
    positions, table, memory, disk, summary = _core.solve_cost(Rules(variant)._core)
    return Cost(round(positions), round(table), round(memory), round(disk), summary)


def _cache_path(rules: Rules) -> Path:
    return cache_folder() / _core.table_file_name(rules._core)


def _threads_or_cores(threads: int | None) -> int:
    if threads is not None:
        return checked_threads(threads)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _core.MAX_THREADS)


def _verdict(result: str, plies: int | None) -> Verdict:
    return Verdict(cast("Result", result), plies)
