"""Adding records to a file, so that both the old games and the new read back."""

import codecs
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from halma._support import _atomic, _checks
from halma.errors import FileError
from halma.game import Game
from halma.records._escapes import escape
from halma.records._hints import Entry, Hints
from halma.records._lines import MAX_FILE, decoded
from halma.records._reading import name_of, read_all
from halma.records._record import Record
from halma.records._writing import dumps


def extend(path: str | os.PathLike[str], games: Iterable[Game | Record]) -> None:
    """Adds games at the end of a file, in its own encoding: all of them, or after any error none."""
    file = _checks.path("path", path)
    texts = [dumps(game) for game in _checks.iterator("games", games, "a list of games or records")]
    try:
        if _atomic.is_stream(file):
            _atomic.write_text(file, "\n".join(texts))
            return
        with file.open("a+b", buffering=0) as stream:
            try:
                data = memoryview(_sequel(stream, texts) if texts else b"")
            except FileError as error:
                raise FileError(f"cannot append to {name_of(file)}: {error}") from None
            size = stream.seek(0, os.SEEK_END)
            try:
                while data:
                    data = data[stream.write(data) :]
                os.fsync(stream.fileno())
            except BaseException:
                stream.truncate(size)
                raise
    except OSError as error:
        raise FileError(f"cannot write {name_of(file)}: {error.strerror or error}") from error


def require_games(first: Entry, name: str | Path = "it") -> None:
    if first.kind in ("csci561", "grid"):
        raise FileError(f"{name} is a {first.kind} position, which cannot hold a record")


def _sequel(stream: io.FileIO, texts: list[str]) -> bytes:
    """The bytes that continue the file with these records."""
    _require_size(stream.seek(0, os.SEEK_END))
    stream.seek(0)
    content = stream.readall()
    old, encoding = decoded(content)
    gap = "" if not old else "\n" if old.endswith("\n") else "\n\n"
    _require_separate(old, gap + texts[0])

    new, encoding = gap + "\n".join(texts), codecs.lookup(encoding).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # these would write another byte order mark
        encoding += "-le" if content.startswith(codecs.BOM_LE) else "-be"
    elif not encoding.startswith("utf"):
        # A code page is a guess, and plain ASCII fits them all, so only a file that is still ASCII can become UTF-8.
        new, encoding = new if content.isascii() else re.sub(r"[^\0-\x7f]", lambda char: escape(char[0]), new), "utf-8"
    data = new.encode(encoding)
    _require_size(len(content) + len(data))
    if decoded(content + data)[0] != old + new:
        raise FileError("its text would then be taken for another encoding; save it as UTF-8")
    return data


def _require_size(size: int) -> None:
    if size > MAX_FILE:
        raise FileError(f"a file has at most {MAX_FILE:,} bytes; begin another")


def _require_separate(old: str, new: str) -> None:
    """The last game has to be whole, or the new one would run into it. Those before it are not read again."""
    start = old.rfind('\n[Format "') + 1
    tail = "\n" * old.count("\n", 0, start) + old[start:]  # so that a message names the right line
    count = 0
    for count, entry in enumerate(read_all(io.StringIO(tail), Hints()), 1):  # noqa: B007
        require_games(entry)
    if sum(1 for _ in read_all(io.StringIO(tail + new), Hints())) != count + 1:
        raise FileError("its last game has no end; put a * after it")
