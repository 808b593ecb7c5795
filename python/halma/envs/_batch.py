"""Many games that advance together."""

import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halma import _core
from halma._support import _checks, _stored
from halma.engine import checked_limits
from halma.envs import _arrays
from halma.envs._encoding import ActionKind, Encoding, checked_amount, live_game, stored_settings
from halma.errors import ArgumentError, FileError, HalmaError
from halma.game import Game, checked_threads
from halma.rules import Rules

BatchT = TypeVar("BatchT", bound="Batch")

_NODES = 10_000
_SEEDS = 2**64
_OPENINGS = 2**63  # sets their seed apart from that of the latest actions
_SEED_STRIDE = 0x9E3779B97F4A7C15  # so that batches with neighbouring seeds do not follow one another


class Step(NamedTuple):
    """The state of every game in a batch, one row each. The arrays are yours to keep or change."""

    observations: NDArray[np.int8]
    """[game, y, x, plane], as the seat in `turns` sees it."""
    masks: NDArray[np.bool_]
    """[game, action]. A finished game offers only the pass. With `masks=False` it has no columns."""
    turns: NDArray[np.int8]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """[game, seat]; without `progress`, 0 until the game is finished."""
    terminated: NDArray[np.bool_]
    """Finished by goal, vacate or repetition, or decided at the limit."""
    truncated: NDArray[np.bool_]
    """Stopped by `max_moves`, without `count_at_limit` or `by_distance`."""


class Advice(NamedTuple):
    """The engine's move and score in each game of a batch. A game that was not searched has the pass and NaN."""

    actions: NDArray[np.int64]
    leads: NDArray[np.float32]
    """In moves."""
    expectations: NDArray[np.float32]
    """The expected points, from 0 to 1."""


