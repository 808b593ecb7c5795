"""The layout of a board in a terminal."""

from collections.abc import Iterator

from halma.rules import Rules


def ranks(rules: Rules, width: int) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    """Each rank from the top, with the first column and the name of its squares, which are `width` columns wide."""
    slant = width // 2 if rules._core.directions == 6 else 0  # so that the six neighbours look alike
    columns = {square: width * x + slant * y for square in rules.squares for x, y in [rules.xy(square)]}
    left = min(columns.values())
    for rank in range(rules._core.size, 0, -1):
        yield rank, [(column - left, square) for square, column in columns.items() if int(square[1:]) == rank]


def layout(rules: Rules) -> Iterator[list[tuple[str, str | None]]]:
    """The lines from the top, in parts: fixed text, then the square whose one-character symbol follows it, if any."""
    for rank, squares in ranks(rules, 2):
        line: list[tuple[str, str | None]] = [(f"{rank:>2} ", None)]
        cursor = 0
        for column, square in squares:
            line.append((" " * (column - cursor), square))
            cursor = column + 1
        yield line
    if not rules._core.star:  # there the letters count along each row
        yield [("   " + " ".join(square[0] for square in rules.squares[: rules._core.size]), None)]
