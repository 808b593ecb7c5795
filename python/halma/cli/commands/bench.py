"""`halma bench`: the speed of this build, and a node count that identifies its search."""

from typing import Annotated

import halma
from halma.cli import options, output
from halma.cli.parser import Option


def bench(
    depth: Annotated[int | None, Option(help="Search every position this deep.", show_default="its own depth")] = None,
    as_json: options.Json = False,
) -> None:
    """Time the engine on fixed positions. The node count identifies the search."""
    searches = []
    with output.Progress("Searching", total=len(halma.Engine.BENCH_POSITIONS)) as bar:
        for variant, own_depth, fen in halma.Engine.BENCH_POSITIONS:
            engine = halma.Engine(threads=1, hash_mb=halma.Engine.BENCH_HASH_MB)
            found = engine.search(halma.Game(variant, fen), depth=own_depth if depth is None else depth)
            searches.append((variant, fen, found))
            bar.update(completed=len(searches))
    nodes, seconds = sum(found.nodes for *_, found in searches), sum(found.time for *_, found in searches)
    speed, kernel = output.per_second(nodes, seconds), halma.Rules().kernel
    if as_json:
        positions = [
            {"variant": variant, "fen": fen, "move": str(found.move)}
            | {"depth": found.depth, "nodes": found.nodes, "time": found.time}
            for variant, fen, found in searches
        ]
        totals = {"nodes": nodes, "time": seconds, "nodes_per_second": speed}
        output.print_json({"version": halma.__version__, "kernel": kernel, **totals, "positions": positions})
        return
    rows = [
        (variant, str(found.depth), str(found.move), f"{found.nodes:,}", f"{found.time:.3f}")
        for variant, _, found in searches
    ]
    output.print_columns([("variant", "depth", "move", "nodes", "time"), *rows], "<><>>")
    print()
    output.print_speed(nodes, seconds, kernel)
