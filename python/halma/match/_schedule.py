"""Who sits where in each game, and from which opening. A resumed match depends on this never changing."""

import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from halma.errors import ArgumentError
from halma.game import Game
from halma.move import Move
from halma.rules import Rules

_TRIES_FOR_A_NEW_OPENING = 20


@dataclass(frozen=True)
class Pairing:
    number: int  # from 1
    seating: tuple[int, ...]  # the player in each seat
    opening: tuple[str, ...]
    seed: int


def seatings(rules: Rules, players: int) -> list[tuple[int, ...]]:
    """The games of one round, in which the first player takes each seat in turn."""
    seats = rules.players
    if seats == 1:
        raise ArgumentError(f"a match needs two seats or more, and {rules} has one")
    sides = len(rules._sides())
    if players in (seats, sides):
        first = list(range(players))
    elif players == 2:
        first = [0] + [1] * (sides - 1)
    else:
        *fewer, most = sorted({2, sides, seats})
        allowed = f"{', '.join(map(str, fewer))} or {most}" if fewer else str(most)
        raise ArgumentError(f"a match of {rules} takes {allowed} players, not {players}")
    return [tuple(first[(seat - shift) % len(first)] for seat in range(seats)) for shift in range(len(first))]


def pairings(start: Game, one_round: list[tuple[int, ...]], opening_moves: int, seed: int) -> Iterator[Pairing]:
    """Every game in order, without end. All games of a round share its opening."""
    numbers = itertools.count(1)
    for opening in _openings(start, opening_moves, seed):
        for seating in one_round:
            number = next(numbers)
            yield Pairing(number, seating, opening, _draw(seed, "game", number))


def _draw(*key: object) -> int:
    """32 random bits that depend on the key alone, in every release of Python."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, key)).encode()).digest()[:4], "big")


def _openings(start: Game, moves_each: int, seed: int) -> Iterator[tuple[str, ...]]:
    heights = [_heights(start.rules, seat) for seat in range(start.rules.players)]
    seen: set[int] = set()
    for index in itertools.count():
        for attempt in range(_TRIES_FOR_A_NEW_OPENING):
            game = start.copy()
            for ply in range(moves_each * start.rules.players):
                if not _advance(game, heights[game.turn], _draw(seed, "opening", index, attempt, ply)):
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
    wx, wy = (2 * dx + dy, dx + 2 * dy) if rules._core.star else (1 if dx > 0 else -1, 1 if dy > 0 else -1)
    return {None: 0} | {square: wx * rules.xy(square)[0] + wy * rules.xy(square)[1] for square in rules.squares}
