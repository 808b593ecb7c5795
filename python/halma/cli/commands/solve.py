"""`halma solve`: solves a small variant, and shows what its table says."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import halma
from halma import seat_letter
from halma.cli import checks, options, output
from halma.cli.parser import Argument, Option
from halma.files import printable

if TYPE_CHECKING:
    from halma.tables import Progress

_STAGES = {
    "waiting": "waiting for another process that is solving this",
    "resuming": "reading the checkpoint",
    "counting": "counting moves",
    "solving": "solving, {plies} plies from the end",
    "saving": "saving a checkpoint",
    "writing": "writing the table",
}


def solve(
    variant: Annotated[str | None, Argument("--variant", help="Such as winther-4x4-6.")] = None,
    fen: options.Fen = None,
    path: Annotated[
        Path | None,
        Option("--table", help="The table's file.", metavar="FILE", show_default="in the cache folder"),
    ] = None,
    threads: options.AllThreads = None,
    checkpoint_every: options.CheckpointEvery = 300.0,
    estimate: Annotated[bool, Option(help="Only say what solving would take.")] = False,
    verify: Annotated[int | None, Option(help="Check the whole file, and N random positions.")] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Solve a small two-player variant, or open its table, and show the verdict on each move."""
    game = halma.Game(_chosen_rules(variant, path), fen)
    if estimate:
        _show_cost(game.rules, as_json)
        return
    # Checked now, because solving may take an hour.
    samples = None if verify is None else checks.in_range("--verify", verify, 0, 10**15)
    seed = checks.in_range("seed", seed or 0, -(2**63), 2**64 - 1)

    with output.Progress("starting", total=1) as bar:

        def show(progress: "Progress") -> None:
            bar.update(completed=progress.fraction, description=_STAGES[progress.stage].format(**vars(progress)))

        try:
            table = halma.solve(game.rules, path, threads=threads, checkpoint_every=checkpoint_every, on_progress=show)
        except KeyboardInterrupt:
            bar.stop()
            print("halma: stopped; the same command goes on from the last checkpoint, if any", file=sys.stderr)
            raise
        if samples is not None:
            bar.update(completed=0, description="verifying")
            table.verify(samples, seed)
    if as_json:
        output.print_json(_report(table, game) | {"verified": samples})
    else:
        _show(table, game, samples)


def _chosen_rules(variant: str | None, path: Path | None) -> halma.Rules:
    if variant is not None:
        return halma.Rules(variant)
    if path is None:
        raise halma.ArgumentError("name the variant to solve, as in: halma solve winther-4x4-6")
    return halma.Table(path).rules


def _show_cost(rules: halma.Rules, as_json: bool) -> None:
    figures = asdict(halma.solve_cost(rules))
    summary = figures.pop("summary")
    if as_json:
        output.print_json({"variant": str(rules)} | figures)
    else:
        print(f"{rules}: {summary}")


def _endless(table: "halma.Table", game: halma.Game) -> halma.Game:
    """The same position without a move limit, which verdicts ignore."""
    return halma.Game(f"{table.rules},max_moves={10**9}", game.fen())


def _best_line(table: "halma.Table", game: halma.Game) -> list[str]:
    """Empty for a draw, which has no end."""
    line = _endless(table, game)
    while table.probe(line).plies and line.outcome() is None:
        line.push(next(iter(table.verdicts(line))))
    return list(map(str, line.moves))


def _report(table: "halma.Table", game: halma.Game) -> dict[str, Any]:
    verdicts = table.verdicts(_endless(table, game))
    return {
        "variant": str(game.rules),
        "table": str(table.path),
        "counts": asdict(table.counts),
        "longest": table.longest,
        "fen": game.fen(),
        "verdict": asdict(table.probe(game)),
        "moves": {str(move): asdict(verdict) for move, verdict in verdicts.items()},
        "line": _best_line(table, game),
    }


def _show(table: "halma.Table", game: halma.Game, samples: int | None) -> None:
    counts = table.counts
    print(f"{game.rules}: {sum(asdict(counts).values()):,} positions with A to move")
    print(f"  {counts.wins:,} wins, {counts.losses:,} losses, {counts.draws:,} draws,", end=" ")
    print(f"{counts.already_won:,} already won; the longest takes {table.longest} plies")
    print(f"  table: {printable(str(table.path))}")
    if samples is not None:
        print(f"  verified: every checksum, and {samples:,} random positions against their successors")
    print(f"\n{game.fen()}: {table.probe(game)} for {seat_letter(game.turn)}")
    for move, verdict in table.verdicts(_endless(table, game)).items():
        print(f"  {move!s:8}{verdict}")
    if line := _best_line(table, game):
        print("\nA best line:", *line)
