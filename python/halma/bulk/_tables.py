"""Rows in Parquet, CSV and JSON Lines files. docs/bulk.md gives the columns."""

import contextlib
import csv
import io
import itertools
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from halma._support import _checks
from halma.errors import ArgumentError, FileError

Row = dict[str, Any]
Values = Sequence[Any]  # a row without the names of its columns
Writer = Callable[[BinaryIO, Sequence[str], Iterable[Values]], None]

_FORMAT = "1"
_ROWS_IN_A_GROUP = 16_384
_MOST_TITLE_LINES, _LONGEST_HEADER = 10, 10_000
_INTEGERS = ("game", "ply", "number", "plies_to_end", "best_plies_to_end", "depth", "nodes", "difficulty")
_FLOATS = ("lead", "expectation", "result", "best_lead", "best_expectation", "loss", "cost", "severity", "gap")
_TYPES = dict.fromkeys(_INTEGERS, int) | dict.fromkeys(_FLOATS, float)  # the other columns are text
_USERS_TEXT = ("source", "player", "error")
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*(?:['=+\-@#]|[\W\d]*\d[\W\d]*(?:e[+-]?\d+|[ap]m?)?$|(?:true|false)\s*$"
    r"|[\W\d]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:\W*\d[\W\d]*$|(?<=\d\W...)$))",
    re.IGNORECASE,
)
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])")  # for a spreadsheet that splits at semicolons


def writer_for(path: Path) -> Writer:
    return {".parquet": _write_parquet, ".csv": _write_csv, ".jsonl": _write_json_lines}[_suffix(path)]


def _suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in (".parquet", ".csv", ".jsonl"):
        raise ArgumentError(f"a file of rows ends in .parquet, .csv or .jsonl, unlike {_checks.shown(path.name)}")
    if suffix == ".parquet":
        _pyarrow()
    return suffix


def holds_rows(path: Path) -> bool:
    """A spreadsheet may also hold a diagram or a list of moves."""
    if (suffix := path.suffix.lower()) == ".csv":
        with path.open("rb") as stream, _as_text(stream) as text:
            return _csv_header(text) is not None
    return suffix in (".parquet", ".jsonl")


def read_rows(path: str | os.PathLike[str]) -> Iterator[Row]:
    """Yields the rows of a .parquet, .csv or .jsonl file, such as one that `Rows.save` has written."""
    for row in rows_or_errors(_checks.path("path", path)):
        if isinstance(row, FileError):
            raise row
        yield row


def rows_or_errors(file: Path) -> Iterator[Row | FileError]:
    """Goes on after a damaged line."""
    read = {".parquet": _read_parquet, ".csv": _read_csv, ".jsonl": _read_json_lines}[_suffix(file)]
    try:
        with file.open("rb") as stream:
            for number, row in enumerate(read(stream), 1):
                yield row if isinstance(row, dict) else FileError(f"row {number} of {file} is not a JSON object")
    except OSError as error:
        raise FileError(f"cannot read {file}: {error.strerror or error}") from error
    except (ValueError, csv.Error) as error:
        raise FileError(f"cannot read the rows of {file}: {error}") from error


def _pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise ArgumentError("Parquet needs pyarrow: pip install pyarrow, or use .csv or .jsonl") from error
    return pyarrow


def _write_parquet(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Values]) -> None:
    arrow, waiting = _pyarrow(), iter(rows)
    types = {int: arrow.int64(), float: arrow.float64(), str: arrow.string()}
    schema = arrow.schema([(name, types[_TYPES.get(name, str)]) for name in columns], {"halma_format": _FORMAT})
    with arrow.parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := list(zip(*itertools.islice(waiting, _ROWS_IN_A_GROUP), strict=True)):
            writer.write_batch(arrow.record_batch(group, schema=schema))


def _read_parquet(stream: BinaryIO) -> Iterator[Row]:
    for batch in _pyarrow().parquet.ParquetFile(stream).iter_batches(_ROWS_IN_A_GROUP):
        yield from batch.to_pylist()


def _write_csv(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Values]) -> None:
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")  # without the mark, Excel garbles all but ASCII
    writer, unsafe = csv.writer(text), [at for at, name in enumerate(columns) if name in _USERS_TEXT]
    writer.writerow(columns)
    for row in map(list, rows):
        for at in unsafe:
            if cell := row[at]:
                row[at] = "'" * bool(_NOT_TEXT.match(cell)) + _INNER_FORMULA.sub("'", cell)
        writer.writerow(row)
    text.detach()


def _as_text(stream: BinaryIO) -> io.TextIOWrapper:
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")


def _csv_header(text: io.TextIOWrapper) -> tuple[list[str], str] | None:
    """The names of the columns and the delimiter, from the first line that names a `fen`."""
    for line in (text.readline(_LONGEST_HEADER).lower() for _ in range(_MOST_TITLE_LINES)):
        for delimiter in ",;\t":
            if "fen" in (names := [name.strip(' "\r\n') for name in line.split(delimiter)]):
                return names, delimiter
    return None


def _read_csv(stream: BinaryIO) -> Iterator[Row]:
    def value(name: str, cell: str) -> object:
        with contextlib.suppress(KeyError, ValueError, OverflowError):
            return _TYPES[name](float(cell))  # pandas writes whole numbers as 1.0 in a column with gaps
        return cell.removeprefix("'") if name in _USERS_TEXT else cell

    with _as_text(stream) as text:
        if (header := _csv_header(text)) is None:
            raise ValueError("it has no column called fen")
        for cells in csv.reader(text, delimiter=header[1], skipinitialspace=True):
            if any(map(str.strip, cells)):
                pairs = zip(header[0], itertools.chain(cells, itertools.repeat("")), strict=False)
                yield {name: value(name, cell) if cell else None for name, cell in pairs}


def _write_json_lines(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Values]) -> None:
    for row in rows:
        stream.write(f"{json.dumps(dict(zip(columns, row, strict=True)))}\n".encode())


def _read_json_lines(stream: BinaryIO) -> Iterator[object]:
    return (parsed(line) for line in stream if line.strip())


def parsed(line: bytes) -> object:
    """None if it is not JSON."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
