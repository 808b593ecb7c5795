"""Opens a file, and picks a game."""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Generator, Iterator
from typing import IO, Any

from halma._support import _checks
from halma.errors import FileError
from halma.files import printable
from halma.game import Game
from halma.records._hints import Entry, Hints, checked_hints
from halma.records._lines import decoded, encoding_assumption, read_content
from halma.records._record import Record
from halma.rules import Rules

Source = str | os.PathLike[str] | bytes | IO[str] | IO[bytes]


class AssumptionWarning(UserWarning):
    """Warns that a file left something unspecified, such as whose turn it is, and that the reader guessed."""


def load(
    path: Source,
    variant: str | Rules | None = None,
    *,
    index: int | None = None,
    turn: int | str | None = None,
    corner: str | None = None,
    move_number: int | None = None,
    numbering: str | None = None,
    encoding: str | None = None,
) -> Game:
    """Returns the game in a file. `index` picks one of several, from 0. See `read_records` for the other arguments.

    >>> load(io.StringIO("b2-d4 o15-m13")).move_number
    2
    """
    return _warned(_read_one(path, checked_hints(variant, turn, corner, move_number, numbering, encoding), index)).game


def loads(
    text: str | bytes,
    variant: str | Rules | None = None,
    *,
    index: int | None = None,
    turn: int | str | None = None,
    corner: str | None = None,
    move_number: int | None = None,
    numbering: str | None = None,
    encoding: str | None = None,
) -> Game:
    """Returns the game in a string or in bytes, as `load` does for a file.

    >>> loads("4BBBB/5BBB/6BB/7B/A7/AA6/AAA5/AAAA4 B 1").rules
    Rules('halma-8x8')
    """
    if not isinstance(text, str | bytes | bytearray):
        raise _checks.WrongTypeError.of("text", "a string or bytes", text)
    source = io.StringIO(text) if isinstance(text, str) else bytes(text)
    return _warned(
        _read_one(source, checked_hints(variant, turn, corner, move_number, numbering, encoding), index)
    ).game


def read_records(
    path: Source,
    variant: str | Rules | None = None,
    *,
    turn: int | str | None = None,
    corner: str | None = None,
    move_number: int | None = None,
    numbering: str | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """Yields the games of a file one at a time: records, move lists, FENs, a CSCI 561 input or a diagram.

    An open file, or the bytes of one, may take the place of the path. The other arguments say what a file leaves open:

    - `variant` is for a file that names none.
    - For a diagram, `turn` is the player to move (from 1, or a letter), `corner` is where player 1 started, such as
      "top-left", and `move_number` is the number of the move to come.
    - For moves that are written as numbers, `numbering` gives the numbers of some squares, such as "a1=0 b1=1".
    - `encoding`, such as "cp1251", takes the place of the detected one.

    >>> [record.comments for record in read_records(b'b2-d4 {a hop} * {Then a step.} e1-f1 *')]
    [{1: 'a hop\\nThen a step.'}, {}]
    """
    for loaded in read_all(path, checked_hints(variant, turn, corner, move_number, numbering, encoding)):
        yield _warned(loaded)


def scan(
    path: Source,
    variant: str | Rules | None = None,
    *,
    turn: int | str | None = None,
    corner: str | None = None,
    move_number: int | None = None,
    numbering: str | None = None,
    encoding: str | None = None,
    as_flags: bool = False,
) -> Iterator[Entry]:
    """Yields an `Entry` for each game of a file. Unlike `read_records`, it gives assumptions as text and never warns.

    With `as_flags`, messages name the options as a command line does: `--variant`, and not `variant=`.

    >>> [(entry.kind, entry.variant_assumed) for entry in scan(b"b2-d4")]
    [('moves', True)]
    """
    return read_all(path, checked_hints(variant, turn, corner, move_number, numbering, encoding, as_flags))


def _warned(loaded: Entry) -> Record:
    for assumption in loaded.assumptions:
        warnings.warn(f"assuming that {assumption}", AssumptionWarning, stacklevel=3)
    return loaded.record


def name_of(source: object) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return ""
    return "standard input" if name == "<stdin>" else printable(os.fsdecode(name))


def _read_one(source: Source, hints: Hints, index: int | None) -> Entry:
    """The game at an index. Without one, the first, once the whole file has proved sound."""
    wanted = 0 if index is None else _checks.integer("index", index, 0, sys.maxsize)
    chosen, count = None, 0
    with contextlib.closing(read_all(source, hints)) as games:
        for loaded in games:
            count += 1
            if loaded.index == wanted:
                chosen = loaded
                if index is not None:
                    break
    name = name_of(source) or "the text"
    if count == 0:
        raise FileError(f"{name} is empty: it holds no game or position")
    if chosen is None:
        raise FileError(f"{name} holds {count:,} {'game' if count == 1 else 'games'}, so it has no index {wanted:,}")
    if index is None and count > 1:
        chosen.assumptions.append(f"the first of its {count:,} games is meant; index= picks another")
    return chosen


def read_all(source: Source, hints: Hints) -> Generator[Entry, None, None]:
    from halma.records._formats import read_any_format  # here, so that a program that reads no file starts sooner

    name = name_of(source)
    try:
        with _opened(source) as stream:
            text, guess = _text_of(read_content(stream), hints)
        for index, loaded in enumerate(read_any_format(text, hints)):
            loaded.index, loaded.encoding_assumed = index, bool(guess)
            loaded.assumptions += [guess] if guess else []
            yield loaded
    except OSError as error:
        raise FileError(f"cannot read {name or 'the file'}: {error.strerror or error}") from error
    except UnicodeError as error:  # from a file that was opened as text
        raise FileError(f"cannot read {name or 'the file'}: {error}; open it in binary mode") from None
    except FileError as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise FileError(printable(f"{name}{separator}{error}" if name else str(error))) from None


def _text_of(content: str | bytes, hints: Hints) -> tuple[bytes, str | None]:
    """The UTF-8 that the core takes, and what was assumed to get it."""
    text, encoding = (content, "utf-8") if isinstance(content, str) else decoded(content, hints)
    return text.encode(errors="surrogatepass"), encoding_assumption(text, encoding, hints)


def _opened(source: Source) -> contextlib.AbstractContextManager[IO[Any]]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
        return _checks.path("path", source).open("rb")
    return contextlib.nullcontext(source)
