"""Grids of 0, 1 and 2. Player 1 is seat A, and the board is mirrored so that its corner becomes a1."""

import re
from collections import Counter
from collections.abc import Sequence
from numbers import Integral

from halma import _checks
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.records._boards import LARGEST_BOARD, cells, drawn, seat_rows, set_up
from halma.records._hints import Hints, Loaded, plain_rules
from halma.records._lines import Line, LineError
from halma.records._record import Record
from halma.rules import Rules

CORNERS = ("bottom-left", "bottom-right", "top-left", "top-right")
_SYMBOLS = {"0": ".", ".": ".", "1": "A", "2": "B"}
_TURNS = {"1": "A", "2": "B", "A": "A", "B": "B"}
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


def grid_cells(line: str) -> str:
    return cells(_DECIMAL.sub(r"\1", line) if _TWO_DECIMALS.search(line) else line)


def read_grid(lines: Sequence[Line], hints: Hints, named: Rules | None) -> Loaded:
    # A nested list may have all its rows on one line.
    parts = ((number, grid_cells(part)) for number, text in lines for part in text.split("]", 2 * LARGEST_BOARD))
    numbered = [(number, row) for number, row in parts if row]
    first_line = lines[0][0]
    size = Counter(len(row) for _, row in numbered).most_common(1)[0][0]
    if size > LARGEST_BOARD:
        raise LineError.at(first_line, f"a grid is at most {LARGEST_BOARD} squares wide, and this one is {size}")
    rows = seat_rows(numbered, size, _SYMBOLS)
    given = hints.rules(named)
    rules = given or _rules_of(rows, hints, first_line)
    names = ("player 1", "player 2")
    views = {corner: _seen_from(corner, rows) for corner in CORNERS}
    game = set_up(rules, views[hints.corner or CORNERS[0]], hints.turn or "A", names, first_line)

    assumptions = []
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
    return Loaded(Record(game), "grid", variant_assumed=given is None, assumptions=assumptions)


def _rules_of(rows: Sequence[str], hints: Hints, first_line: int) -> Rules:
    ones, twos = map("".join(rows).count, "AB")
    if ones != twos:
        raise LineError.at(first_line, f"player 1 has {ones} pieces and player 2 has {twos}, but they need as many")
    try:
        return plain_rules(len(rows), 2, ones, hints)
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
