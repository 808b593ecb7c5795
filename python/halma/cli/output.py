"""Results go to stdout, and progress to stderr when it is a terminal."""

import json
import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn


def console() -> Console:
    """A console that prints strings as they are, so that users' text is never taken for markup."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def progress_bar() -> Progress:
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )


def print_columns(rows: Sequence[Sequence[str]], align: str) -> None:
    """Prints a header and its rows. `align` has < or > for each column. No line is wrapped or cut, so it greps."""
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
