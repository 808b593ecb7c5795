"""Opens a file, tells its format from the content, and picks a game."""

import contextlib
import io
import os
import re
import sys
import warnings
from collections.abc import Generator, Iterator
from typing import IO, Any

from halma import _core
from halma._support import _checks
from halma.errors import FileError, HalmaError
from halma.game import Game
from halma.records import _csci561, _foreign, _grid, _ugolki_site
from halma.records._boards import LARGEST_BOARD, cells
from halma.records._escapes import printable
from halma.records._games import read_games
from halma.records._hints import Entry, Hints, variant_line
from halma.records._lines import Line, LineError, read_lines, read_text
from halma.records._record import Record
from halma.rules import Rules

Source = str | os.PathLike[str] | bytes | IO[str] | IO[bytes]

_REMARK = re.compile(r"(?:[#%]+|//)\s*(.*)")
_OPENING = 1_000  # bytes
_LARGEST_GRID = 20_000
_MOST_HEAD_LINES = 10_000
_MOST_BOARD_LINES = 4 * LARGEST_BOARD  # enough to say what is wrong with a board that is too large


class AssumptionWarning(UserWarning):
    """A file left something open, such as whose turn it is in a grid, and the reader chose."""


def load(
    path: Source,
    variant: str | Rules | None = None,
    *,
    index: int | None = None,
    turn: int | str | None = None,
    corner: str | None = None,
) -> Game:
    """The game in a file of any format that `read_records` takes. `index` picks one of several, from 0.

    >>> load(io.StringIO("b2-d4 o15-m13")).move_number
    2
    """
    loaded = _read_one(path, _hints(variant, turn, corner), index)
    _warn(loaded)
    return loaded.record.game


def loads(
    text: str | bytes,
    variant: str | Rules | None = None,
    *,
    index: int | None = None,
    turn: int | str | None = None,
    corner: str | None = None,
) -> Game:
    """`load`, for the content of a file.

    >>> loads("4BBBB/5BBB/6BB/7B/A7/AA6/AAA5/AAAA4 B 1").rules
    Rules('halma-8x8')
    """
    if not isinstance(text, str | bytes | bytearray):
        raise _checks.WrongTypeError.of("text", "a string or bytes", text)
    source = io.StringIO(text) if isinstance(text, str) else bytes(text)
    loaded = _read_one(source, _hints(variant, turn, corner), index)
    _warn(loaded)
    return loaded.record.game


def read_records(
    path: Source, variant: str | Rules | None = None, *, turn: int | str | None = None, corner: str | None = None
) -> Iterator[Record]:
    """Yields the games of a file one at a time: records, move lists, FENs, a CSCI 561 input or a grid.

    An open file, or the bytes of one, may take the place of the path. `variant` is for a file that names none.
    For a grid, `turn` is the digit of the player to move, and `corner` where player 1 started, such as "top-left".

    >>> [record.comments for record in read_records(b'b2-d4 {a hop} * {Then a step.} e1-f1 *')]
    [{1: 'a hop\\nThen a step.'}, {}]
    """
    for loaded in scan(path, variant, turn=turn, corner=corner):
        _warn(loaded)
        yield loaded.record


def scan(
    path: Source,
    variant: str | Rules | None = None,
    *,
    turn: int | str | None = None,
    corner: str | None = None,
    as_flags: bool = False,
) -> Iterator[Entry]:
    """`read_records` with what else the file tells, and with its assumptions as text instead of warnings.

    With `as_flags`, messages name the options as a command line does: `--variant`, and not `variant=`.

    >>> [(entry.kind, entry.variant_assumed) for entry in scan(b"b2-d4")]
    [('moves', True)]
    """
    return read_all(path, _hints(variant, turn, corner, _checks.flag("as_flags", as_flags)))


def _warn(loaded: Entry) -> None:
    for assumption in loaded.assumptions:
        warnings.warn(f"assuming that {assumption}", AssumptionWarning, stacklevel=3)


