"""What a search finds."""

from dataclasses import dataclass

from halma._stored import Versioned
from halma.move import Move


@dataclass(frozen=True)
class Score(Versioned):
    """How the seat to move stands: `lead` moves ahead, and once proved `plies_to_end`, where +N wins and -N loses.

    >>> print(Score(1.25, None), Score(3.5, 7), Score(-0.5, -2), sep="; ")
    +1.25; wins in 7 plies; loses in 2 plies
    """

    lead: float
    plies_to_end: int | None = None

    def __str__(self) -> str:
        if self.plies_to_end is None:
            return f"{self.lead:+.2f}"
        plies = abs(self.plies_to_end)
        return f"{'wins' if self.plies_to_end > 0 else 'loses'} in {plies} {'ply' if plies == 1 else 'plies'}"


@dataclass(frozen=True)
class Line(Versioned):
    """A first move, its score, and the legal line of play that the engine expects, from that move on."""

    move: Move
    score: Score
    pv: tuple[Move, ...]

    def __str__(self) -> str:
        return f"{self.score}: {' '.join(map(str, self.pv))}"


@dataclass(frozen=True)
class SearchResult(Line):
    """The best line, with the depth reached, the positions looked at, the seconds taken, and all lines asked for."""

    depth: int
    nodes: int
    time: float
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        return f"{super().__str__()} (depth {self.depth}, {self.nodes:,} nodes)"
