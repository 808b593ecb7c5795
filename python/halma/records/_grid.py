"""Grids of 0, 1 and 2, or of any three symbols. Player 1 is seat A, and its corner is mirrored to a1."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from numbers import Integral

from halma import _core
from halma._support import _checks
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.records._boards import LARGEST_BOARD, cells, drawn, seat_rows, set_up, words
from halma.records._hints import Entry, Hints, rules_named
from halma.records._lines import Line, LineError
from halma.records._record import Record
from halma.rules import Rules

CORNERS = ("bottom-left", "bottom-right", "top-left", "top-right")
_SYMBOLS = {"0": ".", ".": ".", "1": "A", "2": "B"}
_TURNS = {"1": "A", "2": "B", "A": "A", "B": "B"}
_DIGIT_ROW = re.compile(r"[0-9.]{4,}|(?=.{6})[012.]*[A-Z][012.]*")  # with one typo it is still a grid
_NO_ROW = re.compile(r"[A-Z][0-9]|PASS|[{}/]")
_MOVE_LIKE = re.compile(r"[A-Za-z][0-9]+\W*[A-Za-z][0-9]|[{}]")
_DECIMAL = re.compile(r"(?<![\d.])(\d)\.0*(?:[eE]\+00?)?(?![\d.])")  # as spreadsheets and numpy write a digit
_TWO_DECIMALS = re.compile(r"\d\.0*(?:[eE]\+00?)?[\s,;]+\d\.")  # in a row like 1.0.2, the dots are squares


def checked_turn(turn: object) -> str:
    """The seat letter for a grid's digit, which may also be given as that letter."""
    is_digit = isinstance(turn, Integral) and int(turn) in (1, 2)
    name = str(turn).strip().upper() if isinstance(turn, str) or is_digit else None
    if name not in _TURNS:
        raise ArgumentError(f"the turn is the grid's digit for the player to move, 1 or 2, not {_checks.shown(turn)}")
    return _TURNS[name]


def checked_corner(corner: object) -> str:
    name = "-".join(re.findall("[a-z]+", _checks.text("corner", corner).lower()))
    if name not in CORNERS:
        raise ArgumentError(f"the corner is one of {', '.join(CORNERS)}, not {_checks.shown(corner)}")
    return name


def _digit_cells(line: str) -> str:
    return cells(_DECIMAL.sub(r"\1", line) if _TWO_DECIMALS.search(line) else line)


def opens_a_grid(lines: Sequence[str]) -> bool:
    """Whether a file's first lines are meant as a grid's, though they may have a slip."""
    if _DIGIT_ROW.fullmatch(_digit_cells(lines[0])):
        return True
    first, second = (cells(line) for line in [*lines, ""][:2])
    return min(len(first), len(second)) >= 4 and len({*first, *second}) <= 3 and not _NO_ROW.search(first + second)


def symbol_rows(lines: Sequence[Line]) -> list[tuple[int, list[str]]] | None:
    """The cells, if the lines are a square of three symbols of which two are as many, and are not the usual digits."""
    rows = [(number, found) for number, text in _row_texts(lines) if (found := words(text))]
    rows = [(number, row if len(row) == len(rows) else list("".join(row))) for number, row in rows]
    counts = Counter(cell for _, row in rows for cell in row)
    is_square = 4 <= len(rows) <= LARGEST_BOARD and all(len(row) == len(rows) for _, row in rows)
    are_digits = {_DECIMAL.sub(r"\1", cell) for cell in counts} in ({*"012"}, {*".12"})
    are_symbols = len(counts) == 3 and len(set(counts.values())) < 3 and not any(map(_MOVE_LIKE.search, counts))
    return rows if is_square and are_symbols and not are_digits else None


def _row_texts(lines: Sequence[Line]) -> Iterator[Line]:
    """A nested list may have all its rows on one line."""
    return ((number, part) for number, text in lines for part in text.split("]", 2 * LARGEST_BOARD))


