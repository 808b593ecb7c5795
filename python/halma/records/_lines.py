"""A file's content as text, and as numbered lines."""

from collections.abc import Iterator
from typing import IO, Any

from halma import _core
from halma.errors import FileError
from halma.records._foreign import fault_in_bytes

Line = tuple[int, str]

MAX_FILE = 1_000_000_000  # bytes, or characters of a text stream
_CHUNK = 1 << 20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")


class LineError(FileError):
    """A fault at a line."""

    @classmethod
    def at(cls, number: int, cause: object) -> "LineError":
        return cls(f"line {number}: {cause}")


def read_text(stream: IO[Any]) -> bytes:
    """All of it, in the UTF-8 that the core takes."""
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_FILE:
            raise FileError(f"a file has at most {MAX_FILE:,} bytes; split it between two games")
    if not chunks:
        return b""
    content = chunks[0][:0].join(chunks)
    chunks.clear()
    return (content if isinstance(content, str) else decoded(content)[0]).encode(errors="surrogatepass")


def decoded(content: bytes) -> tuple[str, str]:
    """A whole file's text, and its encoding."""
    import chardet  # here, because it takes longer to import than all the rest

    if cause := fault_in_bytes(content):
        raise FileError(cause)
    # It names none for what does not look like text, about which the reader has more to say.
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError as error:
        number = content[: error.start].decode(encoding, errors="ignore").count("\n") + 1
        cause = f"this is not valid {encoding} text; the file may be damaged or mix encodings, so save it as UTF-8"
        raise LineError.at(number, cause) from None


def read_lines(text: bytes) -> Iterator[Line]:
    """Every line, without the blanks at its ends."""
    lines = _core.Lines(text)
    while line := lines.next():
        yield line
