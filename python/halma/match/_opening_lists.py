"""Openings that the user gives, as games, in a file or in a book."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from halma import _core, records
from halma._support import _checks
from halma.book import Book, as_book
from halma.errors import ArgumentError, FileError, HalmaError
from halma.game import Game
from halma.match._results import replayed
from halma.rules import Rules

OpeningList = str | os.PathLike[str] | Iterable[Game] | Book

_MOST_OPENINGS = 10**6
_SEPARATION_HINT = "in a file of openings, each list of moves ends with *"


def book_in(source: OpeningList | None) -> Book | None:
    """A file comes before a shipped book of its name."""
    if not isinstance(source, str | os.PathLike):
        return source if isinstance(source, Book) else None
    path = _checks.path("openings", source)
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return Book(path) if file.read(len(_core.BOOK_MAGIC)) == _core.BOOK_MAGIC else None
    return as_book(source) if source in Book.SHIPPED else None


def book_lines(book: Book, start: Game, plies: int) -> list[tuple[Game, float]]:
    """One line to each position that scored moves reach in so many plies, with the last mover's expectation."""
    lines = [(start, 0.5)]
    for _ in range(plies):
        reached: dict[int, tuple[Game, float]] = {}
        for game, _ in lines:
            for one in book.moves(game):
                following = game.copy()
                following.push(one.move)
                if one.score and not following.outcome():
                    reached.setdefault(following.key(canonical=True), (following, one.score.expectation))
        lines = list(reached.values())
    return lines


def read_openings(source: OpeningList, named: Rules, rules: Rules) -> list[Game]:
    if isinstance(source, str | os.PathLike):
        games: Iterable[object] = _games_in_file(source, named, rules)
    else:
        games = _checks.items("openings", source, "a file, a book or a list of games", _MOST_OPENINGS)
    openings = []
    for number, given in enumerate(games, 1):
        game = _checks.instance("an opening", given, Game)
        if game.rules not in (named, rules):
            raise ArgumentError(f"opening {number} is a game of {game.rules}, not of {named}")
        game = replayed(Game(rules, game.first_fen()), game.moves)
        if outcome := game.outcome():
            raise ArgumentError(f"opening {number} is a finished game: {outcome}")
        openings.append(game)
    if not openings:
        raise ArgumentError("openings is empty: it holds no game or position")
    return openings


def _games_in_file(name: str | os.PathLike[str], named: Rules, rules: Rules) -> list[Game]:
    path = _checks.path("openings", name)
    try:
        games = _games_under(path, named, rules)
    except HalmaError as error:
        if "illegal move" in str(error):
            raise FileError(f"{error} ({_SEPARATION_HINT})") from None
        raise
    # Lines of moves with nothing between them read as one long game, which is hardly ever what was meant.
    if len(games) == 1 and games[0].moves and path.is_file():
        content = path.read_bytes()
        if b"*" not in content and sum(b"-" in line for line in content.splitlines()) > 1:
            raise FileError(f"{path} could be one opening or one on each line; {_SEPARATION_HINT}")
    return games


def _games_under(path: Path, named: Rules, rules: Rules) -> list[Game]:
    """A file may name either, since the games that a match has saved have its win=filled."""
    with contextlib.suppress(HalmaError, OSError):
        if rules != named and path.is_file():  # a pipe can be read only once
            return [record.game for record in records.read_records(path, rules)]
    return [record.game for record in records.read_records(path, named)]
