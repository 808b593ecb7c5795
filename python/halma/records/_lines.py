"""A file as numbered lines of text, whatever its encoding and line ends, in constant memory."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO, Any

from halma.errors import FileError
from halma.records._limits import MAX_LINE

Line = tuple[int, str]

_CHUNK = 1 << 16
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")  # UTF-32's mark begins with UTF-16's
_UNMARKED = {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WRAPPING = re.compile(r"```\w*|sep=.?")  # a Markdown fence, and Excel's name for its delimiter
_DOCUMENTS = ("{\\rtf1", "%PDF-")  # these would pass for comments
_INVISIBLE = "\ufeff\u200b\x1a"  # byte order marks (also inside joined files), zero-width space, DOS's end of file


class LineError(FileError):
    """A fault at a line. The reader's entry point adds the file's name."""

    @classmethod
    def at(cls, number: int, cause: object) -> "LineError":
        return cls(f"line {number}: {cause}")


def encoding_of(head: bytes) -> str:
    for encoding in _MARKED:
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    # Every format starts with ASCII, so the zero bytes give away an unmarked wide encoding.
    return _UNMARKED.get("".join("x" if byte else "0" for byte in head[:4]), "utf-8")


def read_lines(stream: IO[Any]) -> Iterator[Line]:
    """Every line, without the blanks at its ends."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, rest = 0, ""
    try:
        for chunk in itertools.chain(_text_chunks(stream), ["\n"]):
            *whole, rest = (rest + newlines.decode(chunk)).split("\n")
            for line in whole:
                number += 1
                yield number, _cleaned(number, line)
            if len(rest) > MAX_LINE:
                _cleaned(number + 1, rest)
    except UnicodeError as error:
        cause = f"the text from here on is not valid {getattr(error, 'encoding', 'Unicode')}"
        raise LineError.at(number + 1, cause) from None


def _text_chunks(stream: IO[Any]) -> Iterator[str]:
    chunk = stream.read(_CHUNK)
    if isinstance(chunk, str):
        while chunk:
            yield chunk
            chunk = stream.read(_CHUNK)
        return
    while 0 < len(chunk) < 4 and (more := stream.read(_CHUNK)):
        chunk += more
    encoding = encoding_of(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "strict")
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read(_CHUNK)
    yield decoder.decode(b"", final=True)


def _cleaned(number: int, line: str) -> str:
    if "\0" in line or (number == 1 and line.startswith(_DOCUMENTS)):
        raise LineError.at(number, "this is not a text file; save the game or position as plain text")
    if len(line) > MAX_LINE:
        raise LineError.at(number, f"a line has at most {MAX_LINE:,} characters")
    if not line.isascii() and _STRAY_BYTE.search(line):  # not UTF-8, so most likely from an older Windows program
        line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    line = line.strip().strip(_INVISIBLE).strip()
    return "" if _WRAPPING.fullmatch(line) else line
