"""The referee's end of the conversation with a player."""

import abc
import json
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Sequence

from halma.clock import Clock
from halma.errors import ArgumentError
from halma.files import printable
from halma.game import Game
from halma.match._child import Child, PlayerFault, Stopwatch
from halma.match._entrants import Entrant

# Loading a bot may import a large library, and starting a program may fill a large table.
_LOAD_SECONDS = 120
_READY_SECONDS = 10
_MOST_LINES_HEARD = 1000
_HOST = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from halma.match._host import serve; serve({})"


class Connection(abc.ABC):
    """One player, who lasts from game to game. `begin` and `ask` raise PlayerFault."""

    @abc.abstractmethod
    def begin(self, game: Game, seat: int, seed: int) -> None:
        """Returns once the player is ready for a game that starts from this position."""

    @abc.abstractmethod
    def ask(self, game: Game, played: list[str], clocks: Sequence[Clock | None], stopwatch: Stopwatch) -> str:
        """The player's move. `played` has the game's moves as text, and there is a clock, or None, for each seat."""

    def is_usable(self) -> bool:
        return True

    def end(self) -> None:  # noqa: B027 - not every player has something to do
        """The game is over."""

    def close(self, *, at_once: bool = False) -> None:
        self.end()


class _ProcessConnection(Connection):
    def __init__(self, entrant: Entrant, command: Sequence[str]) -> None:
        self._entrant = entrant
        self._is_introduced = False
        self.child = Child(command)

    def is_usable(self) -> bool:
        return self.child.is_alive()

    def close(self, *, at_once: bool = False) -> None:
        self.child.send("quit")
        self.child.close(patience=0 if at_once else 1)

    def _setup_stopwatch(self, seconds: float = _READY_SECONDS) -> Stopwatch:
        return Stopwatch(max(seconds, self._entrant.timeout or 0))


class HostedConnection(_ProcessConnection):
    """Our engine or a Python bot."""

    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant, [sys.executable, "-c", _HOST.format(os.getpid()), *map(str, sys.path)])
        self._moves_told = 0

    def begin(self, game: Game, seat: int, seed: int) -> None:
        if not self._is_introduced:
            self._load()
            self._is_introduced = True
        self._moves_told = 0
        self._call(f"begin {json.dumps([str(game.rules), game.fen(), seat, seed])}", self._setup_stopwatch())

    def ask(self, game: Game, played: list[str], clocks: Sequence[Clock | None], stopwatch: Stopwatch) -> str:
        news, self._moves_told = " ".join(played[self._moves_told :]), len(played)
        clock = clocks[game.turn]
        return self._call(f"move {news};{clock.left};{clock.moves_to_go or 0}" if clock else f"move {news}", stopwatch)

    def _load(self) -> None:
        entrant = self._entrant
        arguments = json.dumps([entrant.kind, entrant.source, entrant.limits, entrant.import_path])
        try:
            self._call(f"load {arguments}", self._setup_stopwatch(_LOAD_SECONDS))
        except PlayerFault as fault:  # it would lose every game unplayed, which measures nothing
            raise ArgumentError(f"cannot load {entrant.name}: {fault.detail}") from None

    def _call(self, request: str, stopwatch: Stopwatch) -> str:
        self.child.send(request)
        status, _, text = self.child.receive(stopwatch).partition(" ")
        if status != "ok":
            raise PlayerFault("crash", text)
        return text


class UgiConnection(_ProcessConnection):
    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant, entrant.command)
        self._position = ""
        limits = entrant.move_limits()
        if "time" in limits:
            limits["movetime"] = max(1, round(1000 * limits.pop("time")))
        self._go = " ".join(["go", *(f"{name} {value}" for name, value in limits.items())])

    def begin(self, game: Game, seat: int, seed: int) -> None:
        stopwatch = self._setup_stopwatch()
        if not self._is_introduced:
            self._introduce(game, stopwatch)
            self._is_introduced = True
        self.child.send("uginewgame", "isready")
        self._await("readyok", stopwatch)
        self._position = f"position fen {game.fen()}"

    def ask(self, game: Game, played: list[str], clocks: Sequence[Clock | None], stopwatch: Stopwatch) -> str:
        go = " ".join([self._go, *_clock_words(clocks, game.turn)])
        self.child.send(f"{self._position} moves {' '.join(played)}" if played else self._position, go)
        return "".join(self._await("bestmove", stopwatch)[:1])

    def _introduce(self, game: Game, stopwatch: Stopwatch) -> None:
        """Sets the options. One that does not take would spoil the measurement unseen, so the user is told."""
        heard: deque[str] = deque(maxlen=_MOST_LINES_HEARD)
        self.child.send("ugi")
        self._await("ugiok", stopwatch, heard.append)
        options = {"Variant": str(game.rules), **self._entrant.options}
        self.child.send(*(f"setoption name {name} value {value}" for name, value in options.items()), "isready")
        self._await("readyok", stopwatch, heard.append)
        listed = {found[1].lower() for line in heard if (found := re.match("option name (.+?) type ", line))}
        doubts = [f"lists no option {name}" for name in self._entrant.options if name.lower() not in listed]
        doubts += [f"says: {line}" for line in heard if line.lower().startswith("info string error")]
        for doubt in doubts:
            print(printable(f"halma: warning: {self._entrant.name} {doubt}"), file=sys.stderr)

    def _await(self, keyword: str, stopwatch: Stopwatch, overhear: Callable[[str], None] | None = None) -> list[str]:
        """The rest of the next line that begins with the keyword."""
        while True:
            words = self.child.receive(stopwatch).lstrip("\ufeff").split()
            if words[:1] == [keyword]:
                return words[1:]
            if overhear:
                overhear(" ".join(words))


def _clock_words(clocks: Sequence[Clock | None], mover: int) -> list[str]:
    if not (own := clocks[mover]):
        return []
    running = [(number, clock) for number, clock in enumerate(clocks, 1) if clock]
    return [
        *(f"p{number}time {max(1, int(1000 * clock.left))}" for number, clock in running),
        *(f"p{number}inc {round(1000 * clock.increment)}" for number, clock in running),
        *([f"movestogo {own.moves_to_go}"] if own.moves_to_go else []),
    ]
