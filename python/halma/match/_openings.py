"""How the games begin: with random moves, or from a list. A resumed match depends on this never changing."""

import hashlib
import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from halma import records
from halma._support import _checks
from halma.errors import ArgumentError, FileError, HalmaError, StateError
from halma.game import Game
from halma.move import Move
from halma.rules import Rules

Book = str | os.PathLike[str] | Iterable[Game]

_DEFAULT_MOVES = 2
_TRIES_FOR_A_NEW_OPENING = 20
_MOST_OPENINGS = 10**6
_SEPARATION_HINT = "in a file of openings, each list of moves ends with *"


@dataclass(frozen=True)
class Opening:
    moves: tuple[str, ...]
    fen: str | None = None  # None for the match's own start


class Openings:
    """The opening of each round, without end."""

    def __init__(self, variant: str | Rules, fen: str | None, moves_each: int, seed: int, book: Book | None) -> None:
        self.start = Game(variant, fen)
        if outcome := self.start.outcome():
            raise StateError(f"a match cannot start from a finished game: {outcome}")
        self._moves_each = _checks.integer("opening_moves", moves_each, 0, 100)
        self.seed = _checks.seed(seed)
        if book is not None and (fen is not None or self._moves_each not in (0, _DEFAULT_MOVES)):
            raise ArgumentError("openings take the place of the FEN and the random moves, so give only one of them")
        self.listed = [] if book is None else _read(book, self.start.rules)

    def __iter__(self) -> Iterator[Opening]:
        if self.listed:
            return itertools.cycle(self.listed)
        return map(Opening, _random_openings(self.start, self._moves_each, self.seed))

    def settings(self) -> dict[str, object]:
        text = "\n".join(f"{opening.fen} {' '.join(opening.moves)}" for opening in self.listed)
        return {
            "variant": self.start.rules.canonical_text,
            "fen": self.start.fen(),
            "seed": self.seed,
            "openings": f"{len(self.listed)} ({hashlib.sha256(text.encode()).hexdigest()[:16]})" if text else None,
            "opening_moves": 0 if self.listed else self._moves_each,
        }


def _read(book: Book, rules: Rules) -> list[Opening]:
    if isinstance(book, str | os.PathLike):
        games: Iterable[object] = _games_in_file(book, rules)
    else:
        games = _checks.items("openings", book, "a file or a list of games", _MOST_OPENINGS)
    openings = []
    for number, given in enumerate(games, 1):
        game = _checks.instance("an opening", given, Game)
        if game.rules != rules:
            raise ArgumentError(f"opening {number} is a game of {game.rules}, not of {rules}")
        if outcome := game.outcome():
            raise ArgumentError(f"opening {number} is a finished game: {outcome}")
        openings.append(Opening(tuple(map(str, game.moves)), game.first_fen()))
    if not openings:
        raise ArgumentError("openings is empty: it holds no game or position")
    return openings


def _games_in_file(name: str | os.PathLike[str], rules: Rules) -> Iterator[Game]:
    path, count, record = _checks.path("openings", name), 0, None
    try:
        for record in records.read_records(path, rules):
            count += 1
            yield record.game
    except HalmaError as error:
        if "illegal move" in str(error):
            raise FileError(f"{error} ({_SEPARATION_HINT})") from None
        raise
    # Lines of moves with nothing between them read as one long game, which is hardly ever what was meant.
    if count == 1 and record and record.game.moves and path.is_file():
        content = path.read_bytes()
        if b"*" not in content and sum(b"-" in line for line in content.splitlines()) > 1:
            raise FileError(f"{path} could be one opening or one on each line; {_SEPARATION_HINT}")


def draw(*key: object) -> int:
    """32 random bits that depend on the key alone, in every release of Python."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, key)).encode()).digest()[:4], "big")


def _random_openings(start: Game, moves_each: int, seed: int) -> Iterator[tuple[str, ...]]:
    heights = [_heights(start.rules, seat) for seat in range(start.rules.players)]
    seen: set[int] = set()
    for index in itertools.count():
        for attempt in range(_TRIES_FOR_A_NEW_OPENING):
            game = start.copy()
            for ply in range(moves_each * start.rules.players):
                if not _advance(game, heights[game.turn], draw(seed, "opening", index, attempt, ply)):
                    break
            if game.key() not in seen:
                break
        else:
            seen.clear()  # a small board has run out of them, so they come round again
        seen.add(game.key())
        yield tuple(map(str, game.moves))


def _advance(game: Game, height: dict[str | None, int], chance: int) -> bool:
    """Plays a random move, forward if there is one, unless it would end the game."""

    def direction(move: Move) -> int:
        return max(-1, min(1, height[move.end] - height[move.start]))

    moves = game.legal_moves()
    best = max(map(direction, moves))
    candidates = [move for move in moves if direction(move) == best]
    game.push(candidates[chance % len(candidates)])
    if game.outcome() is None:
        return True
    game.pop()
    return False


def _heights(rules: Rules, seat: int) -> dict[str | None, int]:
    """How far each square lies along the line from the seat's home to its goal."""
    home, goal = ([rules.xy(square) for square in camp] for camp in (rules.home(seat), rules.goal(seat)))
    dx, dy = (sum(end[axis] - begin[axis] for begin, end in zip(home, goal, strict=True)) for axis in (0, 1))
    # The star's axes meet at 60 degrees, and a square board is crossed along its diagonal.
    wx, wy = (2 * dx + dy, dx + 2 * dy) if rules.star else (1 if dx > 0 else -1, 1 if dy > 0 else -1)
    return {None: 0} | {square: wx * rules.xy(square)[0] + wy * rules.xy(square)[1] for square in rules.squares}
