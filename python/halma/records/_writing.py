"""A record as text."""

import re
from collections.abc import Iterable, Iterator

from halma.errors import FileError
from halma.game import Game
from halma.records._escapes import braced, quoted
from halma.records._limits import FORMAT_VERSION, MAX_GAME, MAX_LINE, MAX_PLIES, MAX_TAGS
from halma.records._record import Record, as_record
from halma.records._result import UNFINISHED, score, termination

_WIDTH = 80
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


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
    _require_at_most(record.game._core.plies(), MAX_PLIES, "plies")
    _require_at_most(len(record.tags), MAX_TAGS, "tags")
    points = score(record.result, record.game.rules)
    lines = [*_tag_lines(record, points), "", *_wrapped([*_move_words(record), points])]
    _require_at_most(max(map(len, lines)), MAX_LINE, "characters in one tag or comment")
    text = "\n".join(lines) + "\n"
    _require_at_most(len(text), MAX_GAME, "characters")
    return text


def move_list(game: Game) -> str:
    """The variant, the first position unless it is the start, and one move to a line."""
    fen = _own_first_fen(game)
    lines = ([fen] if fen else []) + [chain for _, _, chain in game._core.history()]
    return "\n".join([f"# variant {game.rules}", *(lines or [UNFINISHED])]) + "\n"


def _require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise FileError(f"a record holds at most {limit:,} {what}, and this one has {count:,}")


def _own_first_fen(game: Game) -> str | None:
    fen = game._core.first_fen()
    return None if fen == Game(game.rules).fen() else fen


def _tag_lines(record: Record, points: str) -> Iterator[str]:
    tags = {
        "Format": str(FORMAT_VERSION),
        "Variant": str(record.game.rules),
        "FEN": _own_first_fen(record.game),
        **record.tags,
        "Result": points,
        "Termination": termination(record.result) if record.result else None,
    }
    for name, value in tags.items():
        if value is not None:
            yield f"[{name if _PLAIN_NAME.fullmatch(name) else quoted(name)} {quoted(value)}]"


def _move_words(record: Record) -> Iterator[str]:
    if 0 in record.comments:
        yield braced(record.comments[0])
    previous = None
    for ply, (number, seat, chain) in enumerate(record.game._core.history(), 1):
        if number == previous:
            yield chain
        else:
            yield f"{number}{'.' if seat == record.game.rules._core.first else '...'} {chain}"
        previous = number
        if ply in record.comments:
            yield braced(record.comments[ply])


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """Unlike textwrap, this never breaks at the spaces inside a word."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= _WIDTH:
            yield line
            line = ""
        line = f"{line} {word}" if line else word
    yield line
