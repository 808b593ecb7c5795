"""`halma tournament`: plays several players against each other, and rates them."""

from typing import Annotated

import halma
from halma.cli import options, output
from halma.cli.parser import Argument, Option


def tournament(
    contest: options.Contest,
    players: Annotated[list[str], Argument(help=f"Two or more. {options.PLAYER_FORMS}", metavar="PLAYER")],
    games: Annotated[int, Option(help="How many games each pair plays.")] = 20,
    gauntlet: Annotated[bool, Option(help="Only the first player meets the others.")] = False,
    as_json: options.Json = False,
) -> None:
    """Play a round robin or a gauntlet, with a crosstable and ratings."""
    with output.Progress("starting", total=None) as bar:

        def show(so_far: "halma.TournamentResult") -> None:
            leader = f"{so_far.standings[0].name} leads"
            bar.update(completed=len(so_far.games), total=so_far.scheduled, description=leader)

        result = halma.play_tournament(players, games=games, gauntlet=gauntlet, on_progress=show, **contest.keywords())
    if as_json:
        output.print_json(result.to_dict())
    else:
        print(result)
