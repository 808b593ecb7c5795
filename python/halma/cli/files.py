"""The file argument that several commands share, with its options."""

import os
import re
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from halma import _checks
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.records._hints import Loaded
from halma.records._reading import Source, make_hints, name_of, read_all, read_one
from halma.records._record import Record
from halma.rules import variants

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
) -> Loaded:
    """The game that a command line names: a file's, or else the FEN's or the start. Assumptions go to stderr."""
    if file is None:
        for flag, value in (("--game", number), ("--turn", turn), ("--corner", corner)):
            if value is not None:
                raise ArgumentError(f"{flag} is for a file, and none is given")
        return Loaded(Record(Game("halma" if variant is None else variant, fen)))
    if fen is not None:
        raise ArgumentError("give a file or --fen, not both")
    index = None if number is None else _checks.integer("--game", number, 1, 10**9) - 1
    loaded = read_one(_source(file), make_hints(variant, turn, corner, on_command_line=True), index)
    _state(loaded, file, set())
    return loaded


def open_games(
    file: str, variant: str | None = None, *, turn: str | None = None, corner: str | None = None
) -> Iterator[Loaded]:
    """Every game of a file, of which there is at least one. Each assumption is stated once."""
    stated: set[str] = set()
    loaded = None
    for loaded in read_all(_source(file), make_hints(variant, turn, corner, on_command_line=True)):
        _state(loaded, file, stated)
        yield loaded
    if loaded is None:
        raise FileError(f"{_name(file)} is empty: it holds no game or position")


def cut_at(record: Record, ply: str | None) -> Record:
    """The record as it stood after the plies that --ply names."""
    if ply is None:
        return record
    played = len(record.game.moves)
    wanted = str(played) if ply.strip().lower() == "last" else ply.strip()
    if not re.fullmatch("-?[0-9]{1,9}", wanted) or abs(int(wanted)) > played:
        raise ArgumentError(f"--ply has to be from {-played} to {played}, or last, not {_checks.shown(ply)}")
    kept = int(wanted) if int(wanted) >= 0 else played + int(wanted)
    game = record.game.copy()
    for _ in range(played - kept):
        game.pop()
    return Record(game, record.tags, {at: text for at, text in record.comments.items() if at <= kept})


def _source(file: str) -> Source:
    if file != "-":
        if not os.path.lexists(file) and (flag := _flag_meant(file)):
            raise FileError(f"there is no file {_checks.shown(file)}; did you mean {flag}?")
        return file
    if sys.stdin is None:
        raise FileError("standard input is closed")
    return getattr(sys.stdin, "buffer", sys.stdin)


def _flag_meant(word: str) -> str | None:
    """The option that is missing before a variant or a FEN that stands in the place of a file."""
    if word.partition(",")[0].strip().lower() in variants():
        return f"--variant {word}"
    return "--fen before it" if re.fullmatch(r"(?:[0-9A-F]+/){3,}[0-9A-F]+ .*", word, re.IGNORECASE) else None


def _name(file: str) -> str:
    return "standard input" if file == "-" else name_of(file)


def _state(loaded: Loaded, file: str, stated: set[str]) -> None:
    variant = [f"the variant is {loaded.record.game.rules}; --variant changes that"] if loaded.variant_assumed else []
    for assumption in (*variant, *loaded.assumptions):
        if assumption not in stated:
            stated.add(assumption)
            print(f"halma: {_name(file)}: assuming that {assumption}", file=sys.stderr)
