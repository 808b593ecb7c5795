"""A position with its history, and the end of the game. Playing a move makes a new position."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from reference.moves import PASS, legal_moves
from reference.variant import Variant


@dataclass
class Position:
    variant: Variant
    pieces: dict
    turn: int
    number: int = 1
    arrived: tuple = ()  # best place first
    out: tuple = ()  # worst place first
    reason: str | None = None
    winners: tuple = ()
    previous: "Position | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def moves(self):
        return {} if self.reason else legal_moves(self.variant, self.pieces, self.turn)

    def squares_of(self, seat):
        return {square for square, owner in self.pieces.items() if owner == seat}

    def playing(self):
        return [seat for seat in range(self.variant.players) if seat not in self.arrived + self.out]

    def has_arrived(self, seat):
        own, goal = self.squares_of(seat), self.variant.goal(seat)
        if self.variant.win == "filled":
            return goal <= self.pieces.keys() and bool(own & goal)
        return own == goal

    def breaks_vacate(self, seat, moves_made):
        return 0 < self.variant.vacate <= moves_made and bool(self.squares_of(seat) & self.variant.home(seat))

    def occurrences(self):
        count, earlier = 0, self
        while earlier:
            count += earlier.turn == self.turn and earlier.pieces == self.pieces
            earlier = earlier.previous
        return count

    def places(self):
        seats = range(self.variant.players)
        if self.variant.teams or (self.variant.count_at_limit and self.reason == "move_limit"):
            return tuple(2 if self.winners and seat not in self.winners else 1 for seat in seats)
        if self.variant.equal_moves and len(self.arrived) == 2:
            return (1, 1)
        taken = {seat: 1 + index for index, seat in enumerate(self.arrived)}
        taken |= {seat: len(seats) - index for index, seat in enumerate(self.out)}
        return tuple(taken.get(seat, len(self.arrived) + 1) for seat in seats)

    def finish(self, reason, winners):
        self.reason, self.winners = reason, tuple(sorted(winners))

    def settle_arrivals(self, mover):
        variant = self.variant
        newcomers = [
            seat for seat in variant.clockwise_from(mover) if seat in self.playing() and self.has_arrived(seat)
        ]
        for seat in newcomers:
            self.arrived += (seat,)
            if variant.teams and not self.reason and variant.team(seat) <= set(self.arrived):
                self.finish("goal", variant.team(seat))
        if variant.equal_moves and variant.first in self.arrived:
            if len(self.arrived) == 2:
                self.finish("goal", ())
            elif mover != variant.first or self.out:
                self.finish("goal", self.arrived)
        elif newcomers and not variant.teams and (not variant.play_on or len(self.playing()) <= 1):
            self.finish("goal", self.arrived[:1])

    def settle_losses(self):
        if self.variant.teams:
            self.finish("vacate", self.variant.team((self.out[0] + 1) % 4))
        elif len(self.playing()) <= 1:
            self.finish("vacate", self.arrived[:1] or self.playing())

    def put_out(self, seat):
        self.out += (seat,)
        self.settle_losses()
        if not self.reason:
            self.pieces = {square: owner for square, owner in self.pieces.items() if owner != seat}

    def pass_turn(self):
        while True:
            self.turn = (self.turn + 1) % self.variant.players
            self.number += self.turn == self.variant.first
            if self.reason or self.turn in self.playing():
                return

    def settle_draws(self):
        if not self.reason and self.occurrences() >= 3:
            self.finish("repetition", self.winners_of_a_draw())
        if not self.reason and self.number > self.variant.max_moves:
            self.finish("move_limit", self.leaders() if self.variant.count_at_limit else self.winners_of_a_draw())

    def leaders(self):
        counts = [len(self.squares_of(seat) & self.variant.goal(seat)) for seat in (0, 1)]
        return [seat for seat in (0, 1) if counts[seat] > counts[1 - seat]]

    def winners_of_a_draw(self):
        return self.arrived[:1] if self.variant.play_on else ()

    def play(self, move, draws=True):
        assert move in self.moves
        after = replace(self, pieces=dict(self.pieces), previous=self)
        if move != PASS:
            after.pieces[move[1]] = after.pieces.pop(move[0])
        after.settle_arrivals(self.turn)
        if not after.reason and after.breaks_vacate(self.turn, self.number):
            after.put_out(self.turn)
        after.pass_turn()
        if draws:
            after.settle_draws()
        return after


def start(variant):
    pieces = {square: seat for seat in range(variant.players) for square in variant.home(seat)}
    return Position(variant, pieces, variant.first)


def perft(position, depth):
    if position.reason in ("repetition", "move_limit"):
        position = replace(position, reason=None, winners=())
    if depth <= 1:
        return len(position.moves) if depth else 1
    return sum(perft(position.play(move, draws=False), depth - 1) for move in position.moves)
