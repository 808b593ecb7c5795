"""A game: a position with its history."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from halma import _core
from halma._support import _checks, _stored
from halma.errors import MoveError, StateError
from halma.move import Move, from_code
from halma.outcome import Outcome, Reason, seat_letter
from halma.rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GameT = TypeVar("GameT", bound="Game")


class Game(_stored.Copyable):
    """A position of any variant, with the moves that led to it. It begins at the start of the variant, or at `fen`.

    Every move is checked, and a call that raises an error changes nothing. Games are equal if they have the same rules,
    first position and moves.

    >>> game = Game("winther-4x4-6")
    >>> game.push("b1-c2")
    >>> print(game)
     4 . B B B
     3 A . B B
     2 A A A B
     1 A . A .
       a b c d
    B to move (move 1)
    """

    __slots__ = ("__weakref__", "_core", "_rules")

    def __init__(self, variant: str | Rules = "halma", fen: str | None = None) -> None:
        rules = Rules(variant)
        self._core = _core.Game(rules._core, None if fen is None else _checks.text("fen", fen))
        self._rules = rules

    @classmethod
    def from_pieces(
        cls: type[GameT],
        variant: str | Rules,
        pieces: Iterable[Iterable[str]],
        turn: int | None = None,
        move_number: int = 1,
    ) -> GameT:
        """Creates a game from a list of squares for each seat. `turn` defaults to the seat that moves first.

        >>> Game.from_pieces("halma,size=7,pieces=2", [["a6", "d6"], ["a1", "b6"]], turn=0, move_number=20).fen()
        '7/AB1A3/7/7/7/7/B6 A 20'
        """
        rules = Rules(variant)
        most = len(rules.squares)
        armies = [
            [_checks.text("a square", square) for square in _checks.items("an army", army, "a list of squares", most)]
            for army in _checks.items("pieces", pieces, "a list of squares for each seat", most)
        ]
        seat = rules._core.first if turn is None else _checks.integer("turn", turn, 0, rules.players - 1)
        number = _checks.integer("move_number", move_number, 1, _core.MAX_MOVE_NUMBER + 1)
        return cls(rules, rules._core.fen_of_pieces(armies, seat, number))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def turn(self) -> int:
        """The seat to move; 0 is A."""
        return self._core.turn()

    @property
    def move_number(self) -> int:
        """The move number. It starts at 1, and goes up after every seat has moved."""
        return self._core.move_number()

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played since the first position."""
        return tuple(map(from_code, self._core.moves()))

    def history(self) -> list[tuple[int, int, str]]:
        """Returns the move number, the seat and the full chain of each move played.

        >>> game = Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 7")
        >>> game.push("a2-e4")
        >>> game.history()
        [(7, 0, 'a2-c4-e4')]
        """
        return self._core.history()

    def legal_moves(self) -> list[Move]:
        """Returns the moves by start and then end square: only the pass if blocked, and none after the end.

        >>> [str(move) for move in Game("halma").legal_moves()[:3]]
        ['c1-e3', 'd1-f1', 'd1-f3']
        """
        return list(map(from_code, self._core.legal_moves()))

    def parse_move(self, text: str) -> Move:
        """Returns the legal move that the text describes, either by its two ends or with every hop.

        >>> Game("halma").parse_move("B2 D4")
        Move('b2', 'd4')
        >>> Game("halma-8x8").parse_move("b1-e1")
        Traceback (most recent call last):
        halma.errors.MoveError: illegal move b1-e1: a hop clears exactly one piece, and both c1 and d1 are occupied
        """
        return from_code(self._core.parse_move(_checks.text("a move's text", text)))

    def is_legal(self, move: Move | str) -> bool:
        """Returns whether `push` would accept the move."""
        try:
            self._legal_code(move)
        except (MoveError, StateError):
            return False
        return True

    def push(self, move: Move | str) -> None:
        """Plays a move, or raises an error that says why it cannot be played."""
        if isinstance(move, Move):
            self._core.push(move._code)
        else:
            self._core.push_text(move_text(move))

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""
        return from_code(self._core.pop())

    def path(self, move: Move | str) -> list[str]:
        """Returns the start and every landing square of a shortest chain for the move, or [] for a pass.

        >>> game = Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
        >>> game.path("b1-d3")
        ['b1', 'd3']
        >>> game.path("a2-e4")
        ['a2', 'c4', 'e4']
        """
        return self._core.path(self._legal_code(move))

    def piece_at(self, square: str) -> int | None:
        """Returns the seat whose piece is on the square, or None if it is empty."""
        return self._core.piece_at(_checks.text("square", square))

    def pieces(self, seat: int) -> tuple[str, ...]:
        """Returns the squares of a seat's pieces, ordered by rank and then by file."""
        return tuple(self._core.pieces(self._rules._seat(seat)))

    def distance_to_go(self, seat: int) -> int:
        """Returns the sum of the steps from each of a seat's pieces to its goal, or 0 once it has arrived.

        >>> Game("halma,size=8,pieces=1").distance_to_go(0)
        7
        """
        return self._core.distance_to_go(self._rules._seat(seat))

    def has_finished(self, seat: int) -> bool:
        """Returns whether the seat has arrived, is out, or is the last one left."""
        return self._core.has_finished(self._rules._seat(seat))

    def awaits_last_reply(self) -> bool:
        """Under `equal_moves`, returns whether the first seat has arrived, so that the next move ends the game."""
        return self._core.awaits_last_reply()

    def is_jump_forced(self) -> bool:
        """Under `forced_jump`, returns whether the player to move must hop over an enemy piece."""
        return self._core.is_jump_forced()

    def moves_made(self, seat: int) -> int:
        """Returns how many moves a seat that is still playing has made, as `vacate` and `max_moves` count them.

        >>> game = Game("halma-8x8,first=B", "4BBBB/5BBB/6BB/7B/A7/AA6/AAA5/AAAA4 A 7")
        >>> game.moves_made(0), game.moves_made(1)
        (6, 7)
        """
        return self._core.moves_made(self._rules._seat(seat))

    def first_fen(self) -> str:
        """Returns the FEN of the position from which `moves` were played."""
        return self._core.first_fen()

    def fen(self) -> str:
        """Returns the position as one line of text, without its history.

        >>> Game("winther-4x4-6").fen()
        '1BBB/A1BB/AA1B/AAA1 A 1'
        """
        return self._core.fen()

    def key(self) -> int:
        """Returns a 64-bit hash of the pieces and the turn. It is the same in every process and release."""
        return self._core.key()

    def to_array(self) -> NDArray[np.int8]:
        """Returns the board as int8 `[y, x]`: a seat, -1 for an empty square, or -2 off the star. See `Rules.xy`.

        >>> Game("winther-4x4-6").to_array()[0].tolist()
        [0, 0, 0, -1]
        """
        import numpy as np  # here, because it takes longer to import than all the rest

        return np.frombuffer(self._core.cells(), dtype=np.int8).reshape(self._rules.height, -1).copy()

    def outcome(self) -> Outcome | None:
        """Returns the result of the game, or None if it has not ended."""
        ended = self._core.outcome()
        if ended is None:
            return None
        winners, places, reason = ended
        return Outcome(tuple(winners), tuple(places), Reason(reason))

    def perft(
        self, depth: int, threads: int = 1, hash_mb: int = 0, *, on_progress: Callable[[float], object] | None = None
    ) -> int:
        """Counts the move sequences of exactly `depth` plies, ignoring repetition and the move limit.

        With `hash_mb`, a hash table of that size avoids counting a position twice. `on_progress` periodically receives
        the fraction that is done. A count of 2**64 or more is an error.

        >>> Game("halma").perft(3)
        85440
        """
        depth = _checks.integer("depth", depth, 0, _core.MAX_PERFT_DEPTH)
        return self._core.perft(depth, *_perft_settings(threads, hash_mb, on_progress), True)

    def divide(
        self, depth: int, threads: int = 1, hash_mb: int = 0, *, on_progress: Callable[[float], object] | None = None
    ) -> dict[Move, int]:
        """Returns the `perft` count for each first move."""
        depth = _checks.integer("depth", depth, 1, _core.MAX_PERFT_DEPTH)
        counts = self._core.divide(depth, *_perft_settings(threads, hash_mb, on_progress))
        return {from_code(code): leaves for code, leaves in counts.items()}

    def copy(self: GameT) -> GameT:
        """Returns an independent game with the same rules and history."""
        twin = object.__new__(type(self))
        twin._rules, twin._core = self._rules, self._core.copy()
        return twin

    def _legal_code(self, move: Move | str) -> int:
        if not isinstance(move, Move):
            return self._core.parse_move(move_text(move))
        self._core.require_legal(move._code)
        return move._code

    def _status(self) -> str:
        note = ", the last reply" if self._core.awaits_last_reply() else ""
        return str(self.outcome() or f"{seat_letter(self.turn)} to move (move {self.move_number}{note})")

    def _repr_svg_(self) -> str:
        from halma.svg import board  # here, because pictures depend on games

        return board(self)

    def __str__(self) -> str:
        turn = f", with {seat_letter(self.turn)} next (move {self.move_number})" if self.outcome() else ""
        return f"{self._core.diagram()}\n{self._status()}{turn}"

    def __repr__(self) -> str:
        return f"Game({str(self._rules)!r}, fen={self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        mine, theirs = self._core, other._core
        return self._rules == other._rules and (mine.first_fen(), mine.moves()) == (theirs.first_fen(), theirs.moves())

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self._rules), fen=self._core.first_fen(), moves=" ".join(map(str, self.moves)))

    def __setstate__(self, state: object) -> None:
        variant, fen, moves = _stored.unpack(state, "variant", "fen", "moves")
        Game.__init__(self, variant, fen)
        for move in _checks.text("moves", moves).split():
            self._core.push_text(move)


# The usual cases of legal_moves, push and pop run in the core, with no Python frame. The methods above do the rest.
_core.add_shortcuts(Game, Move, from_code)


def move_text(move: object) -> str:
    if not isinstance(move, str):
        raise _checks.WrongTypeError.of("a move", "a Move or its text", move)
    return _checks.text("a move", move)


def _perft_settings(
    threads: object, hash_mb: object, on_progress: Callable[[float], object] | None
) -> tuple[int, int, Callable[[float], Any] | None]:
    _checks.callback("on_progress", on_progress)
    return checked_threads(threads), _checks.integer("hash_mb", hash_mb, 0, _core.MAX_HASH_MB), on_progress


def checked_threads(threads: object) -> int:
    return _checks.integer("threads", threads, 1, _core.MAX_THREADS)
