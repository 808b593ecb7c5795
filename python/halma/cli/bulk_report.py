"""What `analyse --all`, `selfplay` and `puzzles` share: where the work runs, and where its rows go."""

import contextlib
import json
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import halma
from halma import ArgumentError, FileError
from halma.cli import describe, files, options, output, paths
from halma.cli.parser import Option
from halma.files import printable

if TYPE_CHECKING:
    from halma.bulk import Rows

GROUP = "In bulk"
# A column's name, and the format of its cells.
SCORES = {"game": ">6", "ply": ">4", "seat": "<4", "move": "<8", "lead": ">7", "depth": ">5", "played": "<8", "fen": ""}
PUZZLES = {"game": ">6", "move": "<8", "gap": ">5", "difficulty": ">10", "theme": "<9", "fen": ""}

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Spread:
    out: Annotated[
        str | None, Option(metavar="FILE", help="Save the rows as .parquet, .csv or .jsonl, resumably.", group=GROUP)
    ] = None
    workers: Annotated[int | None, Option(help="Processes.", show_default="one a core", group=GROUP)] = None
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.", group=GROUP)] = None


def input_keywords(names: Sequence[str], variant: str | None, reading: files.Reading) -> dict[str, Any]:
    hints = dict(vars(reading), as_flags=True)
    if hints.pop("game") is not None:
        raise ArgumentError("--game picks one game, and this takes them all")
    sources = [sys.stdin if name == "-" else Path(name) for name in names]
    return {"source": sources, "variant": variant, "reading": hints}


def engine_keywords(flags: options.Thinking) -> dict[str, Any]:
    """A cached table is left alone, since the rows must not depend on the machine that works on them."""
    table = None if flags.table is None or flags.no_table else halma.Table(flags.table)
    proof = None if flags.proof is None else halma.Proof(flags.proof)
    engine = halma.Engine(flags.threads, flags.hash_mb, table=table, evaluation=flags.evaluation, proof=proof)
    return {"engine": engine, "time": flags.time, "depth": flags.depth, "nodes": flags.nodes}


def run(make: Callable[..., "Rows"], spread: Spread, as_json: bool, shown: Mapping[str, str] | None) -> None:
    """Saves the rows or prints them. If no columns are `shown`, they are a review's, and the players are summed up."""
    if spread.out is not None:
        paths.writable_path(spread.out)
    with output.Progress("0 rows", total=None) as bar, _stating_assumptions():

        def on_progress(rows: int, share: float | None) -> None:
            bar.update(description=f"{rows:,} rows", **({} if share is None else {"completed": share, "total": 1}))

        rows = make(workers=spread.workers, scheduler=spread.scheduler, on_progress=on_progress)
        with contextlib.closing(rows):
            if spread.out is not None:
                _save(rows, spread.out)
            elif shown is not None:
                _print_rows(rows, as_json, shown)
            if shown is None:
                saved = rows if spread.out is None else halma.bulk.read_rows(spread.out)
                players = halma.bulk.summarise_players(saved)
    if shown is None and players:
        _print_players(players, as_json)
    _conclude(rows, spread.out)


@contextlib.contextmanager
def _stating_assumptions() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", halma.records.AssumptionWarning)
        warnings.showwarning = lambda message, *_, **__: print(f"halma: {message}", file=sys.stderr)
        yield


def _save(rows: "Rows", out: str) -> None:
    try:
        rows.save(out)
    except KeyboardInterrupt:
        print(
            f"halma: interrupted after {describe.count(rows.count, 'row')}; the same command goes on", file=sys.stderr
        )
        raise


def _place(row: Row) -> str:
    return printable(f"{row['source'] or 'the input'}, game {row['game']:,}: {row['error']}")


def _print_rows(rows: Iterable[Row], as_json: bool, shown: Mapping[str, str]) -> None:
    source: object = rows  # unlike any row's
    for row in rows:
        if as_json:
            print(json.dumps(row))
        elif row["error"]:
            print(_place(row))
        else:
            if row["source"] != source:
                source = row["source"]
                print(f"# {source}", "  ".join(f"{name:{form}}" for name, form in shown.items()), sep="\n")
            print("  ".join(f"{_cell(row[name]):{form}}" for name, form in shown.items()))


def _cell(value: object, places: int = 2) -> str:
    return "" if value is None else f"{value:.{places}f}" if isinstance(value, float) else printable(str(value))


def _print_players(players: Sequence[Row], as_json: bool) -> None:
    if as_json:
        print(*map(json.dumps, players), sep="\n")
        return
    cells = [[_cell(value, 3 if name == "error_rate" else 0) for name, value in one.items()] for one in players]
    output.print_columns([[name.replace("_", " ") for name in players[0]], *cells], "<" + ">" * (len(cells[0]) - 1))


def _conclude(rows: "Rows", out: str | None) -> None:
    if out is not None:
        print(f"halma: wrote {describe.count(rows.count, 'row')} to {printable(out)}", file=sys.stderr)
    if rows.first_error is None:
        return
    if rows.errors == rows.count:
        raise FileError(f"nothing could be analysed; {_place(rows.first_error)}")
    print(
        f"halma: {describe.count(rows.errors, 'row')} with an error, first {_place(rows.first_error)}", file=sys.stderr
    )
