"""Counts the games of a match."""

import abc
import dataclasses
from collections import Counter, defaultdict
from typing import Generic, TypeVar

from halma.game import Game
from halma.match._evidence import Evidence
from halma.match._results import MatchResult, PlayedGame, Sprt, Standing, TimeUsed
from halma.match._statistics import games_and_mean, interval, log_likelihood_ratio

Result = TypeVar("Result")


class Scorer(abc.ABC, Generic[Result]):
    """Adds up games as they come, in any order, to the same result."""

    def __init__(self, names: list[str]) -> None:
        self.games: dict[int, PlayedGame] = {}
        self._names, self._times, self._forfeits = names, [TimeUsed()] * len(names), [0] * len(names)

    def add(self, game: PlayedGame) -> None:
        self.games[game.number] = game
        for player, used in zip(game.seating, game.times, strict=True):
            self._times[player] += used
        if game.forfeit:
            self._forfeits[game.seating[game.forfeit.seat]] += 1

    def has_seen_enough(self) -> bool:
        return False

    @abc.abstractmethod
    def result(self, resumed: int) -> Result: ...


class Tally(Scorer[MatchResult]):
    def __init__(
        self, start: Game, seed: int, names: list[str], round_size: int, sprt: Sprt | None, adds_filled: bool = False
    ) -> None:
        super().__init__(names)
        self._rules, self._seed, self._round_size = start.rules, seed, round_size
        self._sides, self._adds_filled = len(start.rules._sides()), adds_filled
        self._points = {"win": 1.0, "draw": 0.5 if self._sides == 2 else 0.0, "loss": 0.0}
        self.sprt = sprt
        self._counts: list[Counter[str]] = [Counter() for _ in names]
        self._by_seat = [[Counter[float]() for _ in range(start.rules.players)] for _ in names]  # games, by points
        self._evidence = [Evidence(start) for _ in names]
        self._tested, self._rounds_tested = Evidence(start), 0

    def add(self, game: PlayedGame) -> None:
        super().add(game)
        for player, evidence in enumerate(self._evidence):
            result = game._result_for(player, self._sides)
            self._counts[player][result] += 1
            evidence.add((game.number - 1) // self._round_size, game, self._points[result])
        for seat, player in enumerate(game.seating):
            self._by_seat[player][seat][game._points_of(seat, self._sides)] += 1
        self._advance_test()

    def _advance_test(self) -> None:
        """Takes whole rounds in their order, because the games that finish first are not a fair sample."""
        while self.sprt and not self.sprt.accepted:
            first = self._rounds_tested * self._round_size + 1
            numbers = range(first, first + self._round_size)
            if any(number not in self.games for number in numbers):
                return
            for game in map(self.games.__getitem__, numbers):
                self._tested.add(self._rounds_tested, game, self._points[game._result_for(0, self._sides)])
            self._rounds_tested += 1
            scores: dict[float, float] = defaultdict(float)
            for (points, size), count in self._tested.rounds().items():
                scores[points / size] += count
            llr = log_likelihood_ratio(scores, self.sprt.elo0, self.sprt.elo1)
            accepted = None if abs(llr) < self.sprt.bound else "H1" if llr > 0 else "H0"
            self.sprt = dataclasses.replace(self.sprt, llr=llr, accepted=accepted)

    def has_seen_enough(self) -> bool:
        return bool(self.sprt and self.sprt.accepted)

    def result(self, resumed: int = 0) -> MatchResult:
        players = tuple(map(self._standing, range(len(self._names))))
        games = tuple(self.games[number] for number in sorted(self.games))
        more = self._evidence[0].distinct_games, self._adds_filled
        return MatchResult(str(self._rules), self._seed, self._sides, players, games, self.sprt, resumed, *more)

    def _standing(self, player: int) -> Standing:
        counts, rounds = self._counts[player], self._evidence[player].rounds()
        return Standing(
            name=self._names[player],
            wins=counts["win"],
            draws=counts["draw"],
            losses=counts["loss"],
            forfeits=self._forfeits[player],
            score=games_and_mean(rounds)[1],
            score_interval=interval(rounds),
            time=self._times[player],
            seat_scores=tuple(
                sum(points * count for points, count in games.items()) / games.total() if games else None
                for games in self._by_seat[player]
            ),
        )
