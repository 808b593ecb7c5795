"""A game: a position with its history. The members without a body are in cpp/bindings/python/game.cpp."""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from halma import _core
from halma._support import _checks, _stored
from halma._support._native import native
from halma.errors import FenError
from halma.move import Move, from_code
from halma.outcome import Outcome, seat_letter
from halma.rules import Rules, as_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

GameT = TypeVar("GameT", bound="Game")


@native
class Game:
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

    def __init__(self, variant: str | Rules = "halma", fen: str | None = None) -> None:
        rules = as_rules(variant)
        _core.set_up_game(self, rules, rules._core, None if fen is None else _checks.text("fen", fen))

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
        rules = as_rules(variant)
        most = len(rules.squares)
        armies = [
            [_checks.text("a square", square) for square in _checks.items("an army", army, "a list of squares", most)]
            for army in _checks.items("pieces", pieces, "a list of squares for each seat", most)
        ]
        return cls(rules, rules._core.fen_of_pieces(armies, *_turn_and_number(rules, turn, move_number)))

    @classmethod
    def from_array(
        cls: type[GameT], variant: str | Rules, array: ArrayLike, turn: int = 0, move_number: int = 1
    ) -> GameT:
        """Creates a game from an array such as `to_array` returns.

        >>> Game.from_array("halma,size=4,pieces=1", [[-1, 0, -1, -1], [-1] * 4, [-1] * 4, [1, -1, -1, -1]], 1).fen()
        'B3/4/4/1A2 B 1'
        """
        rules = as_rules(variant)
        return cls(rules, rules._core.fen_of_cells(_cells(rules, array), *_turn_and_number(rules, turn, move_number)))

    @property
    def rules(self) -> Rules:
        """The rules of the game's variant."""

    @property
    def turn(self) -> int:
        """The seat to move; 0 is A."""

    @property
    def move_number(self) -> int:
        """The move number. It starts at 1, and goes up after every seat has moved."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played since the first position."""

    def history(self) -> list[tuple[int, int, str]]:
        """Returns the move number, the seat and the full chain of each move played.

        >>> game = Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 7")
        >>> game.push("a2-e4")
        >>> game.history()
        [(7, 0, 'a2-c4-e4')]
        """
        return _core.history(self)

    def legal_moves(self) -> list[Move]:
        """Returns the moves by start and then end square: only the pass if blocked, and none after the end.

        >>> [str(move) for move in Game("halma").legal_moves()[:3]]
        ['c1-e3', 'd1-f1', 'd1-f3']
        """

    def forward_moves(self) -> list[Move]:
        """Returns the legal moves that make headway, in the same order, or all of them if none does.

        Such a move enters the goal, goes deeper into it, or brings a piece nearer to the goal's deepest empty square.

        >>> game = Game("halma,size=5,pieces=1", "4B/5/2A2/5/5 A 1")
        >>> len(game.legal_moves()), [str(move) for move in game.forward_moves()]
        (8, ['c3-d3', 'c3-c4', 'c3-d4'])
        """

    def moves_from(self, square: str) -> list[Move]:
        """Returns the legal moves of the piece on a square: none unless it belongs to the player to move.

        >>> Game("halma-8x8").moves_from("a1")
        [Move('a1', 'c3')]
        """

    def onward_hops(self, chain: Iterable[str]) -> list[str]:
        """Returns where one more hop can land, given a piece's square and its landings so far.

        >>> Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 7").onward_hops(["a2", "c4"])
        ['e4']
        """
        squares = _checks.items("chain", chain, "a list of squares", len(self.rules.squares))
        return _core.onward_hops(self, [_checks.text("a square", square) for square in squares])

    def parse_move(self, text: str) -> Move:
        """Returns the legal move that the text describes, either by its two ends or with every hop.

        >>> Game("halma").parse_move("B2 D4")
        Move('b2', 'd4')
        >>> Game("halma-8x8").parse_move("b1-e1")
        Traceback (most recent call last):
        halma.errors.MoveError: illegal move b1-e1: a hop clears exactly one piece, and both c1 and d1 are occupied
        """

    def is_legal(self, move: Move | str) -> bool:
        """Returns whether `push` would accept the move."""

    def push(self, move: Move | str) -> None:
        """Plays a move, or raises an error that says why it cannot be played."""

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""

    def path(self, move: Move | str) -> list[str]:
        """Returns the start and every landing square of a shortest chain for the move, or [] for a pass.

        >>> game = Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
        >>> game.path("b1-d3")
        ['b1', 'd3']
        >>> game.path("a2-e4")
        ['a2', 'c4', 'e4']
        """

    def piece_at(self, square: str) -> int | None:
        """Returns the seat whose piece is on the square, or None if it is empty."""

    def pieces(self, seat: int) -> tuple[str, ...]:
        """Returns the squares of a seat's pieces, ordered by rank and then by file."""

    def bitboard(self, seat: int) -> int:
        """Returns a seat's pieces as a number. Bit i is set if it has a piece on `rules.squares[i]`.

        >>> bin(Game("halma,size=4,pieces=3").bitboard(0))
        '0b10011'
        """

    def distance_to_go(self, seat: int) -> int:
        """Returns the sum of the steps from each of a seat's pieces to its goal, or 0 once it has arrived.

        >>> Game("halma,size=8,pieces=1").distance_to_go(0)
        7
        """

    def has_finished(self, seat: int) -> bool:
        """Returns whether the seat has arrived, is out, or is the last one left."""

    def awaits_last_reply(self) -> bool:
        """Under `equal_moves`, returns whether the first seat has arrived, so that the next move ends the game."""

    def is_jump_forced(self) -> bool:
        """Under `forced_jump`, returns whether the player to move must hop over an enemy piece."""

    def moves_made(self, seat: int) -> int:
        """Returns how many moves a seat that is still playing has made, as `vacate` and `max_moves` count them.

        >>> game = Game("halma-8x8,first=B", "4BBBB/5BBB/6BB/7B/A7/AA6/AAA5/AAAA4 A 7")
        >>> game.moves_made(0), game.moves_made(1)
        (6, 7)
        """

    def first_fen(self) -> str:
        """Returns the FEN of the position from which `moves` were played."""

    def fen(self) -> str:
        """Returns the position as one line of text, without its history.

        >>> Game("winther-4x4-6").fen()
        '1BBB/A1BB/AA1B/AAA1 A 1'
        """

    def key(self, canonical: bool = False) -> int:
        """Returns a 64-bit hash of the pieces and the turn. It is the same in every process and release.

        The `canonical` key is the same for a position and its mirror image, if the variant has one.
        """

    def mirrored(self: GameT) -> GameT:
        """Returns the game with all its moves reflected in the line from A's home to its goal.

        Raises `VariantError` if that would not leave every seat its own camps.

        >>> game = Game("halma-8x8")
        >>> game.push("b1-d3")
        >>> game.mirrored().moves, game.mirrored().key(canonical=True) == game.key(canonical=True)
        ((Move('a2', 'c4'),), True)
        """

    def to_array(self) -> NDArray[np.int8]:
        """Returns the board as int8 `[y, x]`: a seat, -1 for an empty square, or -2 off the star. See `Rules.xy`.

        >>> Game("winther-4x4-6").to_array()[0].tolist()
        [0, 0, 0, -1]
        """

    def outcome(self) -> Outcome | None:
        """Returns the result of the game, or None if it has not ended."""

    def playouts(self, count: int, seed: int | None = None) -> tuple[float, ...]:
        """Plays the game on `count` times by a quick, noisy racing policy, and returns each seat's share of the wins.

        The shares add up to 1: a playout that does not finish is decided by `distance_to_go`, and a draw is shared. The
        same `seed` gives the same shares. It releases the GIL, and Ctrl-C ends it.

        >>> Game("halma,size=8,pieces=1", "8/6A1/7B/8/8/8/8/8 A 9").playouts(100, seed=1)
        (1.0, 0.0)
        """
        count = _checks.integer("count", count, 1, _core.MAX_PLAYOUTS)
        return tuple(_core.playouts(self, count, _checks.seed_or_random(seed)))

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
        return _core.perft(self, depth, *_perft_settings(threads, hash_mb, on_progress), True)

    def divide(
        self, depth: int, threads: int = 1, hash_mb: int = 0, *, on_progress: Callable[[float], object] | None = None
    ) -> dict[Move, int]:
        """Returns the `perft` count for each first move."""
        depth = _checks.integer("depth", depth, 1, _core.MAX_PERFT_DEPTH)
        counts = _core.divide(self, depth, *_perft_settings(threads, hash_mb, on_progress))
        return {from_code(code): leaves for code, leaves in counts.items()}

    def copy(self: GameT) -> GameT:
        """Returns an independent game with the same rules and history."""

    def _legal_code(self, move: Move | str) -> int: ...

    def _status(self) -> str:
        note = ", the last reply" if self.awaits_last_reply() else ""
        return str(self.outcome() or f"{seat_letter(self.turn)} to move (move {self.move_number}{note})")

    def _repr_svg_(self) -> str:
        from halma.svg import board  # here, because pictures depend on games

        return board(self)

    def __str__(self) -> str:
        turn = f", with {seat_letter(self.turn)} next (move {self.move_number})" if self.outcome() else ""
        return f"{_core.diagram(self)}\n{self._status()}{turn}"

    def __repr__(self) -> str:
        return f"Game({str(self.rules)!r}, fen={self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        return _core.is_same_game(self, other) if isinstance(other, Game) else NotImplemented

    def __copy__(self: GameT) -> GameT:
        return self.copy()

    def __deepcopy__(self: GameT, memo: object) -> GameT:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _stored.reduce(self)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self.rules), fen=self.first_fen(), moves=_core.moves_text(self))

    def __setstate__(self, state: object) -> None:
        variant, fen, moves = _stored.unpack(state, "variant", "fen", "moves")
        Game.__init__(self, variant, fen)
        _core.push_moves(self, _checks.text("moves", moves))


