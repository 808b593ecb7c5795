"""Many games that advance together."""

import secrets
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halma import _core
from halma._support import _checks, _stored
from halma.envs._encoding import Encoding, live_game
from halma.errors import ArgumentError, FileError, HalmaError
from halma.game import Game, checked_threads
from halma.rules import Rules

BatchT = TypeVar("BatchT", bound="Batch")

_SEEDS = 2**64
_SEED_STRIDE = 0x9E3779B97F4A7C15  # so that batches with neighbouring seeds do not follow one another


class Step(NamedTuple):
    """The state of every game in a batch, one row each. The arrays are new, so they are yours to keep or change."""

    observations: NDArray[np.int8]
    """[game, y, x, plane], as the seat in `turns` sees it."""
    masks: NDArray[np.bool_]
    """[game, action]. A finished game offers only the pass."""
    turns: NDArray[np.int8]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """[game, seat]; 0 until the game is finished."""
    terminated: NDArray[np.bool_]
    """Finished by goal, vacate, repetition or the count at the limit."""
    truncated: NDArray[np.bool_]
    """Stopped by `max_moves`, without `count_at_limit`."""


class Batch:
    """Many games of one variant, which advance by one whole move each in a call that releases the GIL.

    A finished game shows its last position and its rewards for one step. The next step ignores its action and starts
    it again. A refused call changes no game. `seed` is for `random_actions` alone, and `threads` changes only the
    speed.

    >>> batch = Batch("halma-8x8,max_moves=1", games=2)
    >>> batch.step([83, 83]).turns.tolist()
    [1, 1]
    >>> batch.step([83, 83]).truncated.tolist()
    [True, True]
    >>> [str(move) for move in batch.game(0).moves]
    ['b1-d3', 'g8-e6']
    """

    __slots__ = ("__weakref__", "_core", "_encoding", "_fen", "_seed", "_size", "_threads")

    def __init__(
        self,
        variant: str | Rules = "halma",
        games: int = 1024,
        *,
        fen: str | None = None,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        start = live_game(variant, fen)
        self._seed = secrets.randbelow(_SEEDS) if seed is None else _checks.integer("seed", seed, 0, _SEEDS - 1)
        games, self._threads = _checks.integer("games", games, 1, _core.MAX_BATCH_GAMES), checked_threads(threads)
        self._core = _core.Batch(start._core, games, self._threads)
        self._encoding, self._fen, self._size = Encoding(start.rules), fen, games

    @property
    def encoding(self) -> Encoding:
        return self._encoding

    def observe(self) -> Step:
        """The games as they stand."""
        return Step(*self._core.observe())

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. If one is illegal, none is played, and the error names the game and why."""
        chosen = self._per_game("actions", actions, "iu", "whole numbers")
        return Step._make(self._core.step(chosen.astype(np.int64)))  # a copy is aligned, and no thread can change it

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Starts every game again, or only those for which `where` is true."""
        chosen = np.ones(len(self), np.bool_) if where is None else self._per_game("where", where, "b", "booleans")
        return Step(*self._core.reset(chosen.view(np.uint8) != 0))  # a view can make a bool of any byte

    def random_actions(self) -> NDArray[np.int64]:
        """For each game, one of its legal actions with equal chances."""
        self._seed = (self._seed + _SEED_STRIDE) % _SEEDS
        return self._core.sample(self._seed)

    def game(self, index: int) -> Game:
        """A copy of one game, with its moves since it last started."""
        game = Game(self._encoding.rules)
        game._core = self._core.game(_checks.integer("index", index, -len(self), len(self) - 1) % len(self))
        return game

    def copy(self: BatchT) -> BatchT:
        """An independent batch with the same games, which draws the same random actions."""
        twin = object.__new__(type(self))
        twin._core, twin._encoding, twin._size = self._core.copy(), self._encoding, self._size
        twin._fen, twin._seed, twin._threads = self._fen, self._seed, self._threads
        return twin

    def _per_game(self, name: str, values: ArrayLike, dtype_kinds: str, expected: str) -> NDArray[Any]:
        if isinstance(values, range):  # which may be too long for any memory
            values = _checks.items(name, values, expected, _core.MAX_BATCH_GAMES)
        try:
            array = np.asarray(values)
        except (TypeError, ValueError) as error:
            raise _checks.WrongTypeError(f"{name} has to be an array of {expected}: {error}") from None
        if array.shape != (self._size,):
            raise ArgumentError(f"{name} has to have shape ({len(self)},), one for each game, not {array.shape}")
        if array.dtype.kind not in dtype_kinds:
            raise _checks.WrongTypeError(f"{name} has to hold {expected}, not {array.dtype}")
        return array

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"Batch({str(self._encoding.rules)!r}, games={len(self)})"

    def __copy__(self: BatchT) -> BatchT:
        return self.copy()

    def __deepcopy__(self: BatchT, memo: object) -> BatchT:
        return self.copy()

    def __getstate__(self) -> dict[str, object]:
        still = self._core.copy()  # another thread may be stepping
        actions = [still.history(index) for index in range(len(self))]
        return _stored.pack(
            variant=str(self._encoding.rules), fen=self._fen, seed=self._seed, threads=self._threads, actions=actions
        )

    def __setstate__(self, state: object) -> None:
        variant, fen, seed, threads, actions = _stored.unpack(state, "variant", "fen", "seed", "threads", "actions")
        try:
            Batch.__init__(self, variant, len(actions), fen=fen, seed=seed, threads=threads)
            for index, history in enumerate(actions):
                self._core.replay(index, history)
        except (HalmaError, OverflowError, TypeError) as error:
            reason = error if isinstance(error, HalmaError) else "its actions are not lists of whole numbers"
            raise FileError(f"this pickle is damaged: {reason}") from None
