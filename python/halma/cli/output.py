"""Results go to stdout, and progress to stderr when it is a terminal."""

import json
import sys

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
