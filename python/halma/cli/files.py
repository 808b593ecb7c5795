"""The file argument that several commands share, with its options."""

import os
import re
import reprlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Annotated, Any

from halma import ArgumentError, FileError, Game, Record, variants
from halma.cli import checks
from halma.cli.describe import count
from halma.cli.parser import Argument, Option
from halma.files import printable
from halma.records import Entry, scan

FILE_HELP = "A record, move list, FEN, diagram or CSCI 561 input; - reads standard input."


def _option(text: str) -> Any:
    return Option(help=text, group="What FILE leaves open")


File = Annotated[str | None, Argument(metavar="FILE", help=FILE_HELP)]


@dataclass(frozen=True)
class Reading:
    """The flags that say what a file leaves open. All but `game` are keywords of `scan`."""

    game: Annotated[int | None, _option("Which of the file's games, from 1.")] = None
    turn: Annotated[str | None, _option("In a diagram, who is to move: 1 to 6, or A to F.")] = None
    corner: Annotated[str | None, _option("In a diagram, where player 1 started, such as top-left or top.")] = None
    move_number: Annotated[int | None, _option("In a diagram, the number of the move to come.")] = None
    numbering: Annotated[str | None, _option("For moves as numbers, those of some squares: a1=0,b1=1.")] = None
    encoding: Annotated[str | None, _option("The file's encoding, such as cp1251.")] = None


def open_game(file: str | None, variant: str | None, fen: str | None, reading: Reading) -> Entry:
    """The game that a command line names: a file's, or else the FEN's or the start. Assumptions go to stderr."""
    if file is None:
        for name, value in vars(reading).items():
            if value is not None:
                raise ArgumentError(f"--{name.replace('_', '-')} is for a file, and none is given")
        return Entry(Record(Game("halma" if variant is None else variant, fen)))
    if fen is not None:
        raise ArgumentError("give a file or --fen, not both")
    loaded = next(entries := _entries(file, variant, reading))
    if others := sum(1 for _ in entries):
        loaded.assumptions.append(f"the first of its {others + 1:,} games is meant; --game picks another")
    _state(loaded, file, set())
    return loaded


def open_games(file: str, variant: str | None, reading: Reading) -> Iterator[Entry]:
    """The game that --game picks, or else all, of which there is at least one. Each assumption is stated once."""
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
    hints, total = dict(vars(reading)), 0
    if (wanted := hints.pop("game")) is not None:
        checks.in_range("--game", wanted, 1, 10**9)
    for total, loaded in enumerate(scan(_source(file), variant, **hints, as_flags=True), 1):
        if wanted in (None, total):
            yield loaded
        if wanted == total:
            return
    if not total:
        raise FileError(f"{_name(file)} is empty: it holds no game or position")
    if wanted:
        raise FileError(f"{_name(file)} holds {count(total, 'game')}, so it has no game {wanted:,}")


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
