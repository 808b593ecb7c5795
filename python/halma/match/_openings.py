"""How the games begin: with random moves that leave the sides level, or from a book or a list."""

import functools
import hashlib
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from halma._support import _checks
from halma.book import Book
from halma.engine import Engine
from halma.errors import ArgumentError, StateError
from halma.game import Game
from halma.match._opening_lists import OpeningList, book_in, book_lines, read_openings
from halma.match._results import replayed
from halma.move import Move
from halma.rules import Rules

_DEFAULT_MOVES = 2
_TRIES_FOR_A_NEW_OPENING = 20
# Odds of 60 to 40 by a short search, so that a long one seldom finds more than 75 to 25.
_MOST_IMBALANCE = math.log(60 / 40)
_BALANCE_NODES = 10_000


@dataclass(frozen=True)
class Opening:
    moves: tuple[str, ...]
    fen: str | None = None  # None for the match's own start


class Openings:
    """The opening of each round, without end. With `for_match`, the variant's rules get win=filled where they can."""

    def __init__(
        self,
        variant: str | Rules,
        fen: str | None,
        moves_each: int,
        seed: int,
        source: OpeningList | None,
        for_match: bool = True,
    ) -> None:
        named = Rules(variant)
        rules = named.for_match() if for_match else named
        self.start, self.adds_filled = Game(rules, fen), rules != named
        if outcome := self.start.outcome():
            raise StateError(f"a match cannot start from a finished game: {outcome}")
        self._moves_each = _checks.integer("opening_moves", moves_each, 0, 100)
        self.seed = _checks.seed(seed)
        self._book = book_in(source)
        if self._book is not None:
            self._from_book, source = self._balanced_lines(self._book), None
        if source is not None and (fen is not None or self._moves_each not in (0, _DEFAULT_MOVES)):
            raise ArgumentError("openings take the place of the FEN and the random moves, so give only one of them")
        games = [] if source is None else read_openings(source, named, rules)
        self.listed = [Opening(tuple(map(str, game.moves)), game.first_fen()) for game in games]
        # A position of the user's may be meant to favour a side.
        self.are_balanced = not self.listed and self._moves_each > 0 and self.start.fen() == Game(rules).fen()

    def rounds(self, begun: Mapping[int, tuple[str, ...]]) -> Iterator[Opening]:
        """Rounds that have `begun` keep their moves, since another release's engine may find others balanced."""
        if self.listed:
            return itertools.cycle(self.listed)
        if self._book is not None:
            return (Opening(begun.get(index, line)) for index, line in enumerate(itertools.cycle(self._from_book)))
        return map(Opening, self._random(begun))

    def _balanced_lines(self, book: Book) -> list[tuple[str, ...]]:
        """In an order that the seed decides."""
        lines = book_lines(book, self.start, 2 * self._moves_each)
        level = [tuple(map(str, game.moves)) for game, share in lines if _log_odds(share) <= _MOST_IMBALANCE]
        if not level or not self._moves_each:
            raise ArgumentError(f"the book has no balanced opening with {self._moves_each} moves for each seat")
        return sorted(level, key=lambda line: draw(self.seed, "opening", *line))

    def _random(self, begun: Mapping[int, tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        rules = self.start.rules
        heights = [_heights(rules, seat) for seat in range(rules.players)]
        imbalance = functools.partial(_imbalance, Engine(hash_mb=1)) if self.are_balanced else lambda _: 0.0

        def drawn(index: int, attempt: int) -> Game:
            game = self.start.copy()
            for ply in range(self._moves_each * rules.players):
                if not _advance(game, heights[game.turn], draw(self.seed, "opening", index, attempt, ply)):
                    break
            return game

        seen: set[int] = set()
        for index in itertools.count():
            if index in begun:
                game = replayed(self.start, begun[index])
            else:
                game = _choose((drawn(index, attempt) for attempt in range(_TRIES_FOR_A_NEW_OPENING)), seen, imbalance)
            if game.key() in seen:
                seen.clear()  # a small board has run out of them, so they come round again
            seen.add(game.key())
            yield tuple(map(str, game.moves))

    def settings(self) -> dict[str, object]:
        text = "\n".join(f"{opening.fen} {' '.join(opening.moves)}" for opening in self.listed)
        origin = f"{len(self.listed)} ({hashlib.sha256(text.encode()).hexdigest()[:16]})" if text else None
        return {
            "variant": self.start.rules.canonical_text,
            "fen": self.start.fen(),
            "seed": self.seed,
            "openings": origin if self._book is None else "from a book",  # which may grow meanwhile
            "opening_moves": 0 if self.listed else self._moves_each,
            **({"balanced": True} if self.are_balanced else {}),
        }


def draw(*key: object) -> int:
    """32 random bits that depend on the key alone, in every release of Python."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, key)).encode()).digest()[:4], "big")


def _choose(candidates: Iterable[Game], seen: set[int], imbalance: Callable[[Game], float]) -> Game:
    """The first that is new and balanced, or else the nearest to that."""
    best, least = None, math.inf
    for game in candidates:
        fault = math.inf if game.key() in seen else imbalance(game)
        if fault <= least:
            best, least = game, fault
        if least <= _MOST_IMBALANCE:
            break
    assert best is not None
    return best


def _imbalance(engine: Engine, opening: Game) -> float:
    """The most uneven log odds of any side. Each is asked when its turn comes."""
    game, sides, worst = opening.copy(), len(opening.rules._sides()), 0.0
    engine.reset()
    for _ in range(sides):
        if game.outcome():
            break
        found = engine.search(game, nodes=_BALANCE_NODES)
        worst = max(worst, _log_odds(found.score.expectation, sides))
        game.push(found.move)
    return worst


def _log_odds(share: float, sides: int = 2) -> float:
    """How far they are from those of an even share."""
    share = min(max(share, 1e-6), 1 - 1e-6)
    return abs(math.log(share / (1 - share) * (sides - 1)))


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
