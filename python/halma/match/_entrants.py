"""A player in its checked form, which travels to the workers."""

from __future__ import annotations

import base64
import inspect
import os
import pickle
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from halma._support import _checks
from halma._support._weights import trained_file
from halma.clock import Clock
from halma.engine import Engine, checked_limits
from halma.errors import ArgumentError
from halma.game import Game
from halma.match._arguments import arguments_digest
from halma.match._players import LIMITS, Bot, Player, read_settings
from halma.proofs import Proof
from halma.records._csci561 import require_csci561_board
from halma.rules import Rules
from halma.tables import Table

DEFAULT_SECONDS = 0.1
_UNTIMED_TIMEOUT = 60
_GRACE_SECONDS = 5
_SOLVED = {"table": Table, "proof": Proof}
_COURSE_CLOCK = Clock(100)
_FORMS = "engine, ugi:COMMAND, csci561:COMMAND, FILE.py:FUNCTION or MODULE:FUNCTION"


@dataclass(frozen=True)
class Entrant:
    name: str
    kind: str  # "engine", "pickle", "import", "ugi" or "csci561"
    identity: str  # with the limits, what has to stay the same when a match is resumed
    limits: dict[str, Any]
    timeout: float | None  # None if its clock is enough
    source: str = ""  # a pickle in base 64, or what to import
    command: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    import_path: tuple[str, ...] = ()
    threads: int = 1
    arguments: str | None = None  # a digest of a pickled bot's
    needs_win_all: bool = False  # its table or proof does

    @property
    def clock(self) -> Clock | None:
        return Clock(**self.limits["clock"]) if "clock" in self.limits else None

    def move_limits(self) -> dict[str, Any]:
        return {name: limit for name, limit in self.limits.items() if name != "clock"}


def enter(players: object, defaults: Player, rules: Rules) -> tuple[Entrant, ...]:
    """Checks the players, and gives each its limits and a name of its own."""
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise _checks.WrongTypeError.of("players", "a list", players)
    _limits(defaults)
    entrants = [_enter(player, defaults, rules) for player in players]
    if any(entrant.kind == "csci561" for entrant in entrants):
        require_csci561_board(Game(rules))
    while len(set(names := [entrant.name for entrant in entrants])) < len(names):
        entrants = [
            replace(entrant, name=f"{entrant.name} #{index}") if names.count(entrant.name) > 1 else entrant
            for index, entrant in enumerate(entrants, 1)
        ]
    return tuple(entrants)


def _enter(given: Any, defaults: Player, rules: Rules) -> Entrant:
    player = given if isinstance(given, Player) else Player(given)
    if not isinstance(player.options, Mapping):
        raise _checks.WrongTypeError.of("options", "a dict", player.options)
    if isinstance(player.source, str):
        player = read_settings(player, player.source)
    source, own_limits = player.source, _limits(player)
    given_limits = own_limits or _limits(defaults)
    limits = given_limits or {"time": DEFAULT_SECONDS}
    timed = {name: limit for name, limit in given_limits.items() if name in ("time", "clock")}
    unusable = [*player.options, *own_limits.keys() - timed.keys()]  # by a player that knows only of time

    fields: dict[str, Any]
    if isinstance(source, str) and source.lower().startswith("ugi:"):
        fields = _program("ugi", source[len("ugi:") :], player.options)
    elif isinstance(source, str) and source.lower().startswith("csci561:"):
        fields = _program("csci561", source[len("csci561:") :], {})
        fields["command"] = _for_any_folder(fields["command"])
        if unusable:
            raise ArgumentError(
                f"the agent {fields['name']} takes a clock or a time, but no {_checks.shown(unusable[0])}"
            )
        limits = timed or {"clock": _COURSE_CLOCK}
    elif isinstance(source, str) and source.lower() == "engine":
        fields = _engine(player.options, rules)
    elif isinstance(source, str) or callable(source):
        fields = _imported_bot(source) if isinstance(source, str) else _pickled_bot(source)
        if unusable:
            raise ArgumentError(f"the bot {fields['name']} takes a time, but no {_checks.shown(unusable[0])}")
        limits = timed or {"time": DEFAULT_SECONDS}
    elif isinstance(source, Engine):
        fields = _engine({**source._settings, **player.options}, rules)
    else:
        raise _checks.WrongTypeError.of("a player", "an Engine, a function or text", source)

    if player.name is not None:
        fields["name"] = _one_line("name", player.name)
    elif own_limits:
        fields["name"] = _with_settings(fields["name"], own_limits)
    timeout = defaults.timeout if player.timeout is None else player.timeout
    if timeout is None:
        if "clock" not in limits:
            timeout = 2 * limits["time"] + _GRACE_SECONDS if "time" in limits else _UNTIMED_TIMEOUT
    elif _checks.seconds("timeout", timeout) <= limits.get("time", 0):
        raise ArgumentError(f"a timeout of {timeout} s is no longer than the {limits['time']:g} s that a move may take")
    import_path = tuple(str(Path(folder).absolute()) for folder in [*sys.path, "."])
    plain = {name: vars(limit) if name == "clock" else limit for name, limit in limits.items()}
    return Entrant(**fields, limits=plain, timeout=timeout and float(timeout), import_path=import_path)


