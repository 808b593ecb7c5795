"""The clocks of a game at the terminal."""

import contextlib
import dataclasses
import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import NoReturn

from halma import ArgumentError, Clock, HalmaError, Record

_CONTROL_TAG, _CLOCKS_TAG = "TimeControl", "Clocks"


class OutOfTime(Exception):
    """The mover's clock has run out."""


class Timekeeper:
    """Keeps each seat's clock, also in the record's tags, so that a saved game goes on with them."""

    def __init__(self, record: Record, control: Clock, clocks: list[Clock] | None = None) -> None:
        if not control.left:
            raise ArgumentError("a game cannot begin with no time on the clock")
        self._record, self._game, self._control = record, record.game, control
        self.clocks = clocks or [control] * record.game.rules.players
        self._earlier = {len(self._game.moves): list(self.clocks)}  # by ply
        self._note()

    @classmethod
    def of(cls, record: Record, control: Clock | None, *, afresh: bool) -> "Timekeeper | None":
        """New clocks under `control`, or else those of the saved game, if it has any."""
        if control:
            return cls(record, control)
        try:
            control = Clock.parse(record.tags[_CONTROL_TAG])
            clocks = [Clock.parse(text) for text in record.tags[_CLOCKS_TAG].split()]
        except (KeyError, HalmaError):  # a user's own tags of these names are just text
            return None
        return cls(record, control, None if afresh or len(clocks) != record.game.rules.players else clocks)

    def reading(self, seat: int) -> str:
        clock = self.clocks[seat]
        minutes, tenths = divmod(math.floor(10 * clock.left), 600)
        return f"{minutes}:{tenths / 10:04.1f}" + (f" for {clock.moves_to_go}" if clock.moves_to_go else "")

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Runs the mover's clock, and raises OutOfTime if that is not enough."""
        seat, began = self._game.turn, time.perf_counter()
        clock = self.clocks[seat]
        try:
            with _alarm(clock.left):
                yield
        finally:
            self.clocks[seat] = dataclasses.replace(clock, left=max(0, clock.left - (time.perf_counter() - began)))
            self._note()
        if not self.clocks[seat].left:
            raise OutOfTime

    def press(self, seat: int) -> None:
        """The seat has moved."""
        self.clocks[seat] = self.clocks[seat].after_move(0, self._control) or self.clocks[seat]
        self._earlier[len(self._game.moves)] = list(self.clocks)
        self._note()
        self._record.end.clock = self.clocks[seat].left

    def wind_back(self) -> None:
        """Moves were taken back."""
        self.clocks = list(self._earlier.get(len(self._game.moves), self.clocks))
        self._note()

    def _note(self) -> None:
        rounded = (dataclasses.replace(clock, left=round(clock.left, 3)) for clock in self.clocks)
        self._record.tags |= {_CONTROL_TAG: str(self._control), _CLOCKS_TAG: " ".join(map(str, rounded))}


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Breaks off a wait for input. Where that cannot be done, the loss is found once the line has been typed."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> NoReturn:
        raise OutOfTime

    previous = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds + 0.001)  # 0 would switch it off
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
