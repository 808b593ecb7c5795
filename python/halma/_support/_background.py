"""A search on a thread of its own, whose results are read as they come."""

from __future__ import annotations

import queue
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from halma import _core
from halma.errors import StateError

if TYPE_CHECKING:
    from halma.analysis import SearchResult

    Search = Callable[[_core.StopFlag, Callable[[SearchResult], object] | None], SearchResult]

_POLL_SECONDS = 0.05  # Windows lets Ctrl-C through only between waits


class _Progress:
    """What the thread shares with its `Analysis`. It does not keep that alive, so a dropped one stops."""

    def __init__(self) -> None:
        self.unread: queue.SimpleQueue[SearchResult | None] = queue.SimpleQueue()  # None is the end
        self.latest: SearchResult | None = None
        self.failure: Exception | None = None
        self.has_ended = threading.Event()

    def run(self, search: Search, stop: _core.StopFlag) -> None:
        try:
            final = search(stop, self._publish)
            if self.latest is None or self.latest.lines != final.lines:
                self._publish(final)
            self.latest = final
        except Exception as error:
            self.failure = error
        finally:
            self.has_ended.set()
            self.unread.put(None)

    def _publish(self, result: SearchResult) -> None:
        self.latest = result
        self.unread.put(result)


class Analysis:
    """A running search, from `Engine.analysis`. `for` and `async for` give its result at each depth.

    It stops on leaving its `with` or `async with` block, or when nothing refers to it any more.
    """

    def __init__(self, search: Search) -> None:
        self._progress, self._stop = _Progress(), _core.StopFlag()
        weakref.finalize(self, self._stop.set)
        threading.Thread(target=self._progress.run, args=[search, self._stop], daemon=True).start()

    @property
    def latest(self) -> SearchResult | None:
        """The newest result, without waiting; None before the first."""
        return self._progress.latest

    def stop(self) -> None:
        """Ends the search, so that the engine is free again. Its last results can still be read."""
        self._stop.set()
        self._join()

    def wait(self) -> SearchResult:
        """The final result, once the search has ended."""
        self._join()
        if self._progress.failure:
            raise self._progress.failure
        assert self.latest is not None
        return self.latest

    def _join(self) -> None:
        while not self._progress.has_ended.wait(_POLL_SECONDS):
            pass

    def _end(self, signal: type[Exception]) -> NoReturn:
        self._progress.unread.put(None)  # for the next reader
        raise self._progress.failure or signal

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> SearchResult:
        while True:
            try:
                result = self._progress.unread.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            return result or self._end(StopIteration)

    def __aiter__(self) -> Analysis:
        return self

    async def __anext__(self) -> SearchResult:
        while True:
            try:
                result = self._progress.unread.get_nowait()
            except queue.Empty:  # noqa: PERF203
                await _pause()
            else:
                return result or self._end(StopAsyncIteration)

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self.stop()
        if kind is None:
            self.wait()  # or a search that was refused would go unnoticed

    async def __aenter__(self) -> Analysis:
        return self

    async def __aexit__(self, *error: object) -> None:
        self.__exit__(*error)  # a stopped search ends at once, and an await here could be cancelled before it has

    def __reduce__(self) -> NoReturn:
        raise StateError("a running analysis cannot be copied or pickled, but its results can")


async def _pause() -> None:
    """Waiting in a helper thread instead would lose a result whenever the reader is cancelled."""
    import asyncio  # slow to import, and loaded already wherever this runs

    await asyncio.sleep(0.005)
