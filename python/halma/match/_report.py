"""The layout that the reports of matches and tournaments share."""

from collections.abc import Sequence


def heading(variant: str, games: int, resumed: int, seed: int) -> str:
    earlier = f" ({resumed} from an earlier run)" if resumed else ""
    return f"{variant}: {games} {'game' if games == 1 else 'games'}{earlier}, seed {seed}"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows]


def signed(elo: float) -> str:
    return f"{round(elo, 0) + 0.0:+.0f}"
