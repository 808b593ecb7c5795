"""Opening books: searched scores and the results of games, by position."""

from __future__ import annotations

import functools
import json
import numbers
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from halma import _core
from halma._support import _checks, _stored
from halma._support._atomic import replacing
from halma.analysis import Score
from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move, from_code
from halma.rules import Rules


@dataclass(frozen=True)
class BookMove(_stored.Versioned):
    """What a book knows of a move, for the player who makes it.

    `score` is backed up by minimax, and its `plies_to_end` is an upper bound. It is None for a move that is known only
    from games. `games` includes those without a result. `name` is that of the opening which the move begins. In a
    symmetric position a move and its mirror image share their figures, and the second of them has `is_mirror_image`.
    """

    move: Move
    score: Score | None
    games: int
    wins: int
    draws: int
    losses: int
    name: str | None
    is_mirror_image: bool


class Book:
    """An opening book: one of `Book.SHIPPED` by its name, or a file. It is read once, and pickles as that name or path.

    Transpositions and mirror images meet in it. It ignores the move number.

    >>> book = Book("chinese-checkers")
    >>> sorted(str(one.move) for one in book.moves(Game("chinese-checkers")) if one.name == "sidewinder")
    ['a4-e5', 'd4-i5']
    """

    __slots__ = ("_about", "_core", "_source")
    SHIPPED: Final = tuple(_core.shipped_books())

    def __init__(self, source: str | os.PathLike[str]) -> None:
        is_shipped = isinstance(source, str) and source in self.SHIPPED
        self._source = os.fspath(source if is_shipped else _checks.absolute_path(source))
        self._core = _core.Book.open(os.fsencode(self._source))
        self._about: dict[str, Any] = json.loads(self._core.describe())

    @classmethod
    def shipped(cls, variant: str | Rules) -> Book | None:
        """Returns the shipped book that fits the variant, or None.

        >>> Book.shipped("halma,win=filled"), Book.shipped("halma-4p")
        (Book('halma'), None)
        """
        name = _core.Book.shipped_name(Rules(variant)._core)
        return None if name is None else _shipped(name)

    @property
    def path(self) -> Path | None:
        """None for a shipped book."""
        return None if self._source in self.SHIPPED else Path(self._source)

    @property
    def rules(self) -> Rules:
        return Rules(self._about["variant"])

    @property
    def positions(self) -> int:
        return int(self._about["positions"])

    @property
    def searches(self) -> int:
        """How many searches it has had."""
        return int(self._about["searches"])

    @property
    def nodes(self) -> int:
        """The nodes of all its searches."""
        return int(self._about["nodes"])

    @property
    def games(self) -> int:
        """How many games have been added."""
        return int(self._about["games"])

    def fits(self, variant: str | Rules) -> bool:
        """A book serves any `win` and `first`, and any `max_moves` unless the rules have `count_at_limit`."""
        return self._core.fits(Rules(variant)._core)

    def moves(self, game: Game) -> list[BookMove]:
        """The book's moves here: the best first, and then those without a score. It is empty outside the book."""
        return [
            BookMove(
                game.parse_move(row["move"]),
                row["score"]
                and Score(
                    float(row["score"]["lead"]), row["score"]["plies_to_end"], float(row["score"]["expectation"])
                ),
                *(row[field] for field in ("games", "wins", "draws", "losses", "name", "is_mirror_image")),
            )
            for row in self.describe_moves(game)
        ]

    def describe_moves(self, game: Game) -> list[dict[str, Any]]:
        """Returns `moves` as plain data for JSON, with each move's `path`. C and JavaScript give the same."""
        rows: list[dict[str, Any]] = json.loads(self._core.describe_moves(_checks.instance("game", game, Game)))
        return rows

    def main_line(self, game: Game | None = None) -> tuple[Move, ...]:
        """The best moves in turn, from the game's position or else from the start, as far as the book has searched."""
        start = Game(self.rules) if game is None else _checks.instance("game", game, Game)
        return tuple(map(from_code, self._core.main_line(start)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a copy, such as one of a shipped book to grow further."""
        with replacing(_checks.absolute_path(path)) as stream:
            stream.write(self._core.bytes())

    def __repr__(self) -> str:
        return f"Book({self._source!r})"

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(source=self._source)

    def __setstate__(self, state: object) -> None:
        Book.__init__(self, *_stored.unpack(state, "source"))


_shipped = functools.cache(Book)


def as_book(given: Book | str | os.PathLike[str]) -> Book:
    """For the arguments that take a book, its name or its path."""
    if isinstance(given, Book):
        return given
    if not isinstance(given, str | os.PathLike):
        raise _checks.WrongTypeError.of("book", "a Book, the name of a shipped one or a path", given)
    return _shipped(given) if given in Book.SHIPPED else Book(given)


def checked_variety(variety: object) -> int:
    """In the core's hundredths of a move."""
    if isinstance(variety, bool) or not isinstance(variety, numbers.Real):
        raise _checks.WrongTypeError.of("variety", "a number of moves", variety)
    if variety < 0 or not variety <= _core.MAX_VARIETY // 100:
        raise ArgumentError(
            f"variety has to be from 0 to {_core.MAX_VARIETY // 100} moves, not {_checks.shown(variety)}"
        )
    return round(100 * float(variety))
