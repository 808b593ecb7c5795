"""What a search finds."""

import functools
import math
from dataclasses import dataclass, field

from halma import _core
from halma._support._stored import Versioned
from halma.move import Move, from_code

# As the core gives them: the lead in hundredths, the plies to the end and the expectation, and then the moves' codes.
ScoreFields = tuple[int, int | None, float]
LineFields = tuple[ScoreFields, list[int]]

_WIN = 10_000


@functools.total_ordering
@dataclass(frozen=True)
class Score(Versioned):
    """The value of a position for the player to move.

    `lead` is how many moves the player is ahead. `plies_to_end` is None until the result is proved, and then +N for a
    win in N plies or -N for a loss. `expectation` is the expected points against an equal opponent, from 0 to 1. If you
    omit it, it is derived from the lead as at the start of classic Halma.

    Scores can be compared. Any win is better than any lead, and `expectation` is ignored. `float(score)`
    keeps that order: it is the lead, or 10,000 less the plies for a win, and the negative of that for a loss.

    >>> print(*sorted([Score(1.25, None), Score(3.5, 7), Score(-0.5, -2), Score(0.5, 1)]), sep="; ")
    loses in 2 plies; +1.25; wins in 7 plies; wins in 1 ply
    """

    lead: float
    plies_to_end: int | None = None
    expectation: float = field(default=math.nan, compare=False, repr=False)
    _added_later = ("expectation",)

    def __post_init__(self) -> None:
        if isinstance(self.expectation, float) and math.isnan(self.expectation):
            plies = self.plies_to_end
            expected = _core.Engine.opening_expectation(self.lead) if plies is None else float(plies > 0)
            vars(self)["expectation"] = expected

    def _rank(self) -> tuple[int, int, float]:
        plies = self.plies_to_end
        return (0, 0, self.lead) if plies is None else (1 if plies > 0 else -1, -plies, self.lead)

    def __lt__(self, other: "Score") -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __float__(self) -> float:
        plies = self.plies_to_end
        return float(self.lead if plies is None else (_WIN if plies > 0 else -_WIN) - plies)

    def __setstate__(self, state: object) -> None:
        super().__setstate__(state)
        self.__post_init__()

    def __str__(self) -> str:
        if self.plies_to_end is None:
            return f"{self.lead:+.2f}"
        plies = abs(self.plies_to_end)
        return f"{'wins' if self.plies_to_end > 0 else 'loses'} in {plies} {'ply' if plies == 1 else 'plies'}"


@dataclass(frozen=True)
class Line(Versioned):
    """A move, its score, and `pv`, the line of play that the engine expects, starting with that move."""

    move: Move
    score: Score
    pv: tuple[Move, ...]

    def __str__(self) -> str:
        return f"{self.score}: {' '.join(map(str, self.pv))}"


@dataclass(frozen=True)
class SearchResult(Line):
    """The best line of a search, with its `move`, `score` and `pv`.

    `depth` is in plies, `nodes` counts positions and `time` is in seconds. `lines` has all the lines requested.
    """

    depth: int
    nodes: int
    time: float
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        return f"{super().__str__()} (depth {self.depth}, {self.nodes:,} nodes)"


def score_of(plain: ScoreFields) -> Score:
    # A frozen dataclass's own __init__ would take as long as all the rest of `Engine.evaluate`.
    score = object.__new__(Score)
    fields = score.__dict__
    lead, fields["plies_to_end"], fields["expectation"] = plain
    fields["lead"] = lead / 100
    return score


def line_of(plain: LineFields) -> Line:
    pv = tuple(map(from_code, plain[1]))
    return Line(pv[0], score_of(plain[0]), pv)
