"""Runs a tournament."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from os import PathLike

from halma._support import _checks
from halma.clock import Clock
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.match._entrants import enter
from halma.match._evidence import Evidence
from halma.match._opening_lists import OpeningList
from halma.match._organiser import Organiser
from halma.match._players import Bot, Player
from halma.match._results import PlayedGame
from halma.match._schedule import Schedule, encounter
from halma.match._standings import Rating, TournamentResult
from halma.match._tally import Scorer
from halma.rules import Rules

_MOST_PLAYERS = 200
# While a tournament runs, the ratings are fitted anew once its games have grown by this factor.
_GROWTH_FOR_A_FIT = 1.2
_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def play_tournament(
    players: Sequence[Engine | Bot | Player | str],
    variant: str | Rules = "halma",
    games: int = 20,
    time: float | None = None,
    executor: Executor | None = None,
    *,
    gauntlet: bool = False,
    clock: Clock | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    timeout: float | None = None,
    fen: str | None = None,
    opening_moves: int = 2,
    openings: OpeningList | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    out: str | PathLike[str] | None = None,
    on_progress: Callable[[TournamentResult], object] | None = None,
) -> TournamentResult:
    """Plays `games` games for each pair of players, and rates them. In a `gauntlet`, all pairs include the first.

    The players and the other arguments are as in `play_match`. All pairs get the same openings.

    >>> def first_move(game, seconds):
    ...     return game.legal_moves()[0]
    >>> field = ["engine,hash_mb=1,name=one", first_move, "engine,hash_mb=1,name=two"]
    >>> table = play_tournament(field, "halma-8x8,vacate=30", games=2, nodes=2000, workers=1)
    >>> table.standings[-1].name, table.crosstable["one"]["first_move"]
    ('first_move', (2, 0, 0))
    """
    organiser, rules = Organiser("tournament", executor, workers, scheduler, out), Rules(variant)
    entrants = enter(players, Player("", time=time, depth=depth, nodes=nodes, timeout=timeout, clock=clock), rules)
    book = organiser.openings(rules, entrants, fen, opening_moves, seed, openings)
    if not 2 <= len(entrants) <= _MOST_PLAYERS:
        raise ArgumentError(f"a tournament takes from 2 to {_MOST_PLAYERS} players, not {len(entrants)}")
    gauntlet = _checks.flag("gauntlet", gauntlet)
    pairs = [pair for pair in itertools.combinations(range(len(entrants)), 2) if pair[0] == 0 or not gauntlet]
    schedule = Schedule(book, [encounter(rules, *pair) for pair in pairs], games, gauntlet=gauntlet)
    crosstable = _Crosstable([entrant.name for entrant in entrants], pairs, schedule)
    return organiser.run(entrants, schedule, crosstable, on_progress)


class _Crosstable(Scorer[TournamentResult]):
    def __init__(self, names: list[str], pairs: list[tuple[int, int]], schedule: Schedule) -> None:
        super().__init__(names)
        self._schedule, self._rules = schedule, schedule.openings.start.rules
        self._evidence = {pair: Evidence(schedule.openings.start) for pair in pairs}
        self._fitted: list[tuple[float, float, float]] = []
        self._next_fit = 0.0  # in games
        self._rows: dict[str, dict[str, tuple[int, int, int]]] = {name: {} for name in names}
        for one, other in pairs:
            self._rows[names[one]][names[other]] = self._rows[names[other]][names[one]] = (0, 0, 0)
        self._totals = [(0, 0, 0) for _ in names]

    def add(self, game: PlayedGame) -> None:
        super().add(game)
        one, other = sorted(set(game.seating))
        mine, theirs = (_WORTH[game._result_for(player, len(self._rules._sides()))] for player in (one, other))
        points = 0.5 if mine == theirs else float(mine > theirs)  # a forfeit loses, even if no one seat has won
        self._evidence[one, other].add(self._schedule.round_of(game), game, points)
        for player, opponent, won in (one, other, points), (other, one, 1 - points):
            name, opponent_name = self._names[player], self._names[opponent]
            row = self._rows[name]  # earlier results have it, so it is replaced and not changed
            self._rows[name] = row | {opponent_name: _counted(row[opponent_name], won)}
            self._totals[player] = _counted(self._totals[player], won)

    def result(self, resumed: int) -> TournamentResult:
        from halma.match._ratings import ratings  # with numpy, which no player's process should have to load

        names = self._names
        if len(self.games) >= self._next_fit:
            self._fitted = ratings(len(names), {pair: one.rounds() for pair, one in self._evidence.items()})
            self._next_fit = min(_GROWTH_FOR_A_FIT * len(self.games), self._schedule.total)
        standings = [self._rating(player, *fit) for player, fit in enumerate(self._fitted)]
        return TournamentResult(
            variant=str(self._rules),
            seed=self._schedule.openings.seed,
            players=tuple(names),
            standings=tuple(sorted(standings, key=lambda one: (-round(one.elo, 2), -one.points))),
            crosstable=dict(self._rows),
            games=tuple(self.games[number] for number in sorted(self.games)),
            scheduled=self._schedule.total,
            resumed=resumed,
            distinct_games=sum(one.distinct_games for one in self._evidence.values()),
            adds_filled=self._schedule.openings.adds_filled,
        )

    def _rating(self, player: int, elo: float, low: float, high: float) -> Rating:
        wins, draws, losses = self._totals[player]
        name, forfeits, used = self._names[player], self._forfeits[player], self._times[player]
        return Rating(name, wins + draws / 2, elo, (low, high), wins, draws, losses, forfeits, used)


def _counted(so_far: tuple[int, int, int], points: float) -> tuple[int, int, int]:
    wins, draws, losses = so_far
    return wins + (points == 1), draws + (points == 0.5), losses + (points == 0)
