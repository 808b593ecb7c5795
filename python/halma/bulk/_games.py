"""A game as the workers get it, and the columns that describe its positions."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from halma._support import _checks
from halma.bulk._tables import Values
from halma.errors import FileError, HalmaError
from halma.game import Game
from halma.records._hints import rules_named
from halma.records._record import Record, copied

PLACE = ("source", "game", "ply", "variant", "fen", "seat", "player")
COLUMNS = (*PLACE, "move", "lead", "expectation", "plies_to_end", "depth", "nodes", "pv", "played", "result", "error")
SEATS = "ABCDEF"


class Task(NamedTuple):
    """A game or a position, or the error in its place. `number` counts within its source, from 1."""

    source: str | None
    number: int
    variant: str | None = None
    fen: str | None = None
    moves: str = ""
    players: tuple[str | None, ...] = ()
    winners: tuple[int, ...] | None = None
    error: str | None = None
    plies: tuple[int, int] | None = None  # the part of a long game that this task is for

    def game(self) -> Game:
        game = Game(rules_named(self.variant), self.fen)
        for move in self.moves.split():
            game.push(move)
        return game

    def positions(self) -> Iterator[tuple[int, Game, str | None]]:
        """The ply from 1, the game before it, and the move that was played. An unfinished game's end comes too."""
        game, moves = Game(rules_named(self.variant), self.fen), self.moves.split()
        first, end = self.plies or (0, len(moves) + 1)
        for at, move in enumerate(moves[:end]):
            if at >= first:
                yield at + 1, game, move
            game.push(move)
        if end > len(moves) and not (moves and game.outcome()):
            yield len(moves) + 1, game, None

    def points(self, seat: int) -> float | None:
        if self.winners is None:
            return None
        return float(seat in self.winners) if self.winners else 0.5

    def place(self, ply: int, game: Game) -> tuple[object, ...]:
        player = self.players[game.turn] if self.players else None
        return self.source, self.number, ply, self.variant, game.fen(), SEATS[game.turn], player


def rows_or_error(columns: tuple[str, ...], work: Callable[[Task], Iterable[Values]], task: Task) -> list[Values]:
    error = task.error
    try:
        if error is None:
            return list(work(task))
    except FileError:  # the engine's own files are no fault of this game
        raise
    except HalmaError as fault:
        error = str(fault)
    known = {"source": task.source, "game": task.number, "variant": task.variant, "error": error}
    return [list(map((known | {"fen": None if task.moves else task.fen}).get, columns))]


def task_of(source: str | None, number: int, subject: Game | Record) -> Task:
    if isinstance(subject, Game):
        subject = copied(subject)
    # Setting up `subject.game` as a view of the tree would take as long as reading a FEN.
    tree, tags = subject._tree, subject.tags
    game = tree.game(tree.main_node(tree.plies()))
    players = tuple(None if seat not in tags else _checks.text("a name", tags[seat]) for seat in SEATS) if tags else ()
    result, moves = game.outcome() or subject._declared, " ".join(map(str, game.moves))
    return Task(source, number, tree.variant(), game.first_fen(), moves, players, result.winners if result else None)
