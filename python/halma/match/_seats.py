"""The referee's end of the conversation with a player."""

import abc
import json
import os
import re
import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from halma.errors import ArgumentError
from halma.game import Game
from halma.match._child import Child, PlayerFault, Stopwatch
from halma.match._players import Entrant
from halma.records._escapes import printable

# Loading a bot may import a large library, and starting a program may fill a large table.
_LOAD_SECONDS = 120
_READY_SECONDS = 10
_MOST_LINES_HEARD = 1000
_HOST = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from halma._player_host import serve; serve({})"


class Seat(abc.ABC):
    """One player's process, which lasts from game to game. Its methods raise PlayerFault."""

    def __init__(self, entrant: Entrant, command: list[str]) -> None:
        self._entrant = entrant
        self._is_introduced = False
        try:
            self.child = Child(command)
        except OSError as error:
            raise ArgumentError(f"cannot start {command[0]}: {error.strerror or error}") from error

    @abc.abstractmethod
    def begin(self, game: Game, seed: int) -> None:
        """Returns once the player is ready for a game that starts from this position."""

    @abc.abstractmethod
    def ask(self, played: list[str], stopwatch: Stopwatch) -> str:
        """The player's move, after all these moves since `begin`."""

    def dismiss(self) -> None:
        self.child.send("quit")
        self.child.close(patience=1)

    def _setup_stopwatch(self) -> Stopwatch:
        return Stopwatch(max(_READY_SECONDS, self._entrant.timeout))


def take_seat(entrant: Entrant) -> Seat:
    return _UgiSeat(entrant) if entrant.kind == "ugi" else _HostedSeat(entrant)


class _HostedSeat(Seat):
    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant, [sys.executable, "-c", _HOST.format(os.getpid()), *map(str, sys.path)])
        self._moves_told = 0

    def begin(self, game: Game, seed: int) -> None:
        if not self._is_introduced:
            self._load()
            self._is_introduced = True
        self._moves_told = 0
        self._call("begin", self._setup_stopwatch(), variant=str(game.rules), fen=game.fen(), seed=seed)

    def ask(self, played: list[str], stopwatch: Stopwatch) -> str:
        news, self._moves_told = played[self._moves_told :], len(played)
        return str(self._call("move", stopwatch, played=news))

    def _load(self) -> None:
        entrant = self._entrant
        try:
            self._call(
                "load",
                Stopwatch(max(_LOAD_SECONDS, entrant.timeout)),
                kind=entrant.kind,
                source=entrant.source,
                limits=entrant.limits,
                path=entrant.import_path,
            )
        except PlayerFault as fault:  # it would lose every game unplayed, which measures nothing
            raise ArgumentError(f"cannot load {entrant.name}: {fault.detail}") from None

    def _call(self, action: str, stopwatch: Stopwatch, **arguments: object) -> Any:
        self.child.send(json.dumps([action, arguments]))
        answer = json.loads(self.child.receive(stopwatch))
        if "error" in answer:
            raise PlayerFault("crash", answer["error"])
        return answer["value"]


class _UgiSeat(Seat):
    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant, list(entrant.command))
        self._position = ""
        limits = dict(entrant.limits)
        if "time" in limits:
            limits["movetime"] = max(1, round(1000 * limits.pop("time")))
        self._go = " ".join(["go", *(f"{name} {value}" for name, value in limits.items())])

    def begin(self, game: Game, seed: int) -> None:
        stopwatch = self._setup_stopwatch()
        if not self._is_introduced:
            self._introduce(game, stopwatch)
            self._is_introduced = True
        self.child.send("uginewgame", "isready")
        self._await("readyok", stopwatch)
        self._position = f"position fen {game.fen()}"

    def ask(self, played: list[str], stopwatch: Stopwatch) -> str:
        self.child.send(f"{self._position} moves {' '.join(played)}" if played else self._position, self._go)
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
