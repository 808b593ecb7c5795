"""Proving who wins from one position, where no table could hold them all."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, cast

from halma import _core
from halma._support import _checks, _stored
from halma._support._weights import is_word, read_weights, trained_file
from halma.game import Game
from halma.move import Move, from_code
from halma.rules import Rules
from halma.tables import Result, Verdict, _threads_or_cores


@dataclass(frozen=True)
class BoundedVerdict(Verdict):
    """A proved win or loss that takes at most `plies`, and may take fewer.

    >>> print(BoundedVerdict("win", 31), BoundedVerdict("win", 31).exact)
    win in at most 31 False
    """

    exact: ClassVar[bool] = False

    def __str__(self) -> str:
        return f"{self.result} in at most {self.plies}"


@dataclass(frozen=True)
class Progress(_stored.Versioned):
    """How far `prove` has come, with the runs that it goes on from. `likely` is what it expects so far.

    It has searched `nodes` positions and keeps `stored` of them, in the share `memory` of what it may use. The stages
    are resuming, searching, saving (a checkpoint), writing (the proof) and measuring (the distance). A run that cannot
    go on ends with out_of_memory, or with given_up if the result turns on a waiting move before a deadline.
    """

    stage: str
    likely: Result
    nodes: int
    stored: int
    memory: float
    seconds: float


class Proof:
    """A proof saved by `prove`, opened from its file. Threads may share it, and it pickles as its path.

    It covers the proved position, and the positions that can follow while the proved side plays its strategy.
    """

    __slots__ = ("_core", "_path")

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = _checks.absolute_path(path)
        self._core = _core.Proof(os.fsencode(self._path))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def rules(self) -> Rules:
        return Rules(self._core.variant)

    @property
    def fen(self) -> str:
        """The position that it was made for."""
        return self._core.fen

    @property
    def positions(self) -> int:
        """The number of positions in the file."""
        return self._core.positions

    def probe(self, game: Game) -> Verdict | None:
        """The verdict for the seat to move, if the proof has one."""
        found = self._core.probe(_checks.instance("game", game, Game))
        return None if found is None else _verdict(*found)

    def verdicts(self, game: Game) -> dict[Move, Verdict]:
        """The verdict on each legal move that has one, for the mover and with the move included, the best first."""
        known = self._core.verdicts(_checks.instance("game", game, Game))
        return {from_code(code): _verdict(*verdict) for code, verdict in known}

    def check(self, *, threads: int | None = None, on_progress: Callable[[float], object] | None = None) -> Verdict:
        """Verifies the whole proof, using only the rules and the race bound, and returns the proved verdict.

        Raises `FileError` at the first fault. `on_progress` receives the fraction that is done.
        """
        _checks.callback("on_progress", on_progress)
        return _verdict(*self._core.check(_threads_or_cores(threads), on_progress))

    def __repr__(self) -> str:
        return f"Proof({str(self._path)!r})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(path=str(self._path))

    def __setstate__(self, state: object) -> None:
        Proof.__init__(self, *_stored.unpack(state, "path"))


def prove(
    game: Game,
    time: float | None = None,
    *,
    memory_mb: int = 1024,
    threads: int | None = None,
    path: str | os.PathLike[str] | None = None,
    checkpoint_every: float = _core.CHECKPOINT_SECONDS,
    evaluation: str | os.PathLike[str] = "learned",
    on_progress: Callable[[Progress], object] | None = None,
) -> Verdict | None:
    """Returns the result of perfect play for the player to move, or None if a limit is reached first.

    It uses all cores unless you set `threads`. With a `path`, it saves the proof there, and saves checkpoints from
    which the same call can resume. `evaluation` is "learned", "trained" or the path of a weights file. It guides the
    search, but cannot change the verdict.

    >>> print(prove(Game("winther-4x4-6", "1AAA/B1AA/BBA1/B1BB A 9")))
    win in 1
    >>> prove(Game("winther-5x5-6"), time=60).result
    'win'
    """
    position = _checks.instance("game", game, Game)
    limits = (
        None if time is None else _checks.seconds("time", time),
        _checks.integer("memory_mb", memory_mb, _core.LEAST_PROOF_MB, _core.MAX_HASH_MB),
        _threads_or_cores(threads),
    )
    target = None if path is None else os.fsencode(_checks.absolute_path(path))
    seconds = _checks.seconds("checkpoint_every", checkpoint_every)
    _checks.callback("on_progress", on_progress)
    report = None if on_progress is None else lambda *progress: on_progress(Progress(*progress))
    found = _core.prove(position, *limits, target, seconds, _weights(evaluation, game.rules), report)
    return None if found is None else _verdict(*found)


def _weights(evaluation: str | os.PathLike[str], rules: Rules) -> bytes:
    if is_word(evaluation, "learned", "trained"):
        return b"" if evaluation == "learned" else read_weights(trained_file(rules))
    return read_weights(evaluation)


def _verdict(result: str, plies: int, is_exact: bool) -> Verdict:
    kind = Verdict if is_exact else BoundedVerdict
    return kind(cast("Result", result), None if result == "draw" else plies)
