"""`halma perft`: counts move sequences, to check or time a move generator."""

import time
from typing import Annotated

import halma
from halma import ArgumentError
from halma.cli import options, output
from halma.cli.parser import Argument, Option


def perft(
    depth: Annotated[int | None, Argument("--depth", help="The length of the sequences, in plies.")] = None,
    variant: options.Variant = None,
    fen: options.Fen = None,
    divide: Annotated[bool, Option(help="Give the count for each first move.")] = False,
    threads: options.Threads = 1,
    hash_mb: Annotated[
        int,
        Option("--hash", "--hash-mb", metavar="MB", help="Count each position once, with a table of this size."),
    ] = 0,
    as_json: options.Json = False,
) -> None:
    """Count the move sequences of a given length."""
    if depth is None:
        raise ArgumentError("give a depth, as in: halma perft 4")
    game = halma.Game("halma" if variant is None else variant, fen)
    with output.Progress("Counting", total=1) as bar:

        def show(share: float) -> None:
            bar.update(completed=share)

        started = time.perf_counter()
        counts = game.divide(depth, threads, hash_mb, on_progress=show) if divide else {}
        nodes = sum(counts.values()) if divide else game.perft(depth, threads, hash_mb, on_progress=show)
        seconds = time.perf_counter() - started
    speed = output.per_second(nodes, seconds)
    kernel = game.rules.kernel
    if as_json:
        result = {"variant": str(game.rules), "fen": game.fen(), "depth": depth, "nodes": nodes, "time": seconds}
        result |= {"nodes_per_second": speed, "threads": threads, "hash_mb": hash_mb, "kernel": kernel}
        if divide:
            result["divide"] = {str(move): leaves for move, leaves in counts.items()}
        output.print_json(result)
        return
    for move, leaves in counts.items():
        print(f"{move}: {leaves}")
    if counts:
        print()
    output.print_speed(nodes, seconds, kernel)
