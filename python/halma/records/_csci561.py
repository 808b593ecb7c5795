"""The `input.txt` and `output.txt` of USC's CSCI 561 tournament. Black is seat A, and x,y is file x, rank y+1."""

import itertools
import math
import textwrap
from collections.abc import Iterator

from halma._support import _checks
from halma.errors import ArgumentError, HalmaError
from halma.game import Game
from halma.move import Move
from halma.records._hints import Entry, Hints, rules_named, variant_line
from halma.records._lines import REMARK, Line, LineError, read_lines, words
from halma.records._record import Record

MODES = ("SINGLE", "GAME")
COLOURS = ("BLACK", "WHITE")
_SIZE, _PIECES = 16, 19
_OPENING = 10_000  # bytes
_MOST_SECONDS = 1e18


def _cells(line: str) -> str:
    return "".join(words(line)).upper()


def _lines(text: bytes, notes: list[Line]) -> Iterator[Line]:
    """Those of the format. Comments and variant lines go to `notes`."""
    for number, line in read_lines(text):
        if REMARK.match(line) or _cells(line[:20]).startswith(("VARIANT", "#")):
            notes.append((number, line))
        elif words(line):
            yield number, line


def opens_an_input(text: bytes) -> bool:
    """Whether a file's first lines are meant as an input's, though one may be missing or misspelt."""
    opening = text[:_OPENING].decode(errors="ignore").encode()
    head = [_cells(line) for _, line in itertools.islice(_lines(opening, []), 3)]
    first, second, third = [*head, "", "", ""][:3]
    return first in MODES + COLOURS or (first.isalpha() and second in COLOURS) or (second in MODES and third in COLOURS)


def read_input(text: bytes, hints: Hints) -> Entry:
    notes: list[Line] = []
    lines = list(itertools.islice(_lines(text, notes), 2 * _SIZE))
    if len(lines) > 1 and _cells(lines[1][1]) in MODES:
        notes.append(lines.pop(0))  # a title
    mode, colour = (_cells(line) for _, line in [*lines, (0, "")][:2])
    if mode not in MODES:
        raise LineError.at(
            lines[0][0], f"a CSCI 561 input starts with SINGLE or GAME, not {_checks.shown(lines[0][1])}"
        )
    if len(lines) > 1 and colour not in COLOURS:
        raise LineError.at(lines[1][0], f"the side to move is BLACK or WHITE, not {_checks.shown(lines[1][1])}")
    if len(lines) < 4:
        raise LineError.at(lines[-1][0], "the file stops before the board")
    seconds, board = _seconds(*lines[2]), _board(lines[3:])
    try:
        named = next(filter(None, (variant_line(line) for _, line in notes)), None)
        rules = hints.rules(named) or rules_named("csci561")
        require_csci561_board(Game(rules))
        armies = [[square for square, cell in zip(rules.squares, board, strict=True) if cell == one] for one in "BW"]
        for name, army in zip(COLOURS, armies, strict=True):
            if len(army) != _PIECES:
                raise ArgumentError(f"{name} has {len(army)} pieces, but {rules} takes {_PIECES}")
        record = Record(Game.from_pieces(rules, armies, COLOURS.index(colour), hints.move_number or 1))
    except HalmaError as error:
        raise LineError.at(lines[3][0], error) from None
    if comments := [line.lstrip("#%/ ") for _, line in notes if not variant_line(line)]:
        record.comments[0] = "\n".join(filter(None, comments))
    return Entry(record, "csci561", mode=mode, seconds=seconds)


def _board(lines: list[Line]) -> str:
    for number, line in lines:
        row = _cells(line)
        if stray := row.strip("BW.")[:1]:
            raise LineError.at(number, f"a square is one of B W ., not {stray!r}")
        if len(row) != _SIZE:
            raise LineError.at(number, f"this row has {len(row)} squares, but the board is {_SIZE} wide")
    if len(lines) > _SIZE:
        raise LineError.at(lines[_SIZE][0], f"the board has {_SIZE} rows, and this is one more")
    if len(lines) < _SIZE:
        raise LineError.at(lines[-1][0], f"the board stops after {len(lines)} of its {_SIZE} rows")
    return "".join(_cells(line) for _, line in lines)


def _seconds(number: int, text: str) -> float:
    try:
        seconds = float(text.strip(",;\"' \t").replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise LineError.at(number, f"the time left is a number of seconds, such as 100.0, not {_checks.shown(text)}")
    return seconds


def csci561_input(game: Game, mode: str = "SINGLE", seconds: float = 100.0) -> str:
    """The `input.txt` that asks an agent for its move, with so many seconds left.

    >>> csci561_input(Game("csci561"), "GAME", 60).split()[:4]
    ['GAME', 'BLACK', '60.0', 'BBBBB...........']
    """
    require_csci561_board(game)
    if _checks.text("mode", mode) not in MODES:
        raise ArgumentError(f"mode has to be SINGLE or GAME, not {_checks.shown(mode)}")
    seconds = _checks.seconds("seconds", seconds, _MOST_SECONDS, may_be_zero=True)
    board = "".join("." if seat is None else "BW"[seat] for seat in map(game.piece_at, game.rules.squares))
    return "\n".join([mode, COLOURS[game.turn], str(seconds), *textwrap.wrap(board, _SIZE)]) + "\n"


def csci561_output(game: Game, move: Move | str) -> str:
    """The `output.txt` that plays a legal move: an E line for a step, or a J line for each hop.

    >>> print(csci561_output(Game("csci561"), "b2-d4"), end="")
    J 1,1 3,3
    """
    require_csci561_board(game)
    points = [game.rules.xy(square) for square in game.path(move)]
    if not points:
        raise ArgumentError(f"{COLOURS[game.turn]} has no legal move, and a CSCI 561 output cannot say so")
    return "".join(
        f"{'E' if max(abs(x - to_x), abs(y - to_y)) == 1 else 'J'} {x},{y} {to_x},{to_y}\n"
        for (x, y), (to_x, to_y) in itertools.pairwise(points)
    )


def require_csci561_board(game: Game) -> None:
    rules = _checks.instance("game", game, Game).rules
    if (len(rules.squares), rules.players, len(rules.home(0))) != (_SIZE**2, 2, _PIECES):
        raise ArgumentError(f"a CSCI 561 file holds a 16×16 board with 2 × 19 pieces, and {rules} is not one")
