"""Counts the games of a match."""

import dataclasses
from collections import Counter

from halma.match._results import MatchResult, PlayedGame, Sprt, Standing, TimeUsed
from halma.match._statistics import RoundTally, interval, log_likelihood_ratio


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
        self._rounds = [RoundTally() for _ in names]
        self._tested: Counter[float] = Counter()

    def add(self, game: PlayedGame) -> None:
        self.games[game.number] = game
        index = (game.number - 1) // self._round_size
        for player, rounds in enumerate(self._rounds):
            result = game._result_for(player, self._sides)
            self._counts[player][result] += 1
            rounds.add(index, self._points[result])
        for player, used in zip(game.seating, game.times, strict=True):
            self._times[player] += used
        if game.forfeit:
            self._counts[game.seating[game.forfeit.seat]]["forfeit"] += 1
        self._advance_test()

    def _advance_test(self) -> None:
        """Takes whole rounds in their order, because the games that finish first are not a fair sample."""
        while self.sprt and not self.sprt.accepted:
            points, size = self._rounds[0].rounds.get(self._tested.total(), (0.0, 0))
            if size < self._round_size:
                return
            self._tested[points / size] += 1
            llr = log_likelihood_ratio(self._tested, self.sprt.elo0, self.sprt.elo1)
            accepted = None if abs(llr) < self.sprt.bound else "H1" if llr > 0 else "H0"
            self.sprt = dataclasses.replace(self.sprt, llr=llr, accepted=accepted)

    def has_seen_enough(self) -> bool:
        return bool(self.sprt and self.sprt.accepted)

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
            score_interval=interval(self._rounds[player].counts()),
            time=self._times[player],
        )
