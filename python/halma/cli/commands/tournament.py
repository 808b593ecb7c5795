"""`halma tournament`: plays several players against each other, and rates them."""

from typing import Annotated

import typer

import halma
from halma.cli import options, output


def tournament(
    players: Annotated[list[str], typer.Argument(help=f"Two or more. {options.PLAYER_FORMS}", metavar="PLAYER")],
    variant: options.Variant = None,
    fen: options.Fen = None,
    games: Annotated[int, typer.Option(help="How many games each pair plays.")] = 20,
    gauntlet: Annotated[bool, typer.Option("--gauntlet", help="Only the first player meets the others.")] = False,
    clock: options.Clock = None,
    time: options.MoveTime = None,
    depth: options.Depth = None,
    nodes: options.Nodes = None,
    timeout: options.Timeout = None,
    opening_moves: options.OpeningMoves = 2,
    openings: options.Openings = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    as_json: options.Json = False,
) -> None:
    """Play a round robin or a gauntlet, with a crosstable and ratings."""
    with output.progress_bar() as bar:
        task = bar.add_task("starting", total=None)

        def show(so_far: "halma.TournamentResult") -> None:
            leader = f"{so_far.standings[0].name} leads"
            bar.update(task, completed=len(so_far.games), total=so_far.scheduled, description=leader)

        result = halma.play_tournament(
            players,
            "halma" if variant is None else variant,
            games,
            time,
            gauntlet=gauntlet,
            clock=options.clock_of(clock),
            depth=depth,
            nodes=nodes,
            timeout=timeout,
            fen=fen,
            opening_moves=opening_moves,
            openings=openings,
            seed=seed or 0,
            workers=workers,
            scheduler=scheduler,
            out=out,
            on_progress=show,
        )
    if as_json:
        output.print_json(result.to_dict())
    else:
        print(result)
