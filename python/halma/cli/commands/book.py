"""`halma book build`, `halma book add` and `halma book show`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import halma
from halma import ArgumentError, Book, FileError, Game, Record
from halma.cli import files, options, output
from halma.cli.describe import chain, count
from halma.cli.parser import Argument, Option

BookFile = Annotated[str, Argument(metavar="BOOK", help="The book's file. It is made if it does not exist.")]
Copy = Annotated[str | None, Option(metavar="BOOK", help="Begin a new file as a copy of this book, such as halma.")]


def build(
    book: BookFile,
    variant: Annotated[str | None, Option(help="The variant of a new book.")] = None,
    copy: Copy = None,
    searches: Annotated[int, Option(help="Stop once the book has had this many searches in all.")] = 1000,
    time: Annotated[float | None, Option(help="Stop after about this many seconds.")] = None,
    nodes: Annotated[int | None, Option(help="The size of a search.", show_default="as before, or 2000000")] = None,
    weight: Annotated[
        int | None,
        Option(help="The plies that a line loses for each move it gives up.", show_default="as before, or 50"),
    ] = None,
    below: Annotated[str | None, Option(metavar="MOVES", help="Grow only after these moves.")] = None,
    workers: Annotated[int | None, Option(help="Searches at a time.", show_default="one a core")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Search on this Dask cluster.")] = None,
) -> None:
    """Grow a book by search. Repeat the command to resume it."""
    origin = _origin(variant, copy)
    before = Book(Path(book)) if Path(book).exists() else origin
    line = (
        None if before is None else _played(Game(before.rules if isinstance(before, Book) else before), [below or ""])
    )
    with output.Progress("searching", total=searches) as bar:
        grown = halma.build_book(
            book,
            origin,
            searches=searches,
            time=time,
            nodes=nodes,
            weight=weight,
            below=line,
            workers=workers,
            scheduler=scheduler,
            on_progress=lambda done: bar.update(completed=done),
        )
    print(_summary(grown))
    if isinstance(before, Book) and before.searches >= searches:
        print(f"It has not grown: that takes --searches above {before.searches}.")


def add(
    reading: files.Reading,
    book: BookFile,
    games: Annotated[list[str], Argument(metavar="FILE", help="Games, or a match's folder; - reads standard input.")],
    variant: Annotated[str | None, Option(help="The variant of games that do not name theirs.")] = None,
    copy: Copy = None,
    plies: Annotated[int, Option(help="How many plies of each game to count.")] = 30,
) -> None:
    """Count games and their results in a book."""

    def records() -> Iterator[Record]:
        entries = (entry for file in _game_files(games) for entry in files.open_games(file, variant, reading))
        for number, entry in enumerate(entries, 1):
            bar.update(description=count(number, "game"))
            yield entry.record

    with output.Progress("reading", total=None) as bar:
        grown = halma.add_to_book(book, records(), _origin(None, copy), plies=plies)
    print(_summary(grown))


def show(
    book: Annotated[str, Argument(metavar="BOOK", help=f"A book's file, or one of {', '.join(Book.SHIPPED)}.")],
    moves: Annotated[list[str] | None, Argument(metavar="MOVE", help="The moves that lead to the position.")] = None,
    variant: Annotated[str | None, Option(help="Rules that the book fits.", show_default="the book's")] = None,
    fen: options.Fen = None,
    as_json: options.Json = False,
) -> None:
    """List a book's moves in a position, with its main line."""
    opened = Book(book)
    game = _played(Game(opened.rules if variant is None else variant, fen), moves or [])
    line = list(map(str, opened.main_line(game)))
    if as_json:
        sizes = {name: getattr(opened, name) for name in ("positions", "searches", "nodes", "games")}
        position = {"variant": str(game.rules), "fen": game.fen(), "turn": halma.seat_letter(game.turn)}
        output.print_json(position | {"moves": opened.describe_moves(game), "main_line": line, "book": sizes})
        return
    print(f"{_summary(opened)}\n\n{game}\n")
    if rows := _rows(opened, game):
        header = ("move", "lead", "expects", "games", "wins", "draws", "losses", "opening")
        used = [column for column in range(len(header)) if any(row[column] for row in rows)]
        output.print_columns(
            [[row[at] for at in used] for row in (header, *rows)], "".join("<>>>>>><"[at] for at in used)
        )
    else:
        print("The book has no move here.")
    if line:
        print(f"\nmain line, {count(len(line), 'ply', 'plies')}: {' '.join(line)}")


def _rows(book: Book, game: Game) -> list[list[str]]:
    """A move's mirror image shares its row."""
    rows: list[list[str]] = []
    for one in book.moves(game):
        if one.is_mirror_image:
            rows[-1][0] += f" or {chain(game, one.move)}"
            continue
        score = [str(one.score), f"{one.score.expectation:.0%}"] if one.score else ["", ""]
        tally = [f"{number:,}" if one.games else "" for number in (one.games, one.wins, one.draws, one.losses)]
        rows.append([chain(game, one.move), *score, *tally, one.name or ""])
    return rows


def _summary(book: Book) -> str:
    searches = f"{count(book.searches, 'search', 'searches')} with {count(book.nodes, 'node')}"
    return f"{book.rules}: {count(book.positions, 'position')}, {searches}, {count(book.games, 'game')}"


def _played(game: Game, words: list[str]) -> Game:
    for move in " ".join(words).replace(",", " ").split():
        game.push(move)
    return game


def _origin(variant: str | None, copy: str | None) -> str | Book | None:
    if variant is not None and copy is not None:
        raise ArgumentError("give --variant or --copy, not both")
    return variant if copy is None else Book(copy)


def _game_files(names: list[str]) -> Iterator[str]:
    for name in names:
        if not Path(name).is_dir():
            yield name
        elif records := sorted(Path(name).glob("*.halma")):
            yield from map(str, records)
        else:
            raise FileError(f"the folder {name} has no file whose name ends in .halma")
