"""The `input.txt` and `output.txt` of USC's CSCI 561 tournament. Black is seat A, and x,y is file x, rank y+1."""

import itertools
import math
from collections.abc import Sequence

from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.records._boards import cells, drawn, seat_rows, set_up
from halma.records._hints import Entry, Hints, rules_named
from halma.records._lines import Line, LineError
from halma.records._record import Record
from halma.rules import Rules

MODES = ("SINGLE", "GAME")
COLOURS = ("BLACK", "WHITE")
_SIZE = 16
_MOST_SECONDS = 1e18


def opens_an_input(lines: Sequence[str]) -> bool:
    """Whether a file's first lines are meant as an input's, though one may be missing or misspelt."""
    first, second = map(cells, [*lines, ""][:2])
    return first in MODES or first in COLOURS or (first.isalpha() and second in COLOURS)


def read_input(lines: Sequence[Line], hints: Hints, named: Rules | None) -> Entry:
    mode, colour = (cells(text) for _, text in [*lines, (0, "")][:2])
    if mode not in MODES:
        raise LineError.at(
            lines[0][0], f"a CSCI 561 input starts with SINGLE or GAME, not {_checks.shown(lines[0][1])}"
        )
    if len(lines) > 1 and colour not in COLOURS:
        raise LineError.at(lines[1][0], f"the side to move is BLACK or WHITE, not {_checks.shown(lines[1][1])}")
    if len(lines) < 4:
        raise LineError.at(lines[-1][0], "the file stops before the board")
    seconds = _seconds(*lines[2])
    rows = seat_rows([(number, cells(text)) for number, text in lines[3:]], _SIZE, {"B": "A", "W": "B", ".": "."})
    rules = hints.rules(named) or rules_named("csci561")
    game = set_up(rules, rows[::-1], "AB"[COLOURS.index(colour)], COLOURS, lines[3][0])
    return Entry(Record(game), "csci561", mode=mode, seconds=seconds)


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
    return "\n".join([mode, COLOURS[game.turn], str(seconds), *drawn(game, ".BW")]) + "\n"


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
    if (rules.size, rules.players, rules._core.pieces) != (_SIZE, 2, 19):
        raise ArgumentError(f"a CSCI 561 file holds a 16×16 board with 2 × 19 pieces, and {rules} is not one")
