"""Boards that are drawn as rows of characters: what CSCI 561 inputs and grids of digits share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from halma.errors import ArgumentError, HalmaError
from halma.game import Game
from halma.records._lines import Line, LineError
from halma.rules import Rules

LARGEST_BOARD = 16

# Spreadsheets and printed arrays put these around the cells.
_PADDING = re.compile(r"""[\s,;|"'“”\u2018’\[\]()\u200b]+""")


def words(line: str) -> list[str]:
    return _PADDING.sub(" ", unicodedata.normalize("NFKC", line)).split()  # NFKC undoes … and full-width digits


def cells(line: str) -> str:
    return "".join(words(line)).upper()


def seat_rows(rows: Sequence[Line], size: int, symbols: dict[str, str]) -> list[str]:
    """The rows with seat letters and dots in the place of the file's own symbols."""
    for number, row in rows:
        if stray := next((cell for cell in row if cell not in symbols), None):
            raise LineError.at(number, f"a square is one of {' '.join(symbols)}, not {stray!r}")
        if len(row) != size:
            raise LineError.at(number, f"this row has {len(row)} squares, but the board is {size} wide")
    if len(rows) > size:
        raise LineError.at(rows[size][0], f"the board has {size} rows, and this is one more")
    if len(rows) < size:
        raise LineError.at(rows[-1][0], f"the board stops after {len(rows)} of its {size} rows")
    return ["".join(symbols[cell] for cell in row) for _, row in rows]


def set_up(rules: Rules, rows: Sequence[str], turn: str, names: Sequence[str], first_line: int) -> Game:
    """The game for rows that run from the top rank down. `names` are the file's words for the seats."""
    if rules.star or rules.players > 2 or rules.size != len(rows):
        raise LineError.at(first_line, f"this is a {len(rows)}×{len(rows)} board for two, and {rules} is not")
    for seat, name in zip("AB"[: rules.players], names, strict=False):
        if (count := "".join(rows).count(seat)) != rules._core.pieces:
            raise LineError.at(first_line, f"{name} has {count} pieces, but {rules} takes {rules._core.pieces}")
    board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    try:
        return Game(rules, f"{board} {turn} 1")
    except HalmaError as error:
        raise LineError.at(first_line, error) from None


def drawn(game: Game, symbols: str) -> list[str]:
    """The rows from rank 1 up, with the symbols for an empty square, seat A and seat B."""
    rules = game.rules
    if rules.star or rules.players > 2:
        raise ArgumentError(f"this format holds a square board with two players, and {rules} is not one")
    seats: Iterable[int | None] = map(game.piece_at, rules.squares)
    board = "".join(symbols[0 if seat is None else seat + 1] for seat in seats)
    return [board[start : start + rules.size] for start in range(0, len(board), rules.size)]
