"""`halma puzzles`: positions with one clearly best move."""

import functools
from typing import Annotated

import halma
from halma.cli import bulk_report, files, options
from halma.cli.parser import Argument, Option


def puzzles(
    reading: files.Reading,
    spread: bulk_report.Spread,
    file: Annotated[list[str] | None, Argument(help="Files or folders of games.", show_default="self-play")] = None,
    variant: options.Variant = None,
    games: Annotated[int | None, Option(help="Without a file, how many games to play.", show_default="100")] = None,
    seed: Annotated[int, Option(help="Chooses the openings of those games.")] = 0,
    gap: Annotated[float, Option(help="By how many moves the answer has to be the best.")] = 0.5,
    nodes: Annotated[int, Option(help="The size of the search that confirms a puzzle.")] = 500_000,
    as_json: options.Json = False,
) -> None:
    """Find positions with one clearly best move, which is not simply the longest."""
    keywords = bulk_report.input_keywords(file or [], variant, reading)
    keywords |= {"source": keywords["source"] or None, "games": games, "seed": seed, "gap": gap, "nodes": nodes}
    bulk_report.run(functools.partial(halma.bulk.find_puzzles, **keywords), spread, as_json, bulk_report.PUZZLES)
