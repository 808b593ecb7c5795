"""A player as the user gives it, and its text form."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from halma._support import _checks, _stored
from halma.clock import Clock
from halma.engine import Engine
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move

Bot = Callable[[Game, float], "Move | str"]

LIMITS = ("time", "depth", "nodes", "clock")
# A comma begins a setting only outside double quotes and before `key=`, so most commands and paths need no quoting.
_SETTING_START = re.compile(r""",(?=\s*[\w][\w .-]*=)(?=(?:[^"]*"[^"]*")*[^"]*$)""")
# A cached table is named after its variant, with the commas and options.
_BARE_TABLE = re.compile(r'(,\s*table=)([^"]*?\.table)(?=\s*(?:,|$))')


@dataclass(frozen=True)
class Player(_stored.Versioned):
    """A player with its own name or limits. Setting `time`, `depth`, `nodes` or `clock` overrides all match limits.

    `source` is an `Engine`, a function `bot(game, seconds)`, or text as on the command line. `options` are further
    `Engine` arguments, or the options of a UGI program.

    >>> Player("engine", name="quick", time=0.002, options={"hash_mb": 16}).name
    'quick'
    """

    source: Engine | Bot | str
    _: KW_ONLY
    name: str | None = None
    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    timeout: float | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    clock: Clock | None = None
    _added_later = ("clock",)


def read_settings(player: Player, text: str) -> Player:
    """Moves the `,key=value` parts of the text into the player's fields."""
    source, *parts = (part.strip() for part in _SETTING_START.split(_BARE_TABLE.sub(r'\1"\2"', text)))
    settings: dict[str, Any] = {}
    options: dict[str, object] = {}
    for part in parts:
        key, _, value = (side.strip() for side in part.partition("="))
        is_ours = key.lower() in ("name", "timeout", *LIMITS)
        target, key = (settings, key.lower()) if is_ours else (options, key.removeprefix("option."))
        if key in target:
            raise ArgumentError(f"{key} is given twice in {_checks.shown(text)}")
        is_text = key in ("name", "clock") or (not is_ours and source.lower() != "engine")
        target[key] = value.strip('"') if is_text else _typed(value)
    if "clock" in settings:
        settings["clock"] = Clock.parse(settings["clock"])
    settings = {key: value for key, value in settings.items() if getattr(player, key) is None}
    return replace(player, source=source, options={**options, **player.options}, **settings)


def _typed(text: str) -> object:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:  # noqa: PERF203
            continue
    return {"true": True, "false": False, "none": None}.get(text.lower(), text.strip('"'))
