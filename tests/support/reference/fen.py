"""Position text."""

import re

from reference.position import Position
from reference.variant import SEATS, require


def write_fen(position):
    rows = [
        "".join(SEATS[position.pieces[square]] if square in position.pieces else "." for square in row)
        for row in reversed(position.variant.board.rows)
    ]
    board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    return f"{board} {SEATS[position.turn]} {position.number}"


def read_fen(variant, text):
    """Reads well-formed text only: what is checked here is the rules, not the spelling."""
    board, turn, number = text.split()
    rows = re.sub(r"\d+", lambda count: "." * int(count[0]), board).split("/")
    pieces = {
        square: SEATS.index(letter)
        for squares, letters in zip(variant.board.rows, reversed(rows), strict=True)
        for square, letter in zip(squares, letters, strict=True)
        if letter != "."
    }
    position = Position(variant, pieces, SEATS.index(turn), int(number))
    require(pieces, "an empty board")
    require(position.number >= 1, "move number 0")
    for seat in range(variant.players):
        count = len(position.squares_of(seat))
        require(count == variant.pieces or (count == 0 and variant.vacate), "the wrong number of pieces")
    judge(position)
    return position


def judge(position):
    variant = position.variant
    order = variant.clockwise_from(variant.first)
    previous = (position.turn - 1) % variant.players
    position.out = tuple(seat for seat in order if not position.squares_of(seat))
    position.settle_arrivals(previous)
    if position.out and not position.reason:
        position.settle_losses()
    for seat in variant.clockwise_from(previous):
        has_moved = order.index(seat) < order.index(position.turn)
        if not position.reason and position.breaks_vacate(seat, position.number - 1 + has_moved):
            position.put_out(seat)
    require(position.reason or position.turn in position.playing(), "the mover is out or has arrived")
    position.settle_draws()
