"""Writing a file so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from halma.errors import FileError


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))  # a symbolic link stays a link
        draft = target.with_name(f".halma-{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
