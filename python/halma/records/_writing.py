"""A record as text."""

from typing import Literal

from halma import _core
from halma._support import _checks
from halma.errors import ArgumentError
from halma.game import Game
from halma.records._openspiel import openspiel_text
from halma.records._record import Record, copied
from halma.records._result import to_fields


def dumps(game_or_record: Game | Record, format: Literal["record", "moves", "grid", "openspiel"] = "record") -> str:
    """Returns a game as text.

    The format is "record", "moves" for the bare moves, "grid" for a diagram of the last position, or "openspiel" for
    the moves on a star as OpenSpiel prints its actions. Records or lists, one after another, make a file of games.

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
    writers = {"moves": _move_list, "grid": _grid, "openspiel": openspiel_text}
    if _checks.text("format", format) in writers:
        return writers[format](record.game)
    if format != "record":
        raise ArgumentError(f"format has to be record, moves, grid or openspiel, not {_checks.shown(format)}")
    return _core.record_text(record._tree, record.tags, to_fields(record._declared) if record._declared else None)


def _move_list(game: Game) -> str:
    """The variant, the first position unless it is the start, and one move to a line."""
    fen = game.first_fen()
    lines = ([] if fen == Game(game.rules).fen() else [fen]) + [chain for _, _, chain in game.history()]
    return "\n".join([f"# variant {game.rules}", *(lines or ["*"])]) + "\n"


def _grid(game: Game) -> str:
    from halma.records._diagram import diagram_text  # here, so that other formats do not wait for the import

    return diagram_text(game)
