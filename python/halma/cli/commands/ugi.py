"""`halma ugi`: the engine behind the Universal Game Interface."""

import sys

import typer

import halma
from halma import _checks, _core
from halma.cli import options
from halma.game import checked_threads


def ugi(variant: options.Variant = None, threads: options.Threads = 1, seed: options.Seed = None) -> None:
    """Speak the Universal Game Interface on standard input and output."""
    _core.serve_ugi(
        lambda: _checks.text("a line", sys.stdin.readline()),
        lambda line: print(line.decode(errors="replace"), flush=True),
        f"halma {halma.__version__}",
        "halma" if variant is None else _checks.text("variant", variant),
        checked_threads(threads),
        _checks.seed_or_random(seed),
    )


def register(app: typer.Typer) -> None:
    app.command()(ugi)
