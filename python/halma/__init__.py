"""Halma, Chinese Checkers and their family: exact rules, fast move generation and an engine.

>>> import halma
>>> game = halma.Game("halma")
>>> len(game.legal_moves())
40
"""

import importlib
from typing import TYPE_CHECKING

from halma.errors import ArgumentError, FenError, FileError, HalmaError, MoveError, StateError, VariantError
from halma.game import Game
from halma.move import Move
from halma.outcome import Outcome, Reason
from halma.rules import Rules, variants

__version__ = "0.1.0"

__all__ = [
    "ArgumentError",
    "FenError",
    "FileError",
    "Game",
    "HalmaError",
    "Move",
    "MoveError",
    "Outcome",
    "Reason",
    "Rules",
    "StateError",
    "VariantError",
    "variants",
]

# These load on first use, so that `import halma` stays quick.
_LAZY_MODULES = ("basilinda",)

if TYPE_CHECKING:
    from halma import basilinda as basilinda
else:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return importlib.import_module(f"halma.{name}")
        raise AttributeError(f"module 'halma' has no attribute {name!r}")
