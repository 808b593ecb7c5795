"""A record as text."""

from halma import _core
from halma.game import Game
from halma.records._record import Record, as_record
from halma.records._result import to_fields


def dumps(game_or_record: Game | Record) -> str:
    """The text of a record. Such texts, one after another, make a file of several games.

    >>> game = Game("halma-8x8")
    >>> game.push("b1d3")
    >>> print(dumps(game), end="")
    [Format "1"]
    [Variant "halma-8x8"]
    [Result "*"]
    <BLANKLINE>
    1. b1-d3 *
    """
    record = as_record(game_or_record)
    return _core.record_text(record._whole_tree(), record.tags, to_fields(record.result) if record.result else None)


def move_list(game: Game) -> str:
    """The variant, the first position unless it is the start, and one move to a line."""
    fen = game._core.first_fen()
    lines = ([] if fen == Game(game.rules).fen() else [fen]) + [chain for _, _, chain in game._core.history()]
    return "\n".join([f"# variant {game.rules}", *(lines or ["*"])]) + "\n"
