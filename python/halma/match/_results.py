"""What a match has found."""

from __future__ import annotations

import dataclasses
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from halma import _stored
from halma.match import _statistics


@dataclass(frozen=True)
class TimeUsed(_stored.Versioned):
    """Seconds from asking for a move to having it, by the referee's clock."""

    moves: int = 0
    total: float = 0.0
    longest: float = 0.0

    @property
    def per_move(self) -> float:
        return self.total / self.moves if self.moves else 0.0

    def __add__(self, other: TimeUsed) -> TimeUsed:
        return TimeUsed(self.moves + other.moves, self.total + other.total, max(self.longest, other.longest))


@dataclass(frozen=True)
class Forfeit(_stored.Versioned):
    seat: int
    kind: str  # "crash", "timeout" or "illegal move"
    detail: str

    def __str__(self) -> str:
        return self.detail if self.detail.startswith(self.kind) else f"{self.kind}: {self.detail}"


@dataclass(frozen=True)
class PlayedGame(_stored.Versioned):
    """`seating` gives the player in each seat, by its place in the list of players. `moves` follow `opening`."""

    number: int
    seating: tuple[int, ...]
    opening: tuple[str, ...] = dataclasses.field(repr=False)
    moves: tuple[str, ...] = dataclasses.field(repr=False)
    winners: tuple[int, ...]  # seats
    reason: str  # a `Reason`'s value, or "forfeit"
    forfeit: Forfeit | None
    times: tuple[TimeUsed, ...] = dataclasses.field(repr=False)  # by seat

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


@dataclass(frozen=True)
class Sprt(_stored.Versioned):
    """`accepted` is "H1" once `llr` has reached `bound`, "H0" once it has reached `-bound`, and until then None."""

    elo0: float
    elo1: float
    llr: float = 0.0
    bound: float = _statistics.SPRT_BOUND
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
        return _statistics.elo(self.score) if self.sides == 2 else None

    @property
    def elo_interval(self) -> tuple[float, float] | None:
        low, high = self.score_interval
        return (_statistics.elo(low), _statistics.elo(high)) if self.sides == 2 else None

    def to_dict(self) -> dict[str, Any]:
        """Everything but the moves, ready for JSON. An infinite Elo becomes None."""

        def finite(elo: float | None) -> float | None:
            return elo if elo is not None and math.isfinite(elo) else None

        return {
            "format": 1,
            **{key: getattr(self, key) for key in ("variant", "seed", "sides", "resumed")},
            "games": len(self.games),
            **{key: getattr(self, key) for key in ("wins", "draws", "losses", "score", "score_interval")},
            "elo": finite(self.elo),
            "elo_interval": self.elo_interval and [finite(end) for end in self.elo_interval],
            "sprt": self.sprt and dataclasses.asdict(self.sprt),
            "players": [
                dataclasses.asdict(player) | {"time": vars(player.time) | {"per_move": player.time.per_move}}
                for player in self.players
            ],
            "endings": dict(Counter(game.reason for game in self.games).most_common()),
            "forfeits": [
                {"game": game.number, "player": game.seating[game.forfeit.seat], **vars(game.forfeit)}
                for game in self.games
                if game.forfeit
            ],
        }

    def __str__(self) -> str:
        from halma.match._report import report

        return report(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Tally:
    """Adds up games as they come, in any order, to the same result."""

    def __init__(
        self, variant: str, seed: int, names: list[str], sides: int, round_size: int, sprt: Sprt | None
    ) -> None:
        self._variant, self._seed, self._names, self._sides, self._round_size = variant, seed, names, sides, round_size
        self._points = {"win": 1.0, "draw": 0.5 if sides == 2 else 0.0, "loss": 0.0}
        self.games: dict[int, PlayedGame] = {}
        self.sprt = sprt
        self._counts: list[Counter[str]] = [Counter() for _ in names]
        self._times = [TimeUsed() for _ in names]
        # For each player: the (points, games) of each round, and how many rounds have each.
        self._rounds: list[dict[int, tuple[float, int]]] = [{} for _ in names]
        self._round_counts: list[Counter[tuple[float, int]]] = [Counter() for _ in names]
        self._tested: Counter[float] = Counter()

    def add(self, game: PlayedGame) -> None:
        self.games[game.number] = game
        index = (game.number - 1) // self._round_size
        for player, rounds in enumerate(self._rounds):
            result = game._result_for(player, self._sides)
            self._counts[player][result] += 1
            points, size = rounds.get(index, (0.0, 0))
            self._round_counts[player][points, size] -= bool(size)
            rounds[index] = points + self._points[result], size + 1
            self._round_counts[player][rounds[index]] += 1
        for player, used in zip(game.seating, game.times, strict=True):
            self._times[player] += used
        if game.forfeit:
            self._counts[game.seating[game.forfeit.seat]]["forfeit"] += 1
        self._advance_test()

    def _advance_test(self) -> None:
        """Takes whole rounds in their order, because the games that finish first are not a fair sample."""
        while self.sprt and not self.sprt.accepted:
            points, size = self._rounds[0].get(self._tested.total(), (0.0, 0))
            if size < self._round_size:
                return
            self._tested[points / size] += 1
            llr = _statistics.log_likelihood_ratio(self._tested, self.sprt.elo0, self.sprt.elo1)
            accepted = None if abs(llr) < self.sprt.bound else "H1" if llr > 0 else "H0"
            self.sprt = dataclasses.replace(self.sprt, llr=llr, accepted=accepted)

    def result(self, resumed: int = 0) -> MatchResult:
        players = tuple(map(self._standing, range(len(self._names))))
        games = tuple(self.games[number] for number in sorted(self.games))
        return MatchResult(self._variant, self._seed, self._sides, players, games, self.sprt, resumed)

    def _standing(self, player: int) -> Standing:
        counts = self._counts[player]
        points = sum(counts[result] * worth for result, worth in self._points.items())
        return Standing(
            name=self._names[player],
            wins=counts["win"],
            draws=counts["draw"],
            losses=counts["loss"],
            forfeits=counts["forfeit"],
            score=points / max(1, len(self.games)),
            score_interval=_statistics.interval(dict(sorted(self._round_counts[player].items()))),
            time=self._times[player],
        )
