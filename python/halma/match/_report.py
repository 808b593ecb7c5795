"""The layout that the reports of matches and tournaments share."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from halma.match._results import MatchResult
    from halma.match._standings import TournamentResult

_ADDED_RULE = "win=filled was added, so that a loser cannot draw by staying at home. Write win=all for the plain rules."
_REPEATS = "A game that repeats another is no new evidence. For narrower intervals, give more openings."


def heading(result: MatchResult | TournamentResult) -> list[str]:
    games, distinct = len(result.games), result.distinct_games
    earlier = f" ({result.resumed} from an earlier run)" if result.resumed else ""
    differing = "" if distinct is None else f", {distinct} distinct"
    return [
        f"{result.variant}: {games} {'game' if games == 1 else 'games'}{earlier}{differing}, seed {result.seed}",
        *([_ADDED_RULE] if result.adds_filled else []),
        *([_REPEATS] if distinct not in (None, games) else []),
    ]


def signed(elo: float) -> str:
    return f"{round(elo, 0) + 0.0:+.0f}"


def percent(score: float | None) -> str:
    return "-" if score is None else f"{score:.1%}"


def finite(elo: float | None) -> float | None:
    """JSON has no infinity."""
    return elo if elo is not None and math.isfinite(elo) else None