class Batch(_stored.Copyable):
    """Many games of one variant, which advance by one whole move each in a call that releases the GIL.

    A finished game shows its last position and its rewards for one step. The next step ignores its action and starts
    it again. A refused call changes no game. `threads` changes only the speed. A call that takes `out` fills the
    arrays of an earlier one, instead of making new ones.

    Whenever a game starts, each seat makes `opening_moves` random forward moves. `seed` is for those, and for
    `random_actions` and `search`. `forward_only` and `by_distance` are as in `Encoding`.

    >>> batch = Batch("halma-8x8,max_moves=1", games=2)
    >>> batch.step([83, 83]).turns.tolist()
    [1, 1]
    >>> batch.step([83, 83]).truncated.tolist()
    [True, True]
    >>> [str(move) for move in batch.game(0).moves]
    ['b1-d3', 'g8-e6']
    """

    __slots__ = (
        "__weakref__",
        "_core",
        "_encoding",
        "_layout",
        "_opening_moves",
        "_progress",
        "_seed",
        "_size",
        "_threads",
    )

    def __init__(
        self,
        variant: str | Rules = "halma",
        games: int = 1024,
        *,
        fen: str | Iterable[str] | None = None,
        seed: int | None = None,
        threads: int = 1,
        actions: ActionKind = "pieces",
        masks: bool = True,
        progress: float = 0.0,
        forward_only: bool = False,
        by_distance: bool = False,
        opening_moves: int = 0,
    ) -> None:
        self._encoding = encoding = Encoding(
            variant, actions=actions, forward_only=forward_only, by_distance=by_distance
        )
        self._seed = secrets.randbelow(_SEEDS) if seed is None else _checks.integer("seed", seed, 0, _SEEDS - 1)
        self._size = size = _checks.integer("games", games, 1, _core.MAX_BATCH_GAMES)
        self._threads, self._progress = checked_threads(threads), checked_amount("progress", progress)
        self._opening_moves = _checks.integer("opening_moves", opening_moves, 0, _core.MAX_OPENING_MOVES)
        self._layout: dict[str, _arrays.Layout] = {
            "observations": ((size, *encoding.shape), np.dtype(np.int8)),
            "masks": ((size, encoding.actions if _checks.flag("masks", masks) else 0), np.dtype(np.bool_)),
            "turns": ((size,), np.dtype(np.int8)),
            "rewards": ((size, encoding.rules.players), np.dtype(np.float32)),
            "terminated": ((size,), np.dtype(np.bool_)),
            "truncated": ((size,), np.dtype(np.bool_)),
        }
        start = live_game(encoding.rules, fen if isinstance(fen, str) else None)
        self._core = _core.Batch(start, size, self._threads, self._progress, self._opening_moves, *encoding._flags())
        if opening_moves or not isinstance(fen, str | None):
            self.reset(fen=fen)

    @property
    def encoding(self) -> Encoding:
        return self._encoding

    def observe(self, *, out: Step | None = None) -> Step:
        """Returns the current state of all games."""
        out = self._arrays(out)
        self._core.observe(out)
        return out

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None, out: Step | None = None) -> Step:
        """Plays one action in each game. If one is illegal, none is played, and the error names the game and why.

        A game for which `where` is false stays as it is, and gets no reward.
        """
        chosen, out = self._per_game("actions", actions, "iu"), self._arrays(out)
        # A copy is aligned, and no thread can change it.
        self._core.step(
            chosen.astype(np.int64), None if where is None else self._chosen(where), self._seed ^ _OPENINGS, out
        )
        self._spend_seed()
        return out

    def reset(
        self, where: ArrayLike | None = None, *, fen: str | Iterable[str] | None = None, out: Step | None = None
    ) -> Step:
        """Starts every game again, or only those for which `where` is true.

        `fen` gives those games a new start, which they keep: the same for all, or one for each of them.
        """
        chosen, out = self._chosen(where), self._arrays(out)
        games: list[int] = [] if fen is None else np.flatnonzero(chosen).tolist()
        given = (
            [fen] * len(games)
            if fen is None or isinstance(fen, str)
            else _checks.items("fen", fen, "a FEN or a list of them", len(self))
        )
        if len(given) != len(games):
            raise ArgumentError(
                f"fen has to have {len(games):,} FENs, one for each game that starts, not {len(given):,}"
            )
        self._core.reset(chosen, games, [_checks.text("a FEN", one) for one in given], self._seed ^ _OPENINGS, out)
        self._spend_seed()
        return out

    def copy_games(self, sources: ArrayLike, targets: ArrayLike) -> None:
        """Copies games, with their starts and histories, to the slots `targets`. One source may fill them all."""
        origins, places = (
            _arrays.of(name, value, "iu") for name, value in (("sources", sources), ("targets", targets))
        )
        if places.ndim > 1 or origins.shape not in ((), places.shape):
            raise ArgumentError(
                f"sources and targets have to be lists of one length, not {origins.shape} and {places.shape}"
            )
        self._core.copy_games(*(array.astype(np.int64).ravel() for array in np.broadcast_arrays(origins, places)))

    def legal_actions(self, *, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """Returns each game's legal actions in ascending order, padded with -1 to `encoding.most_legal`."""
        layout = ((len(self), self._encoding.most_legal), np.dtype(np.int32))
        listed = np.empty(*layout) if out is None else _arrays.writable("out", out, layout)
        self._core.list_actions(listed)
        return listed

    def random_actions(self) -> NDArray[np.int64]:
        """Returns a uniformly random legal action for each game."""
        actions = np.empty(len(self), np.int64)
        self._core.sample(self._next_seed(), actions)
        return actions

    def search(
        self,
        level: int = _core.MAX_LEVEL,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        where: ArrayLike | None = None,
        temperature: float | None = None,
    ) -> Advice:
        """The engine's move in each game for which `where` is true. With no limit, a search takes 10,000 nodes.

        With a `temperature`, in moves, each action is drawn from the best eight by a softmax of their leads. By default
        the top level varies only a game's first three moves, and with 0 it always takes the best.
        """
        heat = None if temperature is None else checked_amount("temperature", temperature)
        level, chosen = _checks.integer("level", level, 1, _core.MAX_LEVEL), self._chosen(where)
        _, depth, nodes = checked_limits(None, depth, _NODES if nodes is None and depth is None else nodes)
        advice = Advice(np.empty(len(self), np.int64), np.empty(len(self), np.float32), np.empty(len(self), np.float32))
        self._core.search(level, depth, nodes, heat, self._next_seed(), chosen, *advice)
        return advice

    def game(self, index: int) -> Game:
        """A copy of one game, with its moves since it last started."""
        return self._core.game(_checks.integer("index", index, -len(self), len(self) - 1) % len(self))

    def copy(self: BatchT) -> BatchT:
        """An independent batch with the same games, which draws the same random actions."""
        twin = object.__new__(type(self))
        for name in Batch.__slots__[1:]:
            setattr(twin, name, self._core.copy() if name == "_core" else getattr(self, name))
        return twin

    def _next_seed(self) -> int:
        self._seed = (self._seed + _SEED_STRIDE) % _SEEDS
        return self._seed

    def _spend_seed(self) -> None:
        """Without opening moves a step draws nothing, and must not shift what `random_actions` gives for a seed."""
        if self._opening_moves:
            self._next_seed()

    def _arrays(self, out: Step | None) -> Step:
        if out is None:
            return Step._make(np.empty(*layout) for layout in self._layout.values())
        for (name, layout), array in zip(self._layout.items(), _checks.instance("out", out, Step), strict=True):
            _arrays.writable(name, array, layout)
        if out.terminated is out.truncated:  # the only two of one shape and type
            raise ArgumentError("terminated and truncated have to be separate arrays")
        return out

    def _chosen(self, where: ArrayLike | None) -> NDArray[np.bool_]:
        if where is None:
            return np.ones(len(self), np.bool_)
        return np.not_equal(self._per_game("where", where, "b").view(np.uint8), 0)  # a view can make a bool of any byte

    def _per_game(self, name: str, values: ArrayLike, dtype_kinds: str) -> NDArray[Any]:
        return _arrays.of(name, values, dtype_kinds, (self._size,))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"Batch({str(self._encoding.rules)!r}, games={len(self)}{self._encoding._arguments()})"

    def __getstate__(self) -> dict[str, object]:
        still = self._core.copy()  # another thread may be stepping
        actions = [still.history(index) for index in range(len(self))]
        starts = [still.game(index).first_fen() for index in range(len(self))]
        return _stored.pack(
            variant=str(self._encoding.rules),
            fen=starts if len(set(starts)) > 1 else starts[0],
            seed=self._seed,
            threads=self._threads,
            actions=actions,
            masks=self._layout["masks"][0][1] > 0,
            progress=self._progress,
            opening_moves=self._opening_moves,
            **self._encoding._packed(),
        )

    def __setstate__(self, state: object) -> None:
        variant, fen, seed, threads, actions = _stored.unpack(state, "variant", "fen", "seed", "threads", "actions")
        later = _stored.added_later(state, masks=True, progress=0.0, opening_moves=0) | stored_settings(state)
        try:
            Batch.__init__(self, variant, len(actions), fen=fen, seed=seed, threads=threads, **later)
            self._seed = _checks.integer("seed", seed, 0, _SEEDS - 1)  # which the opening moves have advanced
            for index, history in enumerate(actions):
                self._core.replay(index, history)
        except (HalmaError, OverflowError, TypeError) as error:
            reason = error if isinstance(error, HalmaError) else "its actions are not lists of whole numbers"
            raise FileError(f"this pickle is damaged: {reason}") from None
