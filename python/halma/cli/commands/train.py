"""`halma train`: learns an evaluation by self-play."""

from pathlib import Path
from typing import Annotated

from halma.cli import options, output
from halma.cli.parser import Argument, Option


def train(
    out: Annotated[
        Path | None, Argument(help="The weights file to write.", show_default="kept for evaluation=trained")
    ] = None,
    variant: Annotated[
        list[str] | None,
        Option(help="Repeat it to mix variants with one board and camp.", show_default="halma"),
    ] = None,
    time: Annotated[float | None, Option(help="Seconds to train.", show_default="an hour")] = None,
    samples: Annotated[int | None, Option(help="Positions to learn from.")] = None,
    start: Annotated[
        Path | None,
        Option(help="Weights to go on from; this may be the file to write.", show_default="the engine's own"),
    ] = None,
    width: Annotated[int | None, Option(help="Board units: widen --start to so many, or start from nothing.")] = None,
    channels: Annotated[int | None, Option(help="Widen the weights to so many channels: 32 or 64.")] = None,
    depth: Annotated[int, Option(help="The plies that the games are searched to.")] = 2,
    rate: Annotated[float, Option(help="The learning rate at the start.")] = 0.003,
    general: Annotated[bool, Option(help="Train for every board with these directions.")] = False,
    games: Annotated[Path | None, Option(help="A folder in which to keep all the games.")] = None,
    workers: Annotated[int, Option(help="Processes that play; with 0, the learning process does.")] = 1,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler to play on.")] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Learn an evaluation by self-play. The output is written at the end; after Ctrl-C the same command goes on."""
    from halma import training

    with output.Progress("training", total=1) as bar:

        def show(progress: training.Progress) -> None:
            description = f"{progress.samples:,} positions, error {progress.error:.2f} moves"
            bar.update(completed=progress.share_done, description=description)

        done = training.train(
            variant or "halma",
            out,
            time=time,
            samples=samples,
            start=start,
            width=width,
            channels=channels,
            depth=depth,
            rate=rate,
            general=general,
            games=games,
            workers=workers,
            scheduler=scheduler,
            seed=seed or 0,
            on_progress=show,
        )
    if as_json:
        figures = {"samples": done.samples, "error": done.error, "game_length": done.game_length}
        output.print_json({"weights": str(done.weights), **figures})
        return
    print(f"wrote {done.weights}: {done.samples:,} positions, error {done.error:.2f} moves")
    if out is None:
        print("play with it by --evaluation trained, or in a match as engine,evaluation=trained")
