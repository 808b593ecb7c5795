"""An agent written for the course CSCI 561: a program that is run once for each move, and talks through two files."""

import itertools
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from halma._support import _checks
from halma.clock import Clock
from halma.errors import FileError
from halma.game import Game
from halma.match._child import Child, PlayerFault, Stopwatch
from halma.match._connections import Connection
from halma.match._entrants import Entrant
from halma.records import csci561_input

_LINE = re.compile(r"([EJ])\s+(\d{1,3})\s*,\s*(\d{1,3})\s+(\d{1,3})\s*,\s*(\d{1,3})", re.ASCII | re.IGNORECASE)
_LONGEST_OUTPUT = 1 << 16


class CourseConnection(Connection):
    """Each game has a new folder, in which the agent may keep notes from move to move."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._folder: Path | None = None

    def begin(self, game: Game, seat: int, seed: int) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="halma-agent-"))

    def ask(self, game: Game, played: list[str], clocks: Sequence[Clock | None], stopwatch: Stopwatch) -> str:
        if game.legal_moves()[0].is_pass:  # the course has no way to write one
            return "pass"
        assert self._folder
        clock, output = clocks[game.turn], self._folder / "output.txt"
        mode, seconds = ("GAME", clock.left) if clock else ("SINGLE", self._entrant.limits["time"])
        try:
            output.unlink(missing_ok=True)
            (self._folder / "input.txt").write_text(csci561_input(game, mode, round(seconds, 3)))
        except OSError as error:
            raise FileError(f"cannot write in {self._folder}: {error.strerror or error}") from error
        child = Child(self._entrant.command, self._folder)
        try:
            child.run_to_end(stopwatch)
        finally:
            child.close()
        try:
            with output.open(encoding="utf-8-sig", errors="replace") as file:
                return read_output(game, file.read(_LONGEST_OUTPUT))
        except OSError:
            raise PlayerFault("crash", f"it wrote no output.txt, and {child.cause_of_death()}") from None

    def end(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder = None


def read_output(game: Game, text: str) -> str:
    """The chain that an output.txt spells out. Whether it is legal is for the game to say."""
    squares = {game.rules.xy(square): square for square in game.rules.squares}
    legs = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := _LINE.fullmatch(line)):
            raise _illegal(f"has {_checks.shown(line)}, and not E x,y x,y or J x,y x,y")
        x, y, to_x, to_y = map(int, found.groups()[1:])
        if (x, y) not in squares or (to_x, to_y) not in squares:
            raise _illegal(f"leaves the board in {_checks.shown(line)}")
        if (found[1].upper() == "E") != (max(abs(x - to_x), abs(y - to_y)) == 1):
            raise _illegal(f"has {_checks.shown(line)}, but E is for a step and J for a hop")
        legs.append((squares[x, y], squares[to_x, to_y]))
    if not legs:
        raise _illegal("is empty")
    if any(end != start for (_, end), (start, _) in itertools.pairwise(legs)):
        raise _illegal("has a line that does not begin where the one before it ends")
    return "-".join([legs[0][0], *(end for _, end in legs)])


def _illegal(fault: str) -> PlayerFault:
    return PlayerFault("illegal move", f"its output.txt {fault}")
