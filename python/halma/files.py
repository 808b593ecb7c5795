"""Helpers for programs that write text: files that are replaced safely, and users' text made safe to print."""

import json
import os
import re
from collections.abc import Iterable

from halma._support import _atomic, _checks

__all__ = ["has_content", "is_stream", "printable", "write_text"]

# Python calls the wide and unbreakable spaces and the joiners unprintable, but names are spelt with them.
_SPELLING = re.compile("[\u00a0\u2000-\u200a\u200c\u200d\u202f\u3000]")


def printable(text: str) -> str:
    """Returns the text on one line, with an escape for each character that could command a terminal."""
    characters = _checks.instance("text", text, str)
    return "".join(
        char if char.isprintable() or _SPELLING.match(char) else json.dumps(char)[1:-1] for char in characters
    )


def write_text(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Writes UTF-8, from one text or its parts. The old file stays whole until all of the new one is on the disk."""
    parts = [text] if isinstance(text, str) else _checks.iterator("text", text, "a string or its parts")
    with _atomic.replacing(_checks.path("path", path)) as stream:
        for part in parts:
            stream.write(_checks.text("text", part).encode())


def has_content(path: str | os.PathLike[str]) -> bool:
    """Whether writing here would replace anything."""
    file = _checks.path("path", path)
    try:
        return file.is_file() and file.stat().st_size > 0 and not is_stream(file)
    except OSError:  # writing will fail too, and say why
        return False


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether this is a pipe, a device or a name such as /dev/stdout. Those are added to, and not replaced."""
    return _atomic.is_stream(_checks.path("path", path))
