"""Keeping two runs from working on one file."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from halma import _core
from halma.errors import FileError


@contextlib.contextmanager
def locked(target: Path, refusal: str) -> Iterator[None]:
    """Raises `refusal` if another thread or process holds the lock. The target need not exist, but its folder must."""
    lock = _core.FileLock(os.fsencode(os.path.realpath(target)))
    try:
        if not lock.try_lock():
            raise FileError(refusal)
        yield
    finally:
        del lock  # a traceback would keep it alive