def _hints(variant: str | Rules | None, turn: object, corner: object, as_flags: bool = False) -> Hints:
    return Hints(
        None if variant is None else Rules(variant),
        None if turn is None else _grid.checked_turn(turn),
        None if corner is None else _grid.checked_corner(corner),
        as_flags=as_flags,
    )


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
    name = name_of(source)
    try:
        with _opened(source) as stream:
            text = read_text(stream)
        for index, loaded in enumerate(_read_or_explain(text, hints)):
            loaded.index = index
            yield loaded
    except OSError as error:
        raise FileError(f"cannot read {name or 'the file'}: {error.strerror or error}") from error
    except UnicodeError as error:  # from a file that was opened as text
        raise FileError(f"cannot read {name or 'the file'}: {error}; open it in binary mode") from None
    except FileError as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise FileError(printable(f"{name}{separator}{error}" if name else str(error))) from None


def _opened(source: Source) -> contextlib.AbstractContextManager[IO[Any]]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
        return _checks.path("path", source).open("rb")
    return contextlib.nullcontext(source)


def _read_or_explain(text: bytes, hints: Hints) -> Iterator[Entry]:
    try:
        yield from _read_any_format(text, hints)
    except FileError:
        opening = text[:_OPENING].decode(errors="ignore").lstrip("\ufeff").lstrip()
        if cause := _foreign.fault_in_opening(opening):
            raise FileError(cause) from None
        raise


def _read_any_format(text: bytes, hints: Hints) -> Iterator[Entry]:
    head = _head(read_lines(text))
    if not head:
        return
    content = [line for line in head if _is_content(line[1])] or [(head[0][0], "")]
    number, opening = content[0]
    first_lines = [line for _, line in content]
    # A symbol such as # may begin a row.
    if len(text) < _LARGEST_GRID and _grid.symbol_rows(rows := [line for line in read_lines(text) if line[1]]):
        yield _grid.read_grid(rows, hints, None)
        return
    is_grid = _grid.opens_a_grid(first_lines)
    if not is_grid and (hints.turn or hints.corner):
        option = hints.option("corner" if hints.corner else "turn")
        raise LineError.at(number, f"{option} is for a grid, and {_checks.shown(opening)} is no row of one")
    if not is_grid and not _csci561.opens_an_input(first_lines):
        yield from (_ugolki_site.read_site_games if _ugolki_site.opens_a_game(opening) else read_games)(text, hints)
        return
    rows, named, remarks = _board_lines(read_lines(text))
    try:
        loaded = (_grid.read_grid if is_grid else _csci561.read_input)(rows, hints, named)
    except FileError:
        if cause := _foreign.fault_in_line(opening):
            raise LineError.at(number, cause) from None
        raise
    if remarks:
        loaded.record.comments[0] = "\n".join(remarks)
    yield loaded


def _is_content(line: str) -> bool:
    return bool(cells(line)) and not _REMARK.match(line) and not cells(line).startswith(("VARIANT", "#"))


def _head(lines: Iterator[Line]) -> list[Line]:
    """The lines up to the second that has content, which is enough to tell the format."""
    head: list[Line] = []
    found = size = 0
    for number, text in lines:
        if text or found:  # blank lines count only inside a comment
            head.append((number, text))
            found += _is_content(text)
            size += len(text) + 1
        if found == 2 or size > _core.MAX_RECORD_CHARACTERS or len(head) > _MOST_HEAD_LINES:
            break
    return head


def _board_lines(lines: Iterator[Line]) -> tuple[list[Line], Rules | None, list[str]]:
    """The lines that draw a board, the variant if a line names one, and the comments."""
    rows: list[Line] = []
    remarks: list[str] = []
    named, size = None, 0
    for number, text in lines:
        size += len(text)
        try:
            rules = variant_line(text)
        except HalmaError as error:
            raise LineError.at(number, error) from None
        if rules:
            named = rules
        elif remark := _REMARK.match(text):
            remarks += filter(None, [remark[1]])
        elif cells(text):
            rows.append((number, text))
        if size > _core.MAX_RECORD_CHARACTERS:
            raise LineError.at(number, f"a position has at most {_core.MAX_RECORD_CHARACTERS:,} characters")
        if len(rows) == _MOST_BOARD_LINES:
            break
    return rows, named, remarks