def move_text(move: object) -> str:
    if not isinstance(move, str):
        raise _checks.WrongTypeError.of("a move", "a Move or its text", move)
    return _checks.text("a move", move)


def _turn_and_number(rules: Rules, turn: object, move_number: object) -> tuple[int, int]:
    seat = rules._core.first if turn is None else _checks.integer("turn", turn, 0, rules.players - 1)
    return seat, _checks.integer("move_number", move_number, 1, _core.MAX_MOVE_NUMBER + 1)


def _cells(rules: Rules, array: ArrayLike) -> bytes:
    import numpy as np  # here, because it takes longer to import than all the rest

    if not hasattr(array, "__array__"):  # it may be endless
        rows = _checks.items("array", array, "an array or a list of rows", rules.height)
        array = [_checks.items("a row", row, "a list of numbers", rules.width) for row in rows]
    try:
        given = np.asarray(array)
    except (TypeError, ValueError):
        raise FenError("bad position: the array's rows differ in length") from None
    if given.dtype.kind not in "if":
        raise _checks.WrongTypeError(f"array has to hold signed numbers, not {given.dtype}")
    if given.shape != (rules.height, rules.width):
        raise FenError(f"bad position: the array's shape is {given.shape}, but {rules} has {rules.height, rules.width}")
    with np.errstate(invalid="ignore"):
        cells = given.astype(np.int8)
    if (changed := cells != given).any():
        raise FenError(f"bad position: a cell holds {given[changed][0]}, which is neither a seat nor -1")
    return cells.tobytes()


def _perft_settings(
    threads: object, hash_mb: object, on_progress: Callable[[float], object] | None
) -> tuple[int, int, Callable[[float], Any] | None]:
    _checks.callback("on_progress", on_progress)
    return checked_threads(threads), _checks.integer("hash_mb", hash_mb, 0, _core.MAX_HASH_MB), on_progress


def checked_threads(threads: object) -> int:
    return _checks.integer("threads", threads, 1, _core.MAX_THREADS)
