"""Runs a match."""

from __future__ import annotations

import numbers
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor

from halma._support import _checks
from halma.clock import Clock
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.match._entrants import enter
from halma.match._opening_lists import OpeningList
from halma.match._organiser import Organiser
from halma.match._players import Bot, Player
from halma.match._results import MatchResult, Sprt
from halma.match._schedule import Schedule, seatings
from halma.match._tally import Tally
from halma.rules import Rules

_MAX_SPRT_ELO = 1000


def play_match(
    players: Sequence[Engine | Bot | Player | str],
    variant: str | Rules = "halma",
    games: int = 100,
    time: float | None = None,
    executor: Executor | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    timeout: float | None = None,
    fen: str | None = None,
    opening_moves: int = 2,
    seed: int = 0,
    sprt: tuple[float, float] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    on_progress: Callable[[MatchResult], object] | None = None,
    clock: Clock | None = None,
    openings: OpeningList | None = None,
) -> MatchResult:
    """Plays a match, in which each opening is played from every rotation of the seats.

    A player is an `Engine`, a function `bot(game, seconds)` that returns a move, text such as "engine,level=3" or
    "ugi:./program", or a `halma.match.Player` with its own limits. Give one player per seat, or two, in which case the
    first plays against copies of the second. A player that crashes, moves illegally or takes `timeout` seconds forfeits
    the game. The rules are `Rules(variant).for_match()`, which usually adds `win=filled`.

    `time`, `depth` and `nodes` limit each move (to 0.1 s by default), and `clock` limits the whole game. `openings`, a
    file, a book or a list of games, replaces the random openings. `sprt=(elo0, elo1)` stops the match once one of the
    two is accepted. Games run on `workers` local processes, on the Dask cluster at `scheduler`, or on your `executor`.
    Each game is saved in the folder `out`, and repeating the call resumes the match. `on_progress` receives the result
    so far after each game.

    >>> def first_move(game, seconds):
    ...     return game.legal_moves()[0]
    >>> result = play_match(["engine,hash_mb=1", first_move], "halma-8x8,vacate=30", games=2, nodes=2000, workers=1)
    >>> result.wins, result.draws, result.losses
    (2, 0, 0)
    """
    organiser, rules = Organiser("match", executor, workers, scheduler, out), Rules(variant)
    entrants = enter(players, Player("", time=time, depth=depth, nodes=nodes, timeout=timeout, clock=clock), rules)
    book = organiser.openings(rules, entrants, fen, opening_moves, seed, openings)
    schedule = Schedule(book, [seatings(rules, len(entrants))], games)
    names, sides = [entrant.name for entrant in entrants], len(rules._sides())
    tally = Tally(book.start, book.seed, names, len(schedule.one_round), _checked_sprt(sprt, sides), book.adds_filled)
    return organiser.run(entrants, schedule, tally, on_progress)


def _checked_sprt(sprt: object, sides: int) -> Sprt | None:
    if sprt is None:
        return None
    if not (isinstance(sprt, tuple | list) and len(sprt) == 2 and all(isinstance(elo, numbers.Real) for elo in sprt)):
        raise ArgumentError(f"sprt has to be two Elo differences, such as (0, 10), not {_checks.shown(sprt)}")
    if not -_MAX_SPRT_ELO <= sprt[0] < sprt[1] <= _MAX_SPRT_ELO:
        raise ArgumentError(
            f"sprt needs a lower and then a higher Elo within ±{_MAX_SPRT_ELO}, not {_checks.shown(sprt)}"
        )
    if sides != 2:
        raise ArgumentError(f"an SPRT is about Elo, which needs two sides, and this variant has {sides}")
    return Sprt(float(sprt[0]), float(sprt[1]))
