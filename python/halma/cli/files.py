"""The file argument that several commands share, with its options."""

import itertools
import os
import re
import reprlib
import sys
from collections.abc import Iterator
from typing import IO, Annotated, Any

import typer

from halma import ArgumentError, FileError, Game, Record, variants
from halma.cli import checks
from halma.cli.describe import count
from halma.cli.output import printable
from halma.records import Entry, scan

FILE_HELP = "A record, move list, FEN, CSCI 561 input or grid; - reads standard input."

File = Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP, show_default=False)]
Number = Annotated[int | None, typer.Option("--game", help="Which of the file's games, from 1.", show_default=False)]
Turn = Annotated[str | None, typer.Option("--turn", help="In a grid, who is to move: 1 or 2.", show_default=False)]
Corner = Annotated[
    str | None,
    typer.Option("--corner", help="In a grid, where player 1 started, such as top-left.", show_default=False),
]


def open_game(
    file: str | None,
    variant: str | None = None,
    fen: str | None = None,
    *,
    number: int | None = None,
    turn: str | None = None,
    corner: str | None = None,
) -> Entry:
    """The game that a command line names: a file's, or else the FEN's or the start. Assumptions go to stderr."""
    if file is None:
        for flag, value in (("--game", number), ("--turn", turn), ("--corner", corner)):
            if value is not None:
                raise ArgumentError(f"{flag} is for a file, and none is given")
        return Entry(Record(Game("halma" if variant is None else variant, fen)))
    if fen is not None:
        raise ArgumentError("give a file or --fen, not both")
    wanted = None if number is None else checks.in_range("--game", number, 1, 10**9)
    loaded = _pick(_entries(file, variant, turn, corner), wanted, _name(file))
    _state(loaded, file, set())
    return loaded


def open_games(
    file: str, variant: str | None = None, *, turn: str | None = None, corner: str | None = None
) -> Iterator[Entry]:
    """Every game of a file, of which there is at least one. Each assumption is stated once."""
    stated: set[str] = set()
    for loaded in _entries(file, variant, turn, corner):
        _state(loaded, file, stated)
        yield loaded


def _entries(file: str, variant: str | None, turn: str | None, corner: str | None) -> Iterator[Entry]:
    entries = scan(_source(file), variant, turn=turn, corner=corner, as_flags=True)
    if (first := next(entries, None)) is None:
        raise FileError(f"{_name(file)} is empty: it holds no game or position")
    return itertools.chain([first], entries)


def _pick(entries: Iterator[Entry], number: int | None, name: str) -> Entry:
    """The game of that number. Without one, the first, once the whole file has proved sound."""
    first = last = next(entries)
    while last.index + 1 != number and (entry := next(entries, None)):
        last = entry
    if number is None:
        if last is not first:
            first.assumptions.append(f"the first of its {last.index + 1:,} games is meant; --game picks another")
        return first
    if last.index + 1 != number:
        raise FileError(f"{name} holds {count(last.index + 1, 'game')}, so it has no game {number:,}")
    return last


def cut_at(record: Record, ply: str | None) -> Record:
    """The record as it stood after the plies that --ply names."""
    if ply is None:
        return record
    played = len(record.game.moves)
    wanted = str(played) if ply.strip().lower() == "last" else ply.strip()
    if not re.fullmatch("-?[0-9]{1,9}", wanted) or abs(int(wanted)) > played:
        raise ArgumentError(f"--ply has to be from {-played} to {played}, or last, not {reprlib.repr(ply)}")
    kept = int(wanted) if int(wanted) >= 0 else played + int(wanted)
    game = record.game.copy()
    for _ in range(played - kept):
        game.pop()
    return Record(game, record.tags, {at: text for at, text in record.comments.items() if at <= kept})


def _source(file: str) -> str | IO[Any]:
    if file != "-":
        if not os.path.lexists(file) and (flag := _flag_meant(file)):
            raise FileError(f"there is no file {reprlib.repr(file)}; did you mean {flag}?")
        return file
    if sys.stdin is None:
        raise FileError("standard input is closed")
    return getattr(sys.stdin, "buffer", sys.stdin)


def names_variant(word: str) -> bool:
    return word.partition(",")[0].strip().lower() in variants()


def _flag_meant(word: str) -> str | None:
    """The option that is missing before a variant or a FEN that stands in the place of a file."""
    if names_variant(word):
        return f"--variant {word}"
    return "--fen before it" if re.fullmatch(r"(?:[0-9A-F]+/){3,}[0-9A-F]+ .*", word, re.IGNORECASE) else None


def _name(file: str) -> str:
    return "standard input" if file == "-" else printable(file)


def _state(loaded: Entry, file: str, stated: set[str]) -> None:
    variant = [f"the variant is {loaded.record.game.rules}; --variant changes that"] if loaded.variant_assumed else []
    for assumption in (*variant, *loaded.assumptions):
        if assumption not in stated:
            stated.add(assumption)
            print(f"halma: {_name(file)}: assuming that {assumption}", file=sys.stderr)
