"""The engine behind the Universal Game Interface."""

from collections.abc import Callable

from halma import __version__, _core
from halma._support import _checks
from halma.game import checked_threads
from halma.rules import Rules


def serve_ugi(
    read_line: Callable[[], str],
    write_line: Callable[[str], object],
    variant: str | Rules = "halma",
    *,
    threads: int = 1,
    seed: int | None = None,
) -> None:
    """Runs the UGI protocol until it reads `quit`, or until `read_line` returns "".

    `write_line` receives each answer without a line ending, and may be called from the search's thread.

    >>> import io
    >>> serve_ugi(io.StringIO("isready\\n").readline, print)
    readyok
    """
    for name, function in (("read_line", read_line), ("write_line", write_line)):
        if not callable(function):
            raise _checks.WrongTypeError.of(name, "a function", function)

    def write(line: bytes) -> None:
        write_line(line.decode(errors="replace"))

    _core.serve_ugi(
        lambda: _checks.text("a line", read_line()),
        write,
        f"halma {__version__}",
        str(Rules(variant)),
        checked_threads(threads),
        _checks.seed_or_random(seed),
    )
