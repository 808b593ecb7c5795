"""Standard streams that are closed, full or broken off."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

_TRANSFERS = ("read", "read1", "readinto", "readline", "readlines", "write", "writelines", "flush")


class StreamError(Exception):
    """It is no OSError, because rich would catch that, and exit with a status of its own."""


def reader_has_gone(error: Exception) -> bool:
    """Whether a closed pipe is behind this error. It may also have been written to by name, as /dev/stdout."""
    cause = error.__cause__
    is_windows_way = isinstance(error, StreamError) and getattr(cause, "errno", None) == errno.EINVAL
    return is_windows_way or isinstance(cause, BrokenPipeError)


class _Guarded:
    """Stands in for a stream, and says what could not be done. With no `action`, a failure is ignored."""

    def __init__(self, stream: Any, action: str | None) -> None:
        self._stream, self._action = stream, action

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._stream, name)
        if name == "buffer":
            return _Guarded(member, self._action)
        return self._guard(member) if name in _TRANSFERS else member

    def __iter__(self) -> Iterator[Any]:
        while line := self.readline():
            yield line

    def _guard(self, transfer: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*arguments: Any) -> Any:
            try:
                return transfer(*arguments)
            except OSError as error:
                if self._action is None:
                    return 0
                cause = "it is closed" if error.errno == errno.EBADF else error.strerror or error
                raise StreamError(f"cannot {self._action}: {cause}") from error

        return guarded


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Within this, standard input and output fail with a StreamError, and standard error does not fail."""
    streams = sys.stdin, sys.stdout, sys.stderr
    actions = "read standard input", "write to standard output", None
    sys.stdin, sys.stdout, sys.stderr = map(_Guarded, streams, actions)
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


def prepare() -> None:
    """Gives each closed stream a stand-in, which also keeps the next file that is opened from taking its number."""
    sys.stdin = sys.stdin or _null(os.O_WRONLY, "r")  # open the wrong way round, so that using it fails
    sys.stdout = sys.stdout or _null(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _null(os.O_WRONLY, "w")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a narrow terminal encoding must not end a game


def _null(access: int, mode: str) -> TextIO:
    descriptor = os.open(os.devnull, access)
    os.set_inheritable(descriptor, True)
    return io.TextIOWrapper(io.FileIO(descriptor, mode), "utf-8", "replace")


def drop_unwritten() -> None:
    """Or Python tries again as it exits, complains, and changes the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # noqa: PERF203
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
