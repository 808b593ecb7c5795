"""What `analyse` and `play` share: search limits, engines, solved tables and proofs, and their results as JSON."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from halma import ArgumentError, Clock, Engine, FileError, Game, Proof, Rules, Score, SearchResult, Table, Verdict
from halma.cli import checks
from halma.cli.options import Thinking
from halma.cli.seating import TOP_LEVEL


@dataclass(frozen=True)
class Limits:
    """The keywords that limit a search. They are checked at once, since the first search may be a long way off."""

    time: float | None
    depth: int | None
    nodes: int | None
    clock: Clock | None = None

    @classmethod
    def checked(cls, flags: Thinking, default_time: float | Clock) -> "Limits":
        time, depth, nodes = flags.time, flags.depth, flags.nodes
        if time is None and depth is None and nodes is None:
            if isinstance(default_time, Clock):
                return cls(None, None, None, default_time)
            time = default_time
        return cls(
            None if time is None else checks.seconds("time", time),
            None if depth is None else checks.in_range("depth", depth, 1, Engine.MAX_DEPTH),
            None if nodes is None else checks.in_range("nodes", nodes, 1, 10**18),
        )


class Engines:
    """Makes each level's engine when it is first needed."""

    def __init__(self, make: Callable[[int], Engine], limits: Limits, game: Game) -> None:
        self._make, self._limits = make, limits
        self._made = {TOP_LEVEL: make(TOP_LEVEL)}
        self._made[TOP_LEVEL].evaluate(game)  # refuses bad settings and weights before the game begins

    def search(self, level: int, game: Game, clock: Clock | None = None) -> SearchResult:
        if level not in self._made:
            self._made[level] = self._make(level)
        return self._made[level].search(game, **vars(replace(self._limits, clock=clock)))


def find_table(rules: Rules, path: str | None, unwanted: bool) -> Table | None:
    if unwanted:
        if path is not None:
            raise ArgumentError("give --table or --no-table, not both")
        return None
    if path is None:
        try:
            return Table.cached(rules)
        except FileError as error:
            raise FileError(f"{error} (--no-table goes on without it)") from error
    table = Table(path)
    table.probe(Game(rules))  # refuses rules that it does not fit
    return table


def find_proof(rules: Rules, path: str | None) -> Proof | None:
    if path is None:
        return None
    proof = Proof(path)
    proof.probe(Game(rules))  # refuses rules that it does not fit
    return proof


def verdict_json(verdict: Verdict | None) -> dict[str, object] | None:
    if verdict is None:
        return None
    return {"result": verdict.result, "plies": verdict.plies, **({} if verdict.exact else {"exact": False})}


def score_json(score: Score) -> dict[str, object]:
    return {"lead": score.lead, "plies_to_end": score.plies_to_end, "expectation": score.expectation}
