"""Runs a match."""

from __future__ import annotations

import contextlib
import itertools
import numbers
import os
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Executor

from halma import _checks, _executors
from halma.engine import Engine
from halma.errors import ArgumentError, StateError
from halma.game import Game
from halma.match import _schedule
from halma.match._journal import Journal, claim
from halma.match._players import Bot, Entrant, Player, enter
from halma.match._referee import Referee
from halma.match._results import MatchResult, Sprt, Tally
from halma.match._saving import save_record
from halma.rules import Rules

_MAX_GAMES = 10**7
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
) -> MatchResult:
    """Plays a match, each opening from every seating. docs/matches.md has the details.

    A player is an `Engine`, a function `bot(game, seconds)` that returns a move, text such as "engine,level=3" or
    "ugi:./program", or a `halma.match.Player` with limits of its own. Give one for each seat, or two: then the first
    plays against copies of the second. One that crashes, moves illegally or takes `timeout` seconds forfeits that game.

    `time` (0.1 s if there is no limit), `depth` and `nodes` are for each move. `sprt=(elo0, elo1)` stops the match once
    one of the two is accepted. Games run on `workers` local processes, on the Dask cluster at `scheduler`, or on your
    `executor`. Each is saved in the folder `out` as it ends, and the same call resumes from there. `on_progress`
    gets the result so far after each game.

    >>> def first_move(game, seconds):
    ...     return game.legal_moves()[0]
    >>> result = play_match(["engine,hash_mb=1", first_move], "halma-8x8,vacate=30", games=2, nodes=2000, workers=1)
    >>> result.wins, result.draws, result.losses
    (2, 0, 0)
    """
    start = Game(variant, fen)
    if outcome := start.outcome():
        raise StateError(f"a match cannot start from a finished game: {outcome}")
    games = _checks.integer("games", games, 1, _MAX_GAMES)
    opening_moves = _checks.integer("opening_moves", opening_moves, 0, 100)
    seed = _checks.seed(seed)
    _checks.callback("on_progress", on_progress)
    _check_venue(executor, workers, scheduler)
    defaults = Player("", time=time, depth=depth, nodes=nodes, timeout=timeout)
    entrants = enter(players, defaults)
    one_round = _schedule.seatings(start.rules, len(entrants))
    sides = len(start.rules._sides())
    names = [entrant.name for entrant in entrants]
    tally = Tally(str(start.rules), seed, names, sides, len(one_round), _checked_sprt(sprt, sides))

    folder = None if out is None else _checks.path("out", out)
    with contextlib.ExitStack() as stack:
        if folder:
            stack.enter_context(claim(folder))
        journal = folder and Journal(folder, _settings(start, entrants, opening_moves, seed), one_round)
        for played in journal.games.values() if journal else ():
            if played.number <= games:
                tally.add(played)
        resumed = len(tally.games)

        def is_decided() -> bool:
            return len(tally.games) == games or bool(tally.sprt and tally.sprt.accepted)

        if is_decided():
            return tally.result(resumed)
        if workers is None and scheduler is None:
            threads = max(entrant.threads for entrant in entrants)
            workers = max(1, min(games - resumed, _executors.available_cores() // threads))
        referee = Referee(secrets.token_hex(8), str(start.rules), fen, entrants)
        schedule = itertools.islice(_schedule.pairings(start, one_round, opening_moves, seed), games)
        jobs = ((pairing.number, pairing) for pairing in schedule if pairing.number not in tally.games)
        executor = executor or stack.enter_context(_executors.open_executor(workers, scheduler))
        for _, played in stack.enter_context(contextlib.closing(_executors.run_jobs(executor, referee.play, jobs))):
            if folder and journal:  # the record first: a game that the journal lacks is played and saved again
                save_record(folder, start, names, played)
                journal.append(played)
            tally.add(played)
            if on_progress:
                on_progress(tally.result(resumed))
            if is_decided():
                break
    return tally.result(resumed)


def _check_venue(executor: object, workers: object, scheduler: object) -> None:
    if sum(choice is not None for choice in (executor, workers, scheduler)) > 1:
        raise ArgumentError("give only one of workers, a scheduler and an executor")
    if executor is not None and not isinstance(executor, Executor):
        raise _checks.WrongTypeError.of("executor", "a concurrent.futures.Executor", executor)
    if workers is not None:
        _checks.integer("workers", workers, 1, _executors.MAX_WORKERS)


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


def _settings(start: Game, entrants: Sequence[Entrant], opening_moves: int, seed: int) -> dict[str, object]:
    """What a resumed match has to repeat. The number of games, the test and the workers may change."""
    return {
        "variant": start.rules._core.canonical_text,
        "fen": start.fen(),
        "seed": seed,
        "opening_moves": opening_moves,
        "players": [entrant.identity for entrant in entrants],
        "limits": [entrant.limits for entrant in entrants],
    }
