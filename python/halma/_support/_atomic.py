"""Writing a file so that a crash or a full disk leaves the old one whole."""

import contextlib
import errno
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from halma.errors import FileError


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether this is a pipe, a device, or a name for an open stream, behind which a file may be being added to."""
    file = Path(path)
    if re.fullmatch(r"/dev/std(?:out|err)|/(?:dev|proc/self)/fd/[0-9]+", file.as_posix()):
        return True
    return os.path.exists(file) and not (file.is_file() or file.is_dir())  # noqa: PTH110 - Path.exists may raise


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once the block ends without an error."""
    try:
        if is_stream(path):
            with Path(path).open("ab") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))  # a symbolic link stays a link
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists() and not os.access(target, os.W_OK):  # renaming over it would get round its protection
            raise PermissionError(errno.EACCES, "it is read-only")
        draft = target.with_name(f".halma-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
