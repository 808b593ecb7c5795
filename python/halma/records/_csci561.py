"""The `input.txt` and `output.txt` of USC's CSCI 561 tournament. Black is seat A, and x,y is file x, rank y+1."""

import itertools
import math
from collections.abc import Sequence

from halma import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.records._boards import cells, drawn, seat_rows, set_up
from halma.records._hints import Csci561Header, Hints, Loaded, rules_named
from halma.records._lines import Line, LineError
from halma.records._record import Record
from halma.rules import Rules

MODES = ("SINGLE", "GAME")
COLOURS = ("BLACK", "WHITE")
_SIZE = 16


def opens_an_input(lines: Sequence[str]) -> bool:
    """Whether a file's first lines are meant as an input's, though one may be missing or misspelt."""
    first, second = map(cells, [*lines, ""][:2])
    return first in MODES or first in COLOURS or (first.isalpha() and second in COLOURS)


def read_input(lines: Sequence[Line], hints: Hints, named: Rules | None) -> Loaded:
    mode, colour = (cells(text) for _, text in [*lines, (0, "")][:2])
    if mode not in MODES:
        raise LineError.at(
            lines[0][0], f"a CSCI 561 input starts with SINGLE or GAME, not {_checks.shown(lines[0][1])}"
        )
    if len(lines) > 1 and colour not in COLOURS:
        raise LineError.at(lines[1][0], f"the side to move is BLACK or WHITE, not {_checks.shown(lines[1][1])}")
    if len(lines) < 4:
        raise LineError.at(lines[-1][0], "the file stops before the board")
    header = Csci561Header(mode, _seconds(*lines[2]))
    rows = seat_rows([(number, cells(text)) for number, text in lines[3:]], _SIZE, {"B": "A", "W": "B", ".": "."})
    rules = hints.rules(named) or rules_named("csci561")
    game = set_up(rules, rows[::-1], "AB"[COLOURS.index(colour)], COLOURS, lines[3][0])
    return Loaded(Record(game), "csci561", csci561=header)


def _seconds(number: int, text: str) -> float:
    try:
        seconds = float(text.strip(",;\"' \t").replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise LineError.at(number, f"the time left is a number of seconds, such as 100.0, not {_checks.shown(text)}")
    return seconds


def input_text(game: Game, header: Csci561Header) -> str:
    require_csci561_board(game)
    return "\n".join([header.mode, COLOURS[game.turn], str(header.seconds), *drawn(game, ".BW")]) + "\n"


def output_text(game: Game, move: Move | str) -> str:
    """The `output.txt` that plays a legal move: an E line for a step, or a J line for each hop.

    >>> print(output_text(Game("csci561"), "b2-d4"), end="")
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
    rules = game.rules
    if (rules._core.size, rules.players, rules._core.pieces) != (_SIZE, 2, 19):
        raise ArgumentError(f"a CSCI 561 file holds a 16×16 board with 2 × 19 pieces, and {rules} is not one")