def _seat_rows(lines: Sequence[Line]) -> tuple[list[str], list[str]]:
    """The rows in seat letters, and what had to be assumed about the symbols."""
    if found := symbol_rows(lines):
        counts = Counter(cell for _, row in found for cell in row)
        # The empty squares are the odd ones out. If all three are as many, they have the corners that are no camps.
        corners = [row[end] for _, row in (found[0], found[-1]) for end in (0, -1)]
        empty = min(counts, key=lambda cell: (list(counts.values()).count(counts[cell]), -corners.count(cell)))
        one, two = sorted(set(counts) - {empty}, key=lambda cell: (cell.startswith("-"), cell))
        letters = {empty: ".", one: "A", two: "B"}
        meaning = f"{one!r} is player 1, {two!r} is player 2 and {empty!r} is an empty square"
        return ["".join(letters[cell] for cell in row) for _, row in found], [meaning]
    rows = [(number, row) for number, text in _row_texts(lines) if (row := _digit_cells(text))]
    size = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    if size > LARGEST_BOARD:
        raise LineError.at(lines[0][0], f"a grid is at most {LARGEST_BOARD} squares wide, and this one is {size}")
    if _DIGIT_ROW.fullmatch(rows[0][1]) and any(digit in row for _, row in rows for digit in "012"):
        return seat_rows(rows, size, _SYMBOLS), []
    counts = Counter("".join(row for _, row in rows))
    seat_rows(rows, size, {cell: cell for cell, _ in counts.most_common(3)})
    tally = ", ".join(f"{count} × {cell!r}" for cell, count in counts.most_common())
    raise LineError.at(lines[0][0], f"a grid has empty squares and two armies of one size, but this has {tally}")


def read_grid(lines: Sequence[Line], hints: Hints, named: Rules | None) -> Entry:
    first_line = lines[0][0]
    rows, assumptions = _seat_rows(lines)
    given = hints.rules(named)
    rules = given or _rules_of(rows, hints, first_line)
    names = ("player 1", "player 2")
    views = {corner: _seen_from(corner, rows) for corner in CORNERS}
    game = set_up(rules, views[hints.corner or CORNERS[0]], hints.turn or "A", names, first_line)

    if not hints.corner:
        corner = _corner_of_the_start(views, rules, hints)
        game = set_up(rules, views[corner], hints.turn or "A", names, first_line)
        assumptions.append(
            f"player 1 (seat A) started {corner}, where it stands, which becomes a1; "
            f"{hints.option('corner')} changes that"
        )
    if not hints.turn:
        assumptions.append(f"player 1 (seat A) is to move; {hints.option('turn')} changes that")
    if rules._core.vacate:
        assumptions.append("this is move 1, which matters under vacate; a FEN can give another")
    return Entry(Record(game), "grid", variant_assumed=given is None, assumptions=assumptions)


def _rules_of(rows: Sequence[str], hints: Hints, first_line: int) -> Rules:
    ones, twos = map("".join(rows).count, "AB")
    if ones != twos:
        raise LineError.at(first_line, f"player 1 has {ones} pieces and player 2 has {twos}, but they need as many")
    try:
        return rules_named(_core.plain_variant(len(rows), 2, ones, hints.option("variant")))
    except FileError as error:
        raise LineError.at(first_line, error) from None


def _seen_from(corner: str, rows: Sequence[str]) -> list[str]:
    return [row[:: -1 if corner.endswith("right") else 1] for row in rows[:: -1 if corner.startswith("top") else 1]]


def _corner_of_the_start(views: dict[str, list[str]], rules: Rules, hints: Hints) -> str:
    """Only the start is safe: any later position is also a game that has nearly been won from the opposite corners."""
    start = drawn(Game(rules), ".AB")[::-1]
    for corner, rows in views.items():
        if rows == start:
            return corner
    raise FileError(
        "a grid does not say who started in which corner, and the position does not settle it; "
        f"give player 1's with {hints.option('corner')} ({', '.join(CORNERS)})"
    )


def grid_text(game: Game) -> str:
    """Player 1 starts bottom left."""
    return "".join(" ".join(row) + "\n" for row in drawn(game, "012")[::-1])