def _limits(player: Player) -> dict[str, Any]:
    if player.clock is not None and not _checks.instance("clock", player.clock, Clock).left:
        raise ArgumentError("a game cannot begin with no time on the clock")
    limits = *checked_limits(player.time, player.depth, player.nodes), player.clock
    return {name: limit for name, limit in zip(LIMITS, limits, strict=True) if limit is not None}


def _one_line(name: str, value: object) -> str:
    text = _checks.text(name, value).strip()
    if not text or not text.isprintable():
        raise ArgumentError(f"{name} has to be one line of text, not {_checks.shown(value)}")
    return text


def _with_settings(head: str, settings: Mapping[str, object]) -> str:
    return ",".join([head, *(f"{key}={value}" for key, value in sorted(settings.items()))])


def _engine(options: Mapping[str, object], rules: Rules) -> dict[str, Any]:
    parameters = inspect.signature(Engine).parameters
    if unknown := [key for key in options if key not in parameters]:
        known = ", ".join([*parameters, *LIMITS, "timeout", "name"])
        raise ArgumentError(f"the engine has no setting {_checks.shown(unknown[0])}; it has {known}")
    chosen: dict[str, Any] = dict(options)
    for key, kind in _SOLVED.items():
        if isinstance(chosen.get(key), str | os.PathLike):
            chosen[key] = kind(chosen[key])
    engine = Engine(**chosen)  # refuses a bad value now, not on a worker
    # Defaults are left out, so that a setting added by a later release does not make this another player.
    identity = _with_settings("engine", {key: chosen[key] for key in chosen if chosen[key] != parameters[key].default})
    if book := engine._settings["book"]:  # by its absolute path, since a worker may be in another folder
        chosen["book"] = book
        book.moves(Game(rules))  # refuses rules that it does not fit
    if engine._settings["evaluation"] == "trained":  # a worker may have another cache folder
        chosen["evaluation"] = trained_file(rules.for_match())
    source = base64.b64encode(pickle.dumps(chosen)).decode()
    return {
        "name": identity,
        "kind": "engine",
        "identity": identity,
        "source": source,
        "threads": chosen.get("threads", 1),
        "needs_win_all": any(chosen.get(key) and chosen[key].rules.options["win"] == "all" for key in _SOLVED),
    }


def _program(kind: str, text: str, options: Mapping[str, object]) -> dict[str, Any]:
    try:
        # On Windows a backslash is part of a path.
        words = [word.strip('"') for word in shlex.split(text, posix=False)] if os.name == "nt" else shlex.split(text)
    except ValueError as error:
        raise ArgumentError(f"cannot read the command {_checks.shown(text)}: {str(error).lower()}") from None
    if not words or "\0" in text:
        raise ArgumentError(f"{kind}: has to be followed by a command, as in {kind}:./my-engine")
    command = [text.strip()] if os.path.isfile(text.strip()) else words  # noqa: PTH113 (Path's raises on a long name)
    values = {
        _one_line("an option's name", key): _one_line(
            f"option {key}", str(value).lower() if isinstance(value, bool) else str(value)
        )
        for key, value in options.items()
    }
    threads = next((value for key, value in values.items() if key.lower() == "threads"), "")
    return {
        "name": _with_settings(" ".join(Path(word).name or word for word in command), values),
        "kind": kind,
        "identity": _with_settings(f"{kind}:{shlex.join(command)}", values),
        "command": (os.path.expanduser(command[0]), *command[1:]),  # noqa: PTH111 (Path would drop a leading ./)
        "options": values,
        "threads": max(1, int(threads)) if threads.isdecimal() else 1,
    }


def _for_any_folder(command: Sequence[str]) -> tuple[str, ...]:
    """Makes absolute the words that name a file here, or a folder by its path, for a command that is run elsewhere."""

    def is_path(word: str) -> bool:
        return os.path.isfile(word) or (os.path.isdir(word) and (word in (".", "..") or bool(os.path.dirname(word))))  # noqa: PTH112, PTH113, PTH120

    words = [shutil.which(command[0]) or command[0], *command[1:]]
    return tuple(str(Path(word).absolute()) if is_path(word) else word for word in words)


def _imported_bot(text: str) -> dict[str, Any]:
    place, _, function = text.rpartition(":")
    is_module = all(part.isidentifier() for part in place.split("."))
    if not function.isidentifier() or not (place.endswith(".py") or is_module):
        raise ArgumentError(f"{_checks.shown(text)} is not a player; write {_FORMS}, then any ,key=value settings")
    if place.endswith(".py"):
        place = str(Path(place).expanduser().absolute())
    return {"name": Path(text).name, "kind": "import", "identity": text, "source": f"{place}:{function}"}


def _pickled_bot(bot: Bot) -> dict[str, Any]:
    import cloudpickle  # type: ignore[import-untyped]

    name = getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)
    try:
        source = base64.b64encode(cloudpickle.dumps(bot)).decode()
    except Exception as error:
        raise ArgumentError(f"the bot {name} cannot be sent to its own process: {error}") from error
    identity = f"function {name}"
    return {"name": name, "kind": "pickle", "identity": identity, "source": source, "arguments": arguments_digest(bot)}
