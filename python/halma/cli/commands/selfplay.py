"""`halma selfplay`: games of the engine against itself, as labelled positions."""

import functools
import sys
from typing import Annotated

import halma
from halma.cli import bulk_report, options
from halma.cli.parser import Option


def selfplay(
    flags: options.Thinking,
    spread: bulk_report.Spread,
    variant: options.Variant = None,
    games: Annotated[int, Option(help="How many games to play.")] = 100,
    opening_moves: Annotated[int, Option(help="Random moves for each seat at the start.")] = 4,
    seed: Annotated[int, Option(help="Chooses the openings.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Play different games, and give each position with its score and the game's result."""
    named = halma.Rules("halma" if variant is None else variant)
    if named.for_match() != named:
        print(f"halma: playing {named.for_match()}, so that a loser cannot draw by staying at home", file=sys.stderr)
    keywords = {"seed": seed, "opening_moves": opening_moves, **bulk_report.engine_keywords(flags)}
    bulk_report.run(functools.partial(halma.self_play, named, games, **keywords), spread, as_json, bulk_report.SCORES)
