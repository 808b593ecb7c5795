"""The file argument that several commands share, with its options."""

import itertools
import os
import re
import reprlib
import sys
from collections.abc import Iterator
from typing import IO, Annotated, Any, NamedTuple

import typer

from halma import ArgumentError, FileError, Game, Record, variants
from halma.cli import checks
from halma.cli.describe import count
from halma.files import printable
from halma.records import Entry, scan

FILE_HELP = "A record, move list, FEN, diagram or CSCI 561 input; - reads standard input."


def _option(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text, show_default=False, rich_help_panel="What FILE leaves open")


File = Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP, show_default=False)]
Number = Annotated[int | None, _option("--game", "Which of the file's games, from 1.")]
Turn = Annotated[str | None, _option("--turn", "In a diagram, who is to move: 1 to 6, or A to F.")]
Corner = Annotated[str | None, _option("--corner", "In a diagram, where player 1 started, such as top-left or top.")]
MoveNumber = Annotated[int | None, _option("--move-number", "In a diagram, the number of the move to come.")]
Numbering = Annotated[str | None, _option("--numbering", "For moves as numbers, those of some squares: a1=0,b1=1.")]
Encoding = Annotated[str | None, _option("--encoding", "The file's encoding, such as cp1251.")]


class Reading(NamedTuple):
    """The flags that say what a file leaves open, under the names that `scan` gives them."""

    turn: str | None = None
    corner: str | None = None
    move_number: int | None = None
    numbering: str | None = None
    encoding: str | None = None


def open_game(file: str | None, variant: str | None, fen: str | None, number: int | None, reading: Reading) -> Entry:
    """The game that a command line names: a file's, or else the FEN's or the start. Assumptions go to stderr."""
    if file is None:
        for name, value in {"game": number, **reading._asdict()}.items():
            if value is not None:
                raise ArgumentError(f"--{name.replace('_', '-')} is for a file, and none is given")
        return Entry(Record(Game("halma" if variant is None else variant, fen)))
    if fen is not None:
        raise ArgumentError("give a file or --fen, not both")
    wanted = None if number is None else checks.in_range("--game", number, 1, 10**9)
    loaded = _pick(_entries(file, variant, reading), wanted, _name(file))
    _state(loaded, file, set())
    return loaded


def open_games(file: str, variant: str | None, reading: Reading) -> Iterator[Entry]:
    """Every game of a file, of which there is at least one. Each assumption is stated once."""
    stated: set[str] = set()
    for loaded in _entries(file, variant, reading):
        _state(loaded, file, stated)
        yield loaded


def require_no_guess(loaded: Entry, file: str) -> Entry:
    """For a command that is to write over the file that it has read."""
    if loaded.encoding_assumed:
        raise FileError(f"the encoding of {file} is only a guess, so it is not written over; name it with --encoding")
    if loaded.kind == "numbers":
        raise FileError(f"{file} has its moves as numbers, so it is not written over; choose another name")
    return loaded


def _entries(file: str, variant: str | None, reading: Reading) -> Iterator[Entry]:
    entries = scan(_source(file), variant, **reading._asdict(), as_flags=True)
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
