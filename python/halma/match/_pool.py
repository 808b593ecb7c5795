"""The players' processes on a worker. They are kept between games, since starting one outlasts a quick game."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

from halma import _core
from halma.match._connections import Connection, HostedConnection, UgiConnection
from halma.match._course import CourseConnection
from halma.match._entrants import Entrant

# A worker is not told when a match is over, so players leave after waiting this long for a game.
_IDLE_SECONDS = 5
# Each player's process takes two of the worker's files, of which macOS allows 256.
_MOST_PLAYERS_KEPT = 100
_LEAST_FREE_MEMORY = 2**29


def _connect(entrant: Entrant) -> Connection:
    if entrant.kind == "csci561":
        return CourseConnection(entrant)
    return UgiConnection(entrant) if entrant.kind == "ugi" else HostedConnection(entrant)


class PlayerPool:
    """The processes of one match's players, enough for one game at a time."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self._open: dict[tuple[int, int], Connection] = {}

    def connect(self, entrants: tuple[Entrant, ...], seating: tuple[int, ...]) -> list[Connection]:
        copies = [(player, seating[:seat].count(player)) for seat, player in enumerate(seating)]
        for copy in copies:
            kept = self._open.pop(copy, None)  # and put back last
            if kept and not kept.is_usable():
                kept.close(at_once=True)
                kept = None
            if kept is None:
                self._make_room(copies)
            self._open[copy] = kept or _connect(entrants[copy[0]])
        return [self._open[copy] for copy in copies]

    def _make_room(self, wanted: list[tuple[int, int]]) -> None:
        """Players stay loaded while there is room. They play in turns, so the last to play can best be spared."""
        spare = [copy for copy in self._open if copy not in wanted]
        while spare and (len(self._open) >= _MOST_PLAYERS_KEPT or _core.available_memory() < _LEAST_FREE_MEMORY):
            self._open.pop(spare.pop()).close()

    def close(self) -> None:
        for player in self._open.values():
            player.close()


_lock = threading.Lock()
_idle: dict[PlayerPool, threading.Timer] = {}


@contextlib.contextmanager
def borrowed_pool(match_id: str) -> Iterator[PlayerPool]:
    """An idle pool of this match, or a new one."""
    with _lock:
        pool = next((idle for idle in _idle if idle.match_id == match_id), PlayerPool(match_id))
        if pool in _idle:
            _idle.pop(pool).cancel()
    try:
        yield pool
    except BaseException:
        pool.close()
        raise
    with _lock:
        timer = _idle[pool] = threading.Timer(_IDLE_SECONDS, _close_if_idle, [pool])
        timer.daemon = True
        timer.start()


def _close_if_idle(pool: PlayerPool) -> None:
    with _lock:
        if _idle.pop(pool, None) is None:
            return
    pool.close()
