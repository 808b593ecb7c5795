"""Shortest transfers: one army, alone on the board, goes to its goal in the fewest moves."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from halma import _core
from halma._support import _checks, _stored
from halma.errors import ArgumentError, MoveError, StateError
from halma.game import Game, checked_threads
from halma.move import Move, from_code
from halma.rules import Rules

_MODES = ("auto", "exact", "anytime")  # in the order of the core's TransferMode
_MOST_MEMORY_MB = 2**24
_LONGEST_KNOWN_LINE = 100_000


@dataclass(frozen=True)
class Transfer(_stored.Versioned):
    """A sequence of moves that takes an army to its goal. `optimal` is true only if it is proved shortest.

    No solution has fewer than `lower_bound` moves. `rules` and `fen` describe the solitaire game.
    """

    moves: list[Move]
    optimal: bool
    lower_bound: int = field(repr=False)
    rules: Rules = field(repr=False)
    fen: str = field(repr=False)

    def game(self) -> Game:
        """The solitaire game with the line played, ready to be saved or drawn.

        >>> print(transfer("halma,size=5,pieces=3").game().outcome())
        A wins (goal)
        """
        game = Game(self.rules, self.fen)
        for move in self.moves:
            game.push(move)
        return game

    def __hash__(self) -> int:
        return hash((tuple(self.moves), self.fen))


def transfer(
    variant: str | Rules = "halma",
    fen: str | None = None,
    *,
    time: float = 60,
    mode: Literal["auto", "exact", "anytime"] = "auto",
    target: int | None = None,
    known: Transfer | Iterable[Move | str] | None = None,
    memory_mb: int = 1024,
    threads: int = 1,
    seed: int | None = None,
    on_progress: Callable[[Transfer], object] | None = None,
) -> Transfer:
    """The shortest line found for seat A's army, from the start or from `fen`. Other seats' pieces are taken off.

    The search ends when the line is proved shortest, when it has at most `target` moves, or after `time` seconds.
    "auto" looks for shorter lines and for a proof by turns; "exact" gives most of the time to the proof and ends if
    that outgrows `memory_mb`; "anytime" only looks for lines. `known` is a complete line to improve on, and
    `on_progress` is given each better answer. Raises StateError if the army cannot reach its goal.

    >>> found = transfer("halma,size=9,pieces=4")
    >>> len(found.moves), found.optimal
    (12, True)
    >>> transfer("halma,size=4,pieces=1", fen="4/2A1/4/4 A 1")
    Transfer(moves=[Move('c3', 'd4')], optimal=True)
    """
    game = solitaire(variant, fen)
    start = game.fen()
    _checks.callback("on_progress", on_progress)
    if _checks.text("mode", mode) not in _MODES:
        raise ArgumentError(f"mode has to be auto, exact or anytime, not {_checks.shown(mode)}")
    if known is not None:
        _play_known_line(game, known.moves if isinstance(known, Transfer) else known)

    def wrapped(answer: tuple[Iterable[int], int]) -> Transfer:
        codes, lower_bound = answer
        moves = list(map(from_code, codes))
        return Transfer(moves, len(moves) == lower_bound, lower_bound, game.rules, start)

    def report(answer: tuple[Iterable[int], int]) -> None:
        if on_progress is not None:
            on_progress(wrapped(answer))

    answer = _core.transfer(
        game,
        _MODES.index(mode),
        _checks.seconds("time", time),
        _checks.integer("memory_mb", memory_mb, 1, _MOST_MEMORY_MB),
        checked_threads(threads),
        _checks.seed_or_random(seed),
        0 if target is None else _checks.integer("target", target, 0, 10**9),
        report,
    )
    return wrapped(answer)


def solitaire(variant: str | Rules = "halma", fen: str | None = None) -> Game:
    """Returns a one-player game with only seat A's pieces, from the start of the variant or from `fen`.

    >>> solitaire("winther-4x4-6").fen()
    '4/A3/AA2/AAA1 A 1'
    """
    rules = Rules(variant)
    alone = Rules(_core.solitaire_variant(rules._core))
    if fen is None:
        return Game(alone)
    has_other_seats = re.search("[B-F]", _checks.text("fen", fen), re.IGNORECASE)
    return Game(alone, _core.solitaire_fen(Game(rules if has_other_seats else alone, fen)))


def _play_known_line(game: Game, moves: Iterable[Move | str]) -> None:
    line = _checks.items("known", moves, "a Transfer or a list of moves", _LONGEST_KNOWN_LINE)
    try:
        for move in line:
            game.push(move)
    except (MoveError, StateError) as error:
        raise MoveError(f"move {len(game.moves) + 1} of the known line: {error}") from None
    outcome = game.outcome()
    if outcome is None or not outcome.winners:
        raise MoveError("the known line does not take the army to its goal")
