"""The process in which our engine or a Python bot plays, so that nothing it does can harm the referee.

A request is one line: `load JSON`, `begin JSON`, or `move MOVES[;SECONDS_LEFT;MOVES_TO_GO]` with the moves that are new
to the player. The answer is `ok TEXT` or `error TEXT`.
"""

import base64
import contextlib
import importlib
import importlib.util
import inspect
import json
import math
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from halma import _core
from halma._support import _checks
from halma._support._processes import kill_descendants
from halma.clock import Clock
from halma.engine import Engine
from halma.game import Game
from halma.move import Move


class _EnginePlayer:
    def __init__(self, settings: dict[str, Any], limits: dict[str, Any]) -> None:
        self._settings, self._limits = settings, limits
        self._engine = Engine(**settings)

    def begin(self, game: Game, seat: int, seed: int) -> None:
        """Makes the game independent of those that this process has played before."""
        if self._settings.get("level", _core.MAX_LEVEL) < _core.MAX_LEVEL or self._settings.get("variety"):
            settings: dict[str, Any] = {**self._settings, "seed": ((self._settings.get("seed") or 0) + seed) % 2**64}
            self._engine = Engine(**settings)
        # What it builds once for a variant stays off the clock. A book would answer a search for one line.
        self._engine.search(game, nodes=1, lines=2)
        self._engine.reset()

    def choose(self, game: Game, clock: Clock | None) -> object:
        return self._engine.search(game, clock=clock, **self._limits).move


class _BotPlayer:
    def __init__(self, bot: Callable[..., object], seconds: float) -> None:
        self._bot, self._seconds = bot, seconds
        self._takes_clock = "clock" in _signature(bot).parameters
        self._new_game = getattr(bot, "new_game", None)
        if self._new_game is not None and not _takes_two(self._new_game):
            print("halma: warning: a bot's new_game is not called, as it does not take (game, seat)", file=sys.stderr)
            self._new_game = None

    def begin(self, game: Game, seat: int, seed: int) -> None:
        random.seed(seed)
        if "numpy" in sys.modules:
            importlib.import_module("numpy.random").seed(seed)
        if self._new_game is not None:
            self._new_game(game.copy(), seat)

    def choose(self, game: Game, clock: Clock | None) -> object:
        if clock is None:
            return self._bot(game.copy(), self._seconds)
        # The engine seldom takes the most that it may, but a bot may always take all that it is given.
        share = _core.Engine.most_seconds(game, clock._plain()) / 2
        return self._bot(game.copy(), min(share, self._seconds), **({"clock": clock} if self._takes_clock else {}))


def _signature(function: Any) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # compiled code may have none
        return inspect.signature(lambda *arguments: None)


def _takes_two(function: object) -> bool:
    try:
        _signature(function).bind(None, None)
    except TypeError:
        return False
    return callable(function)


class _Host:
    _player: _EnginePlayer | _BotPlayer
    _game: Game
    _control: Clock | None

    def answer(self, request: str) -> str:
        action, _, text = request.partition(" ")
        try:
            if action == "move":
                return f"ok {self.move(text)}"
            getattr(self, action)(*json.loads(text))
        except BaseException as error:  # sys.exit() too
            return f"error {_describe(error)}"
        return "ok"

    def load(self, kind: str, source: str, limits: dict[str, Any], path: list[str]) -> None:
        sys.path[:0] = [folder for folder in path if folder not in sys.path]
        self._control = Clock(**limits.pop("clock")) if "clock" in limits else None
        loaded = _import_bot(source) if kind == "import" else pickle.loads(base64.b64decode(source))
        self._player = (
            _EnginePlayer(loaded, limits) if kind == "engine" else _BotPlayer(loaded, limits.get("time", math.inf))
        )

    def begin(self, variant: str, fen: str, seat: int, seed: int) -> None:
        self._game = Game(variant, fen)
        self._player.begin(self._game, seat, seed)

    def move(self, text: str) -> str:
        played, *reading = text.split(";")
        for move in played.split():
            self._game.push(move)
        clock = self._control and self._control._at(float(reading[0]), int(reading[1]) or None)
        chosen = self._player.choose(self._game, clock)
        return (str(chosen) if isinstance(chosen, (Move, str)) else _checks.shown(chosen))[:1000]


def _import_bot(source: str) -> Any:
    """The callable that "file.py:name" or "module:name" stands for."""
    place, _, name = source.rpartition(":")
    spec = importlib.util.spec_from_file_location(Path(place).stem, place) if place.endswith(".py") else None
    if spec and spec.loader:
        sys.path.insert(0, str(Path(place).parent))
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(place)
    bot = getattr(module, name)
    if not callable(bot):
        raise TypeError(f"{name} is not a function")
    return bot


def _describe(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}".removesuffix(": ")[:1000]
    ours = (str(Path(__file__).parents[1]), "<frozen", str(Path(importlib.__file__).parent))
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    return f"{text} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else text


def _take_over_streams() -> tuple[int, int]:
    """Private copies of standard input and output. From now on a bot reads nothing, and prints to standard error."""
    nothing = os.open(os.devnull, os.O_RDWR)
    private = os.dup(0), os.dup(1)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    sys.stdout = sys.stderr
    return private


def _leave() -> NoReturn:
    kill_descendants(os.getpid())
    with contextlib.suppress(Exception):
        sys.stderr.flush()
    os._exit(0)


def _leave_with(referee: int) -> None:
    """Ends even a bot that never returns, once nobody waits for it."""
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.Error):
            psutil.Process(referee).wait()
    else:
        parent = os.getppid()
        while os.getppid() == parent:
            time.sleep(0.2)
    _leave()


def serve(referee: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _take_over_streams()
    threading.Thread(target=_leave_with, args=[referee], daemon=True).start()
    host, answers = _Host(), os.fdopen(outgoing, "wb")
    with contextlib.suppress(OSError, ValueError):  # the referee has gone
        for request in iter(os.fdopen(incoming, "rb").readline, b"quit\n"):
            answers.write(host.answer(request.decode()).replace("\n", " ").encode(errors="backslashreplace") + b"\n")
            answers.flush()
    _leave()
