"""Reads a file of any length in constant memory, and goes on after a bad game.

The text is cut where a game surely begins, and the usual reader gets a run of such pieces at a time.
"""

import io
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, NamedTuple

from halma import _core
from halma._support import _checks
from halma.errors import FileError
from halma.records._hints import Entry, Hints
from halma.records._lines import MAX_FILE, REMARK
from halma.records._reading import read_all

_PIECES_AT_A_TIME = 256
_FEN = re.compile(r"""[\s"'\ufeff]*\w+/\w+/\w+/""")
_TAG = re.compile(r"""[\s\ufeff]*\[\s*[^\W\d]\w*\s*["“„]""")
_MOVE = re.compile(r"[^\W\d]\d+[-:][^\W\d]\d")
_RESULT = re.compile(r"(?:^|\s)(?:\*|(?:[01]|1/2)(?:-(?:[01]|1/2))+)\s*$")


class _Piece(NamedTuple):
    number: int  # of its first line
    variant_line: str  # the last one above it
    lines: list[str]


def stream_entries(stream: io.BufferedReader, hints: Hints) -> Iterator[tuple[Entry | FileError, int]]:
    """Each game, or the error in its place, with about how many characters have been read up to there."""
    # Only the width of the characters matters here. Bytes of a code page pass through, for the reader to detect.
    encoding = hints.encoding or json.detect_encoding(stream.peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        pieces, hints, read, is_empty = _pieces(text), replace(hints, encoding=None), 0, True
        while run := list(itertools.islice(pieces, _PIECES_AT_A_TIME)):
            lines = [line for piece in run for line in piece.lines]
            entries = _read(run[0]._replace(lines=lines), hints)
            if entries and isinstance(entries[-1], FileError):
                entries = [entry for piece in run for entry in _read_alone(piece, hints)]
            size = sum(map(len, lines))
            yield from ((entry, read + size * count // len(entries)) for count, entry in enumerate(entries, 1))
            read, is_empty = read + size, is_empty and not entries
        if is_empty:
            yield FileError("it is empty: it holds no game or position"), read
    finally:
        if not stream.closed:
            text.detach()  # or it would close the caller's stream


def _pieces(text: IO[str]) -> Iterator[_Piece]:
    piece, variant_line, size = _Piece(1, "", []), "", 0
    has_game = in_tags = in_record = has_ended = False
    for number, line in enumerate(iter(lambda: text.readline(MAX_FILE + 1), ""), 1):
        is_fen = bool(_FEN.match(line))
        may_name_variant = not is_fen and (not in_record or line.startswith("#"))  # else it may be in a comment
        if may_name_variant and _core.variant_in_line(_checks.text("a line", line.strip())):
            if has_game and not in_tags:
                yield piece
                piece, has_game, size = _Piece(number, variant_line, []), False, 0
            variant_line, in_record = line, in_record and has_game
        elif is_fen or _has_content(line):
            is_tag = not is_fen and bool(_TAG.match(line))
            if has_game and (has_ended or (is_fen and not in_record) or (is_tag and not in_tags)):
                yield piece
                piece, size = _Piece(number, variant_line, []), 0
            has_ended = not is_fen and bool(_RESULT.search(line[-100:]) and (in_record or _MOVE.search(line)))
            has_game, in_tags, in_record = True, is_tag, (in_record or is_tag) and not has_ended
        piece.lines.append(line)
        if (size := size + len(line)) > MAX_FILE:
            raise FileError(f"no game ends within {MAX_FILE:,} characters")
    yield piece


def _has_content(line: str) -> bool:
    return not line.isspace() and not REMARK.match(line.lstrip())


def _read_alone(piece: _Piece, hints: Hints) -> list[Entry | FileError]:
    """In a list of positions, a line that cannot be read must not cost the position above it."""
    entries = _read(piece, hints)
    if not entries or not isinstance(entries[-1], FileError) or any(map(_MOVE.search, piece.lines)):
        return entries
    fen = next((at for at, line in enumerate(piece.lines) if _FEN.match(line)), None)
    if fen is None or any(map(_TAG.match, piece.lines)):
        return entries
    head, rest = piece._replace(lines=piece.lines[: fen + 1]), enumerate(piece.lines[fen + 1 :], piece.number + fen + 1)
    others = (_Piece(number, piece.variant_line, [line]) for number, line in rest if _has_content(line))
    return [entry for part in (head, *others) for entry in _read(part, hints)]


def _read(piece: _Piece, hints: Hints) -> list[Entry | FileError]:
    text = "".join([piece.variant_line, *piece.lines])
    entries: list[Entry | FileError] = []
    try:
        entries.extend(read_all(io.StringIO(text) if text.isascii() else text.encode(errors="surrogateescape"), hints))
    except FileError as error:
        above = piece.number - 1 - bool(piece.variant_line)
        entries.append(FileError(re.sub(r"(?<=\bline )[0-9]+", lambda line: str(int(line[0]) + above), str(error))))
    return entries
