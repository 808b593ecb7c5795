import contextlib
import time as clock
from pathlib import Path
from typing import Annotated

import typer

from halma import Rules, _atomic, _checks, _core
from halma.cli import options, output
from halma.engine import read_weights
from halma.errors import ArgumentError, FileError

DEFAULT_SECONDS = 3600
DEFAULT_WIDTH = 256
SECONDS_BETWEEN_SAVES = 10


def train(
    out: Annotated[Path, typer.Argument(help="The weights file to write.")],
    variant: Annotated[
        list[str] | None,
        typer.Option("--variant", help="Repeat it to mix variants with one board and camp.", show_default="halma"),
    ] = None,
    time: Annotated[float | None, typer.Option("--time", help="Seconds to train.", show_default="an hour")] = None,
    samples: Annotated[int | None, typer.Option(help="Positions to learn from.")] = None,
    start: Annotated[Path | None, typer.Option(help="Weights to go on from; this may be the file to write.")] = None,
    width: Annotated[int | None, typer.Option(help="Hidden units.", show_default=str(DEFAULT_WIDTH))] = None,
    rate: Annotated[float, typer.Option(help="The learning rate at the start.")] = 0.001,
    workers: Annotated[int, typer.Option(help="Processes that play; with 0, the learning process does.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler to play on.")] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Learn an evaluation by self-play."""
    from halma import _executors, _training

    variants = [Rules(name) for name in variant or ["halma"]]
    if time is None and samples is None:
        time = DEFAULT_SECONDS
    seconds = None if time is None else _checks.seconds("time", time)
    samples = None if samples is None else _checks.integer("samples", samples, 1, 10**15)
    workers = _checks.integer("workers", workers, 0, _executors.MAX_WORKERS)
    if not 0 < rate <= 0.1:
        raise ArgumentError(f"rate has to be above 0 and at most 0.1, not {rate}")
    lot = _checks.seed(0 if seed is None else seed) % 2**64
    weights = _first_weights(variants, out, start, width, lot)

    def save(content: bytes) -> None:
        with _atomic.replacing(out) as file:
            file.write(content)

    with contextlib.ExitStack() as stack:
        executor = None
        if workers or scheduler:
            executor = stack.enter_context(_executors.open_executor(None if scheduler else workers, scheduler))
        save(weights)  # now, so that a bad path does not cost a training run
        stack.callback(lambda: save(weights))
        bar = stack.enter_context(output.progress_bar())
        task, saved_at = bar.add_task("training", total=1), clock.monotonic()
        for progress in _training.train(
            variants, weights, samples=samples, seconds=seconds, rate=rate, seed=lot, executor=executor
        ):
            weights = progress.weights
            bar.update(task, completed=progress.share_done, description=f"error {progress.error:.2f} moves")
            if clock.monotonic() > saved_at + SECONDS_BETWEEN_SAVES:
                save(weights)
                saved_at = clock.monotonic()
    if as_json:
        figures = {"samples": progress.samples, "error": progress.error, "game_length": progress.game_length}
        output.print_json({"weights": str(out), **figures})
    else:
        print(f"wrote {out}: {progress.samples:,} positions, error {progress.error:.2f} moves")


def _first_weights(variants: list[Rules], out: Path, start: Path | None, width: int | None, seed: int) -> bytes:
    if out.exists() and not (start is not None and start.exists() and start.samefile(out)):
        raise FileError(f"{out} exists: give another name, or go on from it with --start")
    if start is None:
        units = DEFAULT_WIDTH if width is None else _checks.integer("width", width, 1, 10**6)
        weights = _core.beginner_weights(variants[0]._core, units, seed)
    elif width is not None:
        raise ArgumentError("give --start or --width, not both: weights keep their width")
    else:
        weights = read_weights(start)
    for rules in variants:
        _core.self_play(rules._core, weights, 0, seed)  # refuses weights for another board
    return weights


def register(app: typer.Typer) -> None:
    app.command()(train)
