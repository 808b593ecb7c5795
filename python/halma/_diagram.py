"""The layout of a board in a terminal."""

from collections.abc import Iterator

from halma.rules import Rules


def layout(rules: Rules) -> Iterator[list[tuple[str, str | None]]]:
    """The lines from the top, in parts: fixed text, then the square whose one-character symbol follows it, if any."""
    slanted = rules._core.directions == 6  # so that the six neighbours look alike
    columns = {square: 2 * x + (y if slanted else 0) for square in rules.squares for x, y in [rules.xy(square)]}
    left = min(columns.values())
    for rank in range(rules._core.size, 0, -1):
        line: list[tuple[str, str | None]] = [(f"{rank:>2} ", None)]
        cursor = left
        for square in (square for square in columns if int(square[1:]) == rank):
            line.append((" " * (columns[square] - cursor), square))
            cursor = columns[square] + 1
        yield line
    if not rules._core.star:  # there the letters count along each row
        yield [("   " + " ".join(square[0] for square in rules.squares[: rules._core.size]), None)]
