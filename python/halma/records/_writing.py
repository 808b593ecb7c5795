"""A record as text."""

from typing import Literal

from halma import _core
from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.records._grid import grid_text
from halma.records._record import Record, copied
from halma.records._result import to_fields


def dumps(game_or_record: Game | Record, format: Literal["record", "moves", "grid"] = "record") -> str:
    """The text of a record, or the bare moves, or the last position as a grid.

    Records or lists of moves, one after another, make a file of several games.

    >>> game = Game("halma-8x8")
    >>> game.push("b1d3")
    >>> print(dumps(game), end="")
    [Format "1"]
    [Variant "halma-8x8"]
    [Result "*"]
    <BLANKLINE>
    1. b1-d3 *
    """
    record = copied(game_or_record)
    if _checks.text("format", format) == "moves":
        return _move_list(record.game)
    if format == "grid":
        return grid_text(record.game)
    if format != "record":
        raise ArgumentError(f"format has to be record, moves or grid, not {_checks.shown(format)}")
    return _core.record_text(record._tree, record.tags, to_fields(record._declared) if record._declared else None)


def _move_list(game: Game) -> str:
    """The variant, the first position unless it is the start, and one move to a line."""
    fen = game.first_fen()
    lines = ([] if fen == Game(game.rules).fen() else [fen]) + [chain for _, _, chain in game.history()]
    return "\n".join([f"# variant {game.rules}", *(lines or ["*"])]) + "\n"
