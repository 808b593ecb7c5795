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
from halma.outcome import Outcome, Reason, seat_letter
from halma.rules import Rules, variants

__version__ = "0.1.0"

__all__ = [
    "ArgumentError",
    "Book",
    "Clock",
    "Engine",
    "FenError",
    "FileError",
    "Game",
    "HalmaError",
    "Line",
    "MatchResult",
    "Move",
    "MoveError",
    "Outcome",
    "Proof",
    "Reason",
    "Record",
    "Review",
    "Rules",
    "Score",
    "SearchResult",
    "StateError",
    "Table",
    "TournamentResult",
    "Transfer",
    "VariantError",
    "Verdict",
    "add_to_book",
    "analyse_many",
    "build_book",
    "describe",
    "dumps",
    "load",
    "loads",
    "play_match",
    "play_tournament",
    "prove",
    "read_records",
    "review",
    "save",
    "seat_letter",
    "self_play",
    "serve_ugi",
    "solitaire",
    "solve",
    "solve_cost",
    "transfer",
    "variants",
]

# These load on first use, so that `import halma` stays quick.
_LAZY_MODULES = ("basilinda", "bulk", "envs", "files", "match", "records", "svg", "training")
_LAZY_NAMES = {
    **dict.fromkeys(("Line", "Score", "SearchResult"), "analysis"),
    **dict.fromkeys(("Proof", "prove"), "proofs"),
    **dict.fromkeys(("Table", "Verdict", "solve", "solve_cost"), "tables"),
    **dict.fromkeys(("Record", "dumps", "load", "loads", "read_records", "save"), "records"),
    **dict.fromkeys(("MatchResult", "TournamentResult", "play_match", "play_tournament"), "match"),
    **dict.fromkeys(("analyse_many", "self_play"), "bulk"),
    **dict.fromkeys(("Review", "review"), "reviews"),
    **dict.fromkeys(("Transfer", "solitaire", "transfer"), "transfers"),
    **dict.fromkeys(("add_to_book", "build_book"), "book_building"),
    "Book": "book",
    "Clock": "clock",
    "Engine": "engine",
    "describe": "descriptions",
    "serve_ugi": "ugi",
}

if TYPE_CHECKING:
    from halma import basilinda as basilinda
    from halma import bulk as bulk
    from halma import envs as envs
    from halma import files as files
    from halma import match as match
    from halma import records as records
    from halma import svg as svg
    from halma import training as training
    from halma.analysis import Line, Score, SearchResult
    from halma.book import Book
    from halma.book_building import add_to_book, build_book
    from halma.bulk import analyse_many, self_play
    from halma.clock import Clock
    from halma.descriptions import describe
    from halma.engine import Engine
    from halma.match import MatchResult, TournamentResult, play_match, play_tournament
    from halma.proofs import Proof, prove
    from halma.records import Record, dumps, load, loads, read_records, save
    from halma.reviews import Review, review
    from halma.tables import Table, Verdict, solve, solve_cost
    from halma.transfers import Transfer, solitaire, transfer
    from halma.ugi import serve_ugi
else:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES or name in _LAZY_NAMES.values():
            return importlib.import_module(f"halma.{name}")
        if name in _LAZY_NAMES:
            return globals().setdefault(name, getattr(importlib.import_module(f"halma.{_LAZY_NAMES[name]}"), name))
        raise AttributeError(f"module 'halma' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *_LAZY_MODULES, *(name for name in globals() if name.startswith("__"))})
