"""What a match has found."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from halma._support import _stored
from halma._support._columns import columns
from halma.game import Game
from halma.match._report import finite, heading, percent, signed
from halma.match._statistics import SPRT_BOUND, elo
from halma.move import Move
from halma.outcome import seat_letter

_FORFEITS_SHOWN = 5


@dataclass(frozen=True)
class TimeUsed(_stored.Versioned):
    """A player's thinking time in seconds, measured from requesting each move to receiving it."""

    moves: int = 0
    total: float = 0.0
    longest: float = 0.0

    @property
    def per_move(self) -> float:
        return self.total / self.moves if self.moves else 0.0

    def _to_dict(self) -> dict[str, float]:
        return vars(self) | {"per_move": self.per_move}

    def __add__(self, other: TimeUsed) -> TimeUsed:
        return TimeUsed(self.moves + other.moves, self.total + other.total, max(self.longest, other.longest))


@dataclass(frozen=True)
class Forfeit(_stored.Versioned):
    seat: int
    kind: str  # "crash", "timeout", "out of time" or "illegal move"
    detail: str

    def __str__(self) -> str:
        return self.detail if self.detail.startswith(self.kind) else f"{self.kind}: {self.detail}"


@dataclass(frozen=True)
class PlayedGame(_stored.Versioned):
    """One game. `seating` has the index of the player in each seat, and `moves` come after the `opening`."""

    number: int
    seating: tuple[int, ...]
    opening: tuple[str, ...] = dataclasses.field(repr=False)
    moves: tuple[str, ...] = dataclasses.field(repr=False)
    winners: tuple[int, ...]  # seats
    reason: str  # a `Reason`'s value, or "forfeit"
    forfeit: Forfeit | None
    times: tuple[TimeUsed, ...] = dataclasses.field(repr=False)  # by seat
    fen: str | None = dataclasses.field(default=None, repr=False)  # where an opening from a list begins
    _added_later = ("fen",)

    def _after_opening(self, start: Game) -> Game:
        return replayed(Game(start.rules, self.fen) if self.fen else start, self.opening)

    def _points_of(self, seat: int, sides: int) -> float:
        """With more than two sides, only coming first counts."""
        return 0.5 if sides == 2 and not self.winners else float(seat in self.winners)

    def _result_for(self, player: int, sides: int) -> str:
        """One of "win", "draw" and "loss". With more than two sides, a win is coming first."""
        if any(self.seating[seat] == player for seat in self.winners):
            return "win"
        has_forfeited = self.forfeit is not None and player in self.seating[self.forfeit.seat % sides :: sides]
        return "loss" if self.winners or has_forfeited else "draw"


@dataclass(frozen=True)
class Standing(_stored.Versioned):
    """One player's results. Intervals are at 95%."""

    name: str
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_interval: tuple[float, float]
    time: TimeUsed
    seat_scores: tuple[float | None, ...] = ()  # None for a seat that it has not had
    _added_later = ("seat_scores",)


@dataclass(frozen=True)
class Sprt(_stored.Versioned):
    """The state of the test. `accepted` is "H1" once `llr` reaches `bound`, "H0" at `-bound`, and otherwise None."""

    elo0: float
    elo1: float
    llr: float = 0.0
    bound: float = SPRT_BOUND
    accepted: str | None = None


