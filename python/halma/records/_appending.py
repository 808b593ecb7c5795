"""Adding records to a file, so that both the old games and the new read back."""

import codecs
import io
import os
import re
from collections.abc import Iterable

from halma._support import _atomic, _checks
from halma.errors import FileError
from halma.game import Game
from halma.records._hints import Entry, Hints
from halma.records._lines import MAX_FILE, decoded
from halma.records._reading import name_of, read_all
from halma.records._record import Record
from halma.records._writing import dumps

OTHER_KINDS = {"csci561": "a CSCI 561 input", "grid": "a diagram", "numbers": "a list of numbers"}
# The encoding of the file as the latest append left it, by its stamp, so that a loop of appends takes linear time.
_left_as: dict[tuple[int, ...], str] = {}


def extend(path: str | os.PathLike[str], games: Iterable[Game | Record]) -> None:
    """Adds games at the end of a file, in its own encoding: all of them, or after any error none."""
    file = _checks.path("path", path)
    texts = [dumps(game) for game in _checks.iterator("games", games, "a list of games or records")]
    try:
        if _atomic.is_stream(file):
            _atomic.write_text(file, "\n".join(texts))
            return
        with file.open("a+b", buffering=0) as stream:
            if texts:
                _append(stream, texts)
    except OSError as error:
        raise FileError(f"cannot write {name_of(file)}: {error.strerror or error}") from error
    except FileError as error:
        raise FileError(f"cannot append to {name_of(file)}: {error}") from None


def require_games(first: Entry, name: str = "it") -> None:
    if first.kind in OTHER_KINDS:
        raise FileError(f"{name} is {OTHER_KINDS[first.kind]}, which cannot hold a record")


def _append(stream: io.FileIO, texts: list[str]) -> None:
    if encoding := _left_as.get(_stamp(stream)):
        data = _encoded("\n" + "\n".join(texts), encoding)
    else:
        data, encoding = _sequel(stream, texts)
    size, rest = stream.seek(0, os.SEEK_END), memoryview(data)
    _require_size(size + len(data))
    try:
        while rest:
            rest = rest[stream.write(rest) :]
        os.fsync(stream.fileno())
    except BaseException:
        stream.truncate(size)
        raise
    _left_as.clear()
    _left_as[_stamp(stream)] = encoding


def _stamp(stream: io.FileIO) -> tuple[int, ...]:
    status = os.fstat(stream.fileno())
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _sequel(stream: io.FileIO, texts: list[str]) -> tuple[bytes, str]:
    """The bytes that continue the file with these records, and their encoding."""
    _require_size(stream.seek(0, os.SEEK_END))
    stream.seek(0)
    content = stream.readall()
    old, encoding = decoded(content, Hints())
    gap = "" if not old else "\n" if old.endswith("\n") else "\n\n"
    _require_separate(old, gap + texts[0])

    encoding = codecs.lookup(encoding).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # these would write another byte order mark
        encoding += "-le" if content.startswith(codecs.BOM_LE) else "-be"
    elif not encoding.startswith("utf"):  # a code page is a guess, and ASCII fits them all
        encoding = "utf-8" if content.isascii() else "ascii"
    data = _encoded(gap + "\n".join(texts), encoding)
    if encoding != "ascii" and decoded(content + data, Hints())[0] != old + data.decode(encoding):
        raise FileError("its text would then be taken for another encoding; save it as UTF-8")
    return data, encoding


def _encoded(text: str, encoding: str) -> bytes:
    return (re.sub(r"[^\0-\x7f]", _escape, text) if encoding == "ascii" else text).encode(encoding)


def _escape(found: re.Match[str]) -> str:
    return f"\\u{code:04x}" if (code := ord(found[0])) <= 0xFFFF else f"\\U{code:08x}"


def _require_size(size: int) -> None:
    if size > MAX_FILE:
        raise FileError(f"a file has at most {MAX_FILE:,} bytes; begin another")


def _require_separate(old: str, new: str) -> None:
    """The last game has to be whole, or the new one would run into it. Those before it are not read again."""
    last, count = old[old.rfind('\n[Format "') + 1 :], 0
    try:
        for entry in read_all(io.StringIO(last), Hints()):
            require_games(entry)
            count += 1
        if sum(1 for _ in read_all(io.StringIO(last + new), Hints())) == count + 1:
            return
    except FileError:
        for entry in read_all(io.StringIO(old), Hints()):  # for the fault, with its line in the whole file
            require_games(entry)
    raise FileError("its last game has no end; put a * after it")
