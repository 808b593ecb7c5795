"""A position in plain letters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from halma.rules import Rules


def lines(rules: Rules, symbols: dict[str, str]) -> Iterator[str]:
    """The board from the top, with the symbol of each square."""
    slant = rules.options["directions"] == 6  # so that the six neighbours look alike
    columns = {square: 2 * x + slant * y for square in rules.squares for x, y in [rules.xy(square)]}
    left = min(columns.values())
    for rank in range(rules.size, 0, -1):
        row = [square for square in rules.squares if int(square[1:]) == rank]
        yield f"{rank:>2} " + " " * (columns[row[0]] - left) + " ".join(symbols[square] for square in row)
    if not rules.star:  # there the letters count along each row
        yield "   " + " ".join(square[0] for square in rules.squares[: rules.size])