@dataclass(frozen=True)
class MatchResult(_stored.Versioned):
    """The games and each player's standing. `wins`, `score`, `elo` and the like are the first player's.

    With two sides the score counts a draw as half a win. With more, it is the share of games in which the player came
    first, and there is no Elo. `str()` gives a report.
    """

    variant: str
    seed: int
    sides: int
    players: tuple[Standing, ...]
    games: tuple[PlayedGame, ...] = dataclasses.field(repr=False)
    sprt: Sprt | None
    resumed: int  # how many of the games come from an earlier run
    distinct_games: int | None = None
    adds_filled: bool = False  # whether win=filled has been added to the variant that was asked for
    _added_later = ("distinct_games", "adds_filled")

    @property
    def seat_scores(self) -> tuple[float, ...]:
        """The score of each seat, whoever sat there."""
        return seat_scores(self.games, self.sides)

    @property
    def wins(self) -> int:
        return self.players[0].wins

    @property
    def draws(self) -> int:
        return self.players[0].draws

    @property
    def losses(self) -> int:
        return self.players[0].losses

    @property
    def score(self) -> float:
        return self.players[0].score

    @property
    def score_interval(self) -> tuple[float, float]:
        return self.players[0].score_interval

    @property
    def elo(self) -> float | None:
        """Infinite after nothing but wins, or nothing but losses."""
        return elo(self.score) if self.sides == 2 else None

    @property
    def elo_interval(self) -> tuple[float, float] | None:
        low, high = self.score_interval
        return (elo(low), elo(high)) if self.sides == 2 else None

    def to_dict(self) -> dict[str, Any]:
        """Returns everything but the moves, ready for JSON. An infinite Elo becomes None."""
        return {
            "format": 1,
            **{key: getattr(self, key) for key in ("variant", "seed", "sides", "resumed")},
            "games": len(self.games),
            **{key: getattr(self, key) for key in ("distinct_games", "adds_filled", "seat_scores")},
            **{key: getattr(self, key) for key in ("wins", "draws", "losses", "score", "score_interval")},
            "elo": finite(self.elo),
            "elo_interval": self.elo_interval and [finite(end) for end in self.elo_interval],
            "sprt": self.sprt and dataclasses.asdict(self.sprt),
            "players": [vars(player) | {"time": player.time._to_dict()} for player in self.players],
            **endings_dict(self.games),
        }

    def __str__(self) -> str:
        measure = "score" if self.sides == 2 else "first"
        titles = ["player", "wins", "draws", "losses", "forfeits", measure, "95% interval", "ms a move", "longest"]
        lines = [
            *heading(self),
            "",
            *columns([titles, *map(_row, self.players)]),
            "",
            *self._seats(measure),
            "",
            self._verdict(),
            *([_test(self.sprt)] if self.sprt else []),
            *endings_report(self.games, [player.name for player in self.players]),
        ]
        return "\n".join(lines)

    def _seats(self, measure: str) -> list[str]:
        rows = [(player.name, player.seat_scores) for player in self.players if player.seat_scores]
        titles = [f"{measure} by seat", *map(seat_letter, range(len(self.seat_scores)))]
        cells = [[name, *map(percent, scores)] for name, scores in [*rows, ("all", self.seat_scores)]]
        return columns([titles, *cells])

    def _verdict(self) -> str:
        name = self.players[0].name
        if self.elo is None or self.elo_interval is None:
            return f"{name} came first in {self.score:.1%}; an even share is {1 / self.sides:.1%}"
        return f"Elo of {name}: {signed(self.elo)} (95% interval {' to '.join(map(signed, self.elo_interval))})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _row(player: Standing) -> list[str]:
    return [
        player.name,
        *map(str, (player.wins, player.draws, player.losses, player.forfeits)),
        f"{player.score:.1%}",
        "{:.1%} to {:.1%}".format(*player.score_interval),
        f"{1000 * player.time.per_move:.2f}",
        f"{1000 * player.time.longest:.2f}",
    ]


def _test(sprt: Sprt) -> str:
    verdicts = {"H1": f"H1 accepted ({sprt.elo1:+g})", "H0": f"H0 accepted ({sprt.elo0:+g})", None: "undecided"}
    return (
        f"SPRT of Elo {sprt.elo0:+g} against {sprt.elo1:+g}: {verdicts[sprt.accepted]},"
        f" LLR {sprt.llr:.2f} (bounds {-sprt.bound:.2f} and {sprt.bound:.2f})"
    )


def replayed(start: Game, moves: Iterable[Move | str]) -> Game:
    game = start.copy()
    for move in moves:
        if not game.outcome():
            game.push(move)
    return game


def seat_scores(games: Sequence[PlayedGame], sides: int) -> tuple[float, ...]:
    seats = range(len(games[0].seating) if games else 0)
    return tuple(sum(game._points_of(seat, sides) for game in games) / len(games) for seat in seats)


def endings_dict(games: Sequence[PlayedGame]) -> dict[str, Any]:
    return {
        "endings": dict(Counter(game.reason for game in games).most_common()),
        "forfeits": [
            {"game": game.number, "player": game.seating[game.forfeit.seat], **vars(game.forfeit)}
            for game in games
            if game.forfeit
        ],
    }


def endings_report(games: Sequence[PlayedGame], names: Sequence[str]) -> list[str]:
    endings = Counter(game.reason.replace("_", " ") for game in games).most_common()
    forfeits = [
        f"Game {game.number}: {names[game.seating[forfeit.seat]]} forfeits: {forfeit}"
        for game in games
        if (forfeit := game.forfeit)
    ]
    hidden = len(forfeits) - _FORFEITS_SHOWN
    return [
        f"Ended by: {', '.join(f'{reason} {count}' for reason, count in endings)}",
        *forfeits[:_FORFEITS_SHOWN],
        *([f"... and {hidden} more"] if hidden > 0 else []),
    ]
