"""`halma convert`: a game file in another format."""

import enum
import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

from halma import ArgumentError, FileError, Game, HalmaError, Rules, dumps, loads
from halma.cli import checks, files, options, paths
from halma.cli.parser import Argument, Option
from halma.files import has_content, write_text
from halma.records import Entry, csci561_input, extend

_DEFAULT_SECONDS = 100.0


class Format(str, enum.Enum):
    RECORD = "record"
    MOVES = "moves"
    OPENSPIEL = "openspiel"
    FEN = "fen"
    CSCI561 = "csci561"
    GRID = "grid"


def convert(
    reading: files.Reading,
    file: Annotated[str, Argument(metavar="FILE", help=files.FILE_HELP)],
    output: Annotated[str, Argument(help="The file to write; - is standard output.")] = "-",
    to: Annotated[
        Format | None,
        Option(
            help="The last three hold only the last position.",
            show_default="record, or fen for a .fen file",
        ),
    ] = None,
    variant: options.Variant = None,
    time: Annotated[float | None, Option(help="The seconds left, for --to csci561.")] = None,
    append: Annotated[bool, Option(help="Add the games to the end of OUTPUT.")] = False,
    force: Annotated[bool, Option(help="Replace OUTPUT if it exists.")] = False,
) -> None:
    """Write the games or positions of a file in another format."""
    to = to or (Format.FEN if output.lower().endswith(".fen") else Format.RECORD)
    target = None if output == "-" else output
    if time is not None and to is not Format.CSCI561:
        raise ArgumentError("--time is for --to csci561")
    if append and (force or not target or to is not Format.RECORD):
        raise ArgumentError("--append adds records to an OUTPUT file, and does not go with --force or another --to")
    if target is not None and has_content(target) and not (append or force):
        raise FileError(f"{target} exists; add to it with --append, or replace it with --force")
    games = files.open_games(file, variant, reading)
    if force and paths.same_file(file, target):
        games = (files.require_no_guess(loaded, file) for loaded in games)
    if target and append:
        extend(target, (loaded.record for loaded in games))
        return
    texts = list(_texts(games, to, time))  # nothing is written until the whole input has proved sound
    if target:
        write_text(target, texts)
    elif hasattr(sys.stdout, "buffer") and not sys.stdout.isatty():  # a file is UTF-8, whatever the locale
        sys.stdout.buffer.writelines(text.encode() for text in texts)
    else:
        sys.stdout.writelines(texts)


def _texts(games: Iterator[Entry], to: Format, time: float | None) -> Iterator[str]:
    if to is Format.FEN:
        yield from _fens(loaded.record.game for loaded in games)
    elif to is Format.RECORD or to is Format.MOVES or to is Format.OPENSPIEL:
        for count, loaded in enumerate(games):
            text = dumps(loaded.record, to.value)
            yield f"\n{text}" if count else text
    else:
        loaded = next(games)
        if next(games, None):
            raise ArgumentError(f"a {to.value} file holds one position; pick a game with --game")
        yield dumps(loaded.record, "grid") if to is Format.GRID else _csci561_text(loaded, time)


def _fens(games: Iterable[Game]) -> Iterator[str]:
    """One to a line, below a variant line wherever a reader would otherwise take it for another game."""
    named: Rules | None = None
    for game in games:
        if game.rules != (named or _assumed_rules(game.fen())):
            named = game.rules
            yield f"# variant {named}\n"
        yield f"{game.fen()}\n"


def _assumed_rules(fen: str) -> Rules | None:
    try:
        return loads(fen).rules
    except HalmaError:
        return None


def _csci561_text(loaded: Entry, time: float | None) -> str:
    seconds = loaded.seconds if time is None else checks.seconds("--time", time)
    return csci561_input(loaded.record.game, loaded.mode or "SINGLE", _DEFAULT_SECONDS if seconds is None else seconds)
