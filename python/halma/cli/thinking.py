"""What `analyse` and `play` share: search limits, solved tables and proofs, and their results in words and JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from halma import ArgumentError, Clock, Engine, FileError, Game, Move, Proof, Rules, Score, SearchResult, Table, Verdict
from halma.cli import checks


@dataclass(frozen=True)
class Limits:
    """The limits of each search. They are checked at once, since the first search may be a long way off."""

    time: float | None
    depth: int | None
    nodes: int | None
    clock: Clock | None = None

    @classmethod
    def checked(cls, time: float | None, depth: int | None, nodes: int | None, default_time: float | Clock) -> "Limits":
        if time is None and depth is None and nodes is None:
            if isinstance(default_time, Clock):
                return cls(None, None, None, default_time)
            time = default_time
        return cls(
            None if time is None else checks.seconds("time", time),
            None if depth is None else checks.in_range("depth", depth, 1, Engine.MAX_DEPTH),
            None if nodes is None else checks.in_range("nodes", nodes, 1, 10**18),
        )

    def search(
        self,
        engine: Engine,
        game: Game,
        *,
        lines: int = 1,
        moves: Sequence[Move] | None = None,
        on_progress: Callable[[SearchResult], None] | None = None,
    ) -> SearchResult:
        return engine.search(
            game, self.time, self.depth, self.nodes, lines=lines, moves=moves, on_progress=on_progress, clock=self.clock
        )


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
