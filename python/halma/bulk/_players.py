"""A summary for each player of many reviewed games."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from halma import _core
from halma._support import _checks
from halma.bulk._games import SEATS
from halma.bulk._tables import Row
from halma.errors import ArgumentError
from halma.records._hints import rules_named

_RESULTS = {"wins": 1, "draws": 0.5, "losses": 0}
_MARKS = {"inaccuracies": "inaccuracy", "mistakes": "mistake", "blunders": "blunder"}


@dataclass
class _Tally:
    results: Counter[float | None] = field(default_factory=Counter)
    marks: Counter[str | None] = field(default_factory=Counter)
    levels: Counter[int] = field(default_factory=Counter)
    error_rates: float = 0
    accuracies: float = 0

    def add(self, moves: list[Mapping[str, Any]]) -> None:
        """One player's moves in one game."""
        judged = [(0, round(100 * move["best_lead"]), round(100 * move["loss"])) for move in moves]
        performance = _core.performance(rules_named(moves[0]["variant"])._core, judged, 0)
        assert performance is not None
        self.error_rates += performance[0]
        self.accuracies += performance[1]
        self.levels[performance[2]] += 1
        self.results[moves[0]["result"]] += 1
        self.marks.update(move["mark"] for move in moves)

    def row(self, player: str) -> Row:
        games = self.results.total()
        return (
            {"player": player, "games": games, **{name: self.results[points] for name, points in _RESULTS.items()}}
            | {"moves": self.marks.total(), **{name: self.marks[mark] for name, mark in _MARKS.items()}}
            | {"error_rate": self.error_rates / games, "accuracy": self.accuracies / games}
            | {"level": statistics.median_low(self.levels.elements())}
        )


def summarise_players(rows: Iterable[Mapping[str, Any]]) -> list[Row]:
    """Returns a flat dict for each player in the rows of `analyse_many(..., review=True)`, the most accurate first.

    `error_rate` and `accuracy` are the means over the player's games, and `level` is the median. Players without a
    name go by their seats' letters.
    """
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    try:
        for game in _games(_checks.iterator("rows", rows, "the rows of a review")):
            for seat in SEATS:
                if moves := [row for row in game if row["seat"] == seat]:
                    tallies[moves[0]["player"] or seat].add(moves)
    except (KeyError, TypeError, IndexError):
        raise ArgumentError("rows has to hold the rows of analyse_many(..., review=True)") from None
    return sorted((tally.row(player) for player, tally in tallies.items()), key=lambda row: row["error_rate"])


def _games(rows: Iterator[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    """A game ends where the plies start again."""
    game: list[Mapping[str, Any]] = []
    for row in (row for row in rows if not row["error"]):
        if game and row["ply"] <= game[-1]["ply"]:
            yield game
            game = []
        game.append(row)
    yield game
