"""Which games count as evidence. One that repeats an earlier game, move for move, may tell nothing new."""

from collections import Counter

from halma.game import Game
from halma.match._results import PlayedGame
from halma.match._statistics import Rounds, RoundTally

# Players who leave anything to chance still repeat so short a game now and then.
_PLIES_OF_CHANCE = 10

_Start = tuple[int, tuple[int, ...]]  # the key of the position after the opening, and the seating


class Evidence:
    """One player's points against the same opponents. The order of the games does not matter."""

    def __init__(self, start: Game) -> None:
        self._start = start
        self._all, self._by_opening = RoundTally(), RoundTally()
        self._courses: dict[_Start, Counter[object]] = {}
        self._games = self._repeating_pairs = self.distinct_games = 0

    def add(self, round_index: int, game: PlayedGame, points: float) -> None:
        key = game._after_opening(self._start).key()
        courses = self._courses.setdefault((key, game.seating), Counter())
        if not courses:
            self._by_opening.add(key, points)
        self._all.add(round_index, points)
        course = game.moves, game.winners, game.reason
        self._games += 1
        self.distinct_games += course not in courses
        if len(game.moves) > _PLIES_OF_CHANCE:
            self._repeating_pairs += courses[course]
        courses[course] += 1

    def rounds(self) -> Rounds:
        """If the same start has always led to the same game, each game counts once.

        Otherwise the players leave something to chance. Dropping their repeats would bias the score against the
        likelier games, so all are kept, and together they weigh as much as Kish's effective sample size.
        """
        if self.distinct_games == len(self._courses):
            return self._by_opening.counts()
        weight = self._games / (self._games + 2 * self._repeating_pairs)
        return {kind: weight * count for kind, count in self._all.counts().items()}
