"""What a tournament has found."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any

from halma._support import _stored
from halma._support._columns import columns
from halma.match._report import finite, heading, percent, signed
from halma.match._results import PlayedGame, TimeUsed, endings_dict, endings_report, seat_scores
from halma.outcome import seat_letter
from halma.rules import Rules


@dataclass(frozen=True)
class Rating(_stored.Versioned):
    """One player's results. A draw is half a point. `elo` is against the average player, with a 95% interval.

    After a clean sweep, one end of that is infinite.
    """

    name: str
    points: float
    elo: float
    elo_interval: tuple[float, float]
    wins: int
    draws: int
    losses: int
    forfeits: int
    time: TimeUsed

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def _to_dict(self) -> dict[str, Any]:
        interval = [finite(end) for end in self.elo_interval]
        return vars(self) | {"elo_interval": interval, "games": self.games, "time": self.time._to_dict()}


@dataclass(frozen=True)
class TournamentResult(_stored.Versioned):
    """The results of a tournament. `standings` lists the best player first, and `str()` gives a report.

    `crosstable[name][opponent]` is a player's wins, draws and losses against one opponent. `players` has the names in
    the order given, which each game's `seating` refers to.
    """

    variant: str
    seed: int
    players: tuple[str, ...]
    standings: tuple[Rating, ...]
    crosstable: dict[str, dict[str, tuple[int, int, int]]]
    games: tuple[PlayedGame, ...] = dataclasses.field(repr=False)
    scheduled: int  # how many games there are in all
    resumed: int  # how many of the games come from an earlier run
    distinct_games: int | None = None
    adds_filled: bool = False  # whether win=filled has been added to the variant that was asked for
    _added_later = ("distinct_games", "adds_filled")

    @property
    def seat_scores(self) -> tuple[float, ...]:
        """The score of each seat, whoever sat there."""
        return seat_scores(self.games, len(Rules(self.variant)._sides()))

    def to_dict(self) -> dict[str, Any]:
        """Everything but the moves, ready for JSON. An open end of an interval becomes None."""
        return {
            "format": 1,
            **{key: getattr(self, key) for key in ("variant", "seed", "players", "scheduled", "resumed")},
            "games": len(self.games),
            **{key: getattr(self, key) for key in ("distinct_games", "adds_filled", "seat_scores")},
            "standings": [one._to_dict() for one in self.standings],
            "crosstable": [
                {"player": name, "rival": opponent, "wins": wins, "draws": draws, "losses": losses}
                for name, row in self.crosstable.items()
                for opponent, (wins, draws, losses) in row.items()
            ],
            **endings_dict(self.games),
        }

    def __str__(self) -> str:
        places = {f"{place}. {one.name}": one for place, one in enumerate(self.standings, 1)}
        titles = ["player", "Elo", "95% interval", "points", "games", "wins", "draws", "losses", "forfeits"]
        table = [[*titles, "ms a move"], *([label, *_figures(one)] for label, one in places.items())]
        cross = [["wins-draws-losses against", *map(str, range(1, len(places) + 1))]]
        for label, one in places.items():
            row = self.crosstable[one.name]
            cross.append([label, *("-".join(map(str, row.get(opponent.name, "."))) for opponent in self.standings)])
        seats = ", ".join(f"{seat_letter(seat)} {percent(score)}" for seat, score in enumerate(self.seat_scores))
        footer = [f"Score by seat: {seats}", *endings_report(self.games, self.players)]
        return "\n".join([*heading(self), "", *columns(table), "", *columns(cross), "", *footer])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _figures(one: Rating) -> list[str]:
    return [
        signed(one.elo),
        " to ".join(map(signed, one.elo_interval)),
        f"{one.points:.1f}",
        *map(str, (one.games, one.wins, one.draws, one.losses, one.forfeits)),
        f"{1000 * one.time.per_move:.2f}",
    ]
