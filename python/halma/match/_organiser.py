"""Has the games of a match or tournament played, saved and counted."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Callable
from concurrent.futures import Executor

from halma._support import _checks, _executors
from halma.match._entrants import Entrant
from halma.match._journal import Journal, claim, stored_settings
from halma.match._opening_lists import OpeningList
from halma.match._openings import Openings
from halma.match._referee import Referee
from halma.match._schedule import Schedule
from halma.match._tally import Result, Scorer
from halma.rules import Rules


class Organiser:
    """Knows where games are played and kept. `kind` is "match" or "tournament"."""

    def __init__(
        self, kind: str, executor: Executor | None, workers: int | None, scheduler: str | None, out: object
    ) -> None:
        _executors.Workers(executor, workers, scheduler)  # refuses a bad choice before any file is written
        self._kind, self._executor, self._workers, self._scheduler = kind, executor, workers, scheduler
        self._folder = None if out is None else _checks.path("out", out)

    def openings(
        self,
        named: Rules,
        entrants: tuple[Entrant, ...],
        fen: str | None,
        moves: int,
        seed: int,
        book: OpeningList | None,
    ) -> Openings:
        """Under rules that a loser cannot spoil. A folder goes on as it began, and a solved table has its own rules."""
        stored = stored_settings(self._folder, self._kind) if self._folder else {}
        keeps_rules = stored.get("variant") == named.canonical_text or any(one.needs_win_all for one in entrants)
        openings = Openings(named, fen, moves, seed, book, for_match=not keeps_rules)
        openings.are_balanced &= not stored or "balanced" in stored
        return openings

    def run(
        self,
        entrants: tuple[Entrant, ...],
        schedule: Schedule,
        scorer: Scorer[Result],
        on_progress: Callable[[Result], object] | None,
    ) -> Result:
        _checks.callback("on_progress", on_progress)
        folder, rules = self._folder, schedule.openings.start.rules
        # What a resumed run has to repeat. The number of games, the test and the workers may change.
        settings = {
            **schedule.openings.settings(),
            "players": [entrant.identity for entrant in entrants],
            "limits": [entrant.limits for entrant in entrants],
            "arguments": [entrant.arguments for entrant in entrants],
            **schedule.settings,
        }
        with contextlib.ExitStack() as stack:
            if folder:
                stack.enter_context(claim(folder, self._kind))
            journal = folder and Journal(folder, self._kind, settings, schedule)
            earlier = journal.games.values() if journal else ()
            for played in earlier:
                if schedule.includes(played.number):
                    scorer.add(played)
            resumed = len(scorer.games)
            if resumed == schedule.total or scorer.has_seen_enough():
                return scorer.result(resumed)

            executor = self._executor or stack.enter_context(self._open_executor(entrants, schedule.total - resumed))
            referee = Referee(secrets.token_hex(8), str(rules), schedule.openings.start.fen(), entrants)
            jobs = ((one.number, one) for one in schedule.pairings(earlier) if one.number not in scorer.games)
            for _, played in stack.enter_context(contextlib.closing(_executors.run_jobs(executor, referee.play, jobs))):
                if journal:
                    journal.append(played, [entrant.name for entrant in entrants])
                scorer.add(played)
                if on_progress:
                    on_progress(scorer.result(resumed))
                if scorer.has_seen_enough():
                    break
        return scorer.result(resumed)

    def _open_executor(self, entrants: tuple[Entrant, ...], games: int) -> contextlib.AbstractContextManager[Executor]:
        workers = self._workers
        if workers is None and self._scheduler is None:
            workers = max(1, min(games, _executors.available_cores() // max(one.threads for one in entrants)))
        return _executors.open_executor(workers, self._scheduler)
