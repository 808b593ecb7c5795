"""`halma ugi`: the engine behind the Universal Game Interface."""

import functools
import sys

import halma
from halma.cli import options


def ugi(variant: options.Variant = None, threads: options.Threads = 1, seed: options.Seed = None) -> None:
    """Speak the Universal Game Interface on standard input and output."""
    write_line = functools.partial(print, flush=True)
    halma.serve_ugi(sys.stdin.readline, write_line, "halma" if variant is None else variant, threads=threads, seed=seed)
