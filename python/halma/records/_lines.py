"""A file's content as text, and as numbered lines."""

import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from halma import _core
from halma.errors import FileError
from halma.records._foreign import fault_in_bytes
from halma.records._hints import Hints

Line = tuple[int, str]

MAX_FILE = 1_000_000_000  # bytes, or characters of a text stream
_CHUNK = 1 << 20
REMARK = re.compile(r"(?:[#%]+|//)\s*(.*)")
# Spreadsheets, printed arrays and drawn frames put these around the cells.
_PADDING = re.compile(r"""[\s,;|/\\"'“”\u2018’\[\](){}\u200b\ufe0f\u2500-\u257f]+""")
# With the rare code pages too, more of these are misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "iso-8859-2", "koi8-r", "cp866"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
)


class LineError(FileError):
    """A fault at a line."""

    @classmethod
    def at(cls, number: int, cause: object) -> "LineError":
        return cls(f"line {number}: {cause}")


def read_content(stream: IO[Any]) -> str | bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_FILE:
            raise FileError(f"a file has at most {MAX_FILE:,} bytes; split it between two games")
    return "".join(chunks) if chunks and isinstance(chunks[0], str) else b"".join(chunks)


def decoded(content: bytes, hints: Hints) -> tuple[str, str]:
    """A whole file's text, and its encoding."""
    import chardet  # here, because it takes longer to import than all the rest

    if cause := fault_in_bytes(content):
        raise FileError(cause)
    encoding = (
        hints.encoding
        or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
        or "utf-8"  # for what does not look like text, about which the reader has more to say
    )
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError as error:
        number = content[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        cause = (
            f"this is not valid {encoding} text; save it as UTF-8, or name its encoding with {hints.option('encoding')}"
        )
        raise LineError.at(number, cause) from None


def encoding_assumption(text: str, encoding: str, hints: Hints) -> str | None:
    """A code page is a guess, and only the decoded text lets a person check it."""
    if hints.encoding or encoding.lower().startswith("utf") or text.isascii():
        return None
    sample = re.search(r'[^\r\n"{}]{0,30}[^\0-\x7f][^\r\n"{}]{0,30}', text)
    shown = sample[0].strip() if sample else ""
    return f"the text is in {encoding}, so that it says {shown!r}; {hints.option('encoding')} changes that"


def read_lines(text: bytes) -> Iterator[Line]:
    """Every line, without the blanks at its ends."""
    lines = _core.Lines(text)
    while line := lines.next():
        yield line


def words(line: str) -> list[str]:
    return _PADDING.sub(" ", unicodedata.normalize("NFKC", line)).split()  # NFKC undoes … and full-width digits
