"""Results go to stdout, and progress to stderr when it is a terminal."""

import json
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # rich takes longer to load than many commands take to run
    from rich import progress
    from rich.console import Console

_SECONDS_BEFORE_A_BAR = 0.2


def console() -> "Console":
    """A console that prints strings as they are, so that users' text is never taken for markup."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


class Progress:
    """A bar for the length of a `with` block. It appears only on a terminal, and only once the work proves slow."""

    def __init__(self, description: str, total: float | None) -> None:
        self._fields: dict[str, Any] = {"description": description, "total": total}
        self._bar: progress.Progress | None = None
        self._lock = threading.Lock()
        self._timer = threading.Timer(_SECONDS_BEFORE_A_BAR, self._show)

    def __enter__(self) -> "Progress":
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def update(self, **fields: Any) -> None:
        """Sets any of `completed`, `total` and `description`."""
        with self._lock:
            self._fields |= fields
            if self._bar is not None:
                self._bar.update(self._bar.task_ids[0], **fields)

    def stop(self) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._bar is not None:
            self._bar.stop()

    def _show(self) -> None:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        with self._lock:
            bar.add_task(**self._fields)
            bar.start()
            self._bar = bar


def print_columns(rows: Sequence[Sequence[str]], align: str) -> None:
    """Prints a header and its rows. `align` has < or > for each column. No line is wrapped or cut, so it greps."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    out = console()
    for index, row in enumerate(rows):
        lengths = (width + len(cell) - cell_len(cell) for cell, width in zip(row, widths, strict=True))
        cells = (f"{cell:{side}{length}}" for cell, side, length in zip(row, align, lengths, strict=True))
        out.print("  ".join(cells).rstrip(), style="" if index else "bold")


def can_print(symbols: str) -> bool:
    """Whether the encoding of stdout has these characters."""
    try:
        symbols.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def per_second(nodes: int, seconds: float) -> int:
    return round(nodes / seconds) if seconds else 0


def print_speed(nodes: int, seconds: float, kernel: str) -> None:
    print(f"nodes   {nodes}\ntime    {seconds:.3f} s\nspeed   {per_second(nodes, seconds):,} nodes/s\nkernel  {kernel}")
