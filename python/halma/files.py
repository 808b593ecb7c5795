"""Writing pictures and other text as safely as `halma.save` writes games."""

import os
from collections.abc import Iterable

from halma._support import _atomic, _checks

__all__ = ["has_content", "is_stream", "write_text"]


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
