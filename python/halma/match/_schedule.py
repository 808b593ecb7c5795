"""Who sits where in each game. A resumed match depends on this never changing."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from halma._support import _checks
from halma.errors import ArgumentError
from halma.match._openings import Opening, Openings, draw
from halma.match._results import PlayedGame
from halma.rules import Rules

Seating = tuple[int, ...]  # the player in each seat

_MAX_GAMES = 10**7


@dataclass(frozen=True)
class Pairing:
    number: int  # from 1
    seating: Seating
    opening: Opening
    seed: int


class Schedule:
    """Rounds, in each of which every encounter plays all its seatings from one opening, until each has had `games`.

    A game's number does not depend on `games`, so a finished run can be extended.
    """

    def __init__(
        self, openings: Openings, encounters: Sequence[Sequence[Seating]], games: int, **settings: object
    ) -> None:
        self.openings, self.settings = openings, settings
        self.one_round = [seating for encounter in encounters for seating in encounter]
        self._seatings = len(encounters[0])
        self._games = _checks.integer("games", games, 1, _MAX_GAMES)
        self.total = self._games * len(encounters)

    def includes(self, number: int) -> bool:
        rounds_before, place = divmod(number - 1, len(self.one_round))
        return rounds_before * self._seatings + place % self._seatings < self._games

    def round_of(self, game: PlayedGame) -> int:
        return (game.number - 1) // len(self.one_round)

    def pairings(self, played: Iterable[PlayedGame] = ()) -> Iterator[Pairing]:
        openings = self.openings.rounds({self.round_of(game): game.opening for game in played})
        games = ((opening, seating) for opening in openings for seating in self.one_round)
        pairings = (
            Pairing(number, seating, opening, draw(self.openings.seed, "game", number))
            for number, (opening, seating) in enumerate(games, 1)
            if self.includes(number)
        )
        return itertools.islice(pairings, self.total)


def seatings(rules: Rules, players: int) -> list[Seating]:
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


def encounter(rules: Rules, one: int, other: int) -> list[Seating]:
    """One round between two players that favours neither: with more than two sides, each also plays alone."""
    alone = seatings(rules, 2)
    orders = [(one, other), (other, one)] if len(alone) > 2 else [(one, other)]
    return [tuple(order[player] for player in seating) for order in orders for seating in alone]
