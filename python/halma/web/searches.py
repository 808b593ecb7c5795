"""Runs searches on their own threads, a few at a time, and stops each when nobody waits for it any more."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.exceptions import HTTPException
from starlette.requests import Request

from halma import Engine, Game, SearchResult
from halma.web import limits

_TICK = 0.05  # seconds between looks at a running search


class Search:
    """One running search. `latest` is its deepest result so far."""

    def __init__(self, closing: threading.Event) -> None:
        self.latest: SearchResult | None = None
        self._engine: Engine | None = None
        self._closing = closing
        self._abandoned = False

    def run(self, make_engine: Callable[[], Engine], game: Game, seconds: float, depth: int | None, lines: int) -> None:
        self._engine = make_engine()
        self.latest = self._engine.search(game, seconds, depth, lines=lines, on_progress=self._note)

    def _note(self, result: SearchResult) -> None:
        self.latest = result
        if self._abandoned:  # a stop that came before the search began has been lost
            self.abandon()

    def abandon(self) -> None:
        self._abandoned = True
        if self._engine:
            self._engine.stop()

    async def results(self, running: asyncio.Future[None], request: Request) -> AsyncGenerator[SearchResult, None]:
        """Each newer result, the final one last."""
        sent = None
        try:
            while True:
                finished, _ = await asyncio.wait([running], timeout=_TICK)
                if finished:
                    running.result()
                if self.latest is not None and self.latest is not sent:
                    sent = self.latest
                    yield sent
                if finished:
                    return
                if self._closing.is_set() or await request.is_disconnected():
                    self.abandon()
        finally:
            self.abandon()


class Searches:
    def __init__(self) -> None:
        self.closing = threading.Event()
        self._free = threading.Semaphore(limits.SEARCHES)
        self._threads = ThreadPoolExecutor(limits.SEARCHES, "halma-search")

    def start(
        self,
        request: Request,
        make_engine: Callable[[], Engine],
        game: Game,
        seconds: float,
        depth: int | None,
        lines: int,
    ) -> AsyncGenerator[SearchResult, None]:
        if not self._free.acquire(blocking=False):
            raise HTTPException(429, f"{limits.SEARCHES} searches are running already", {"Retry-After": "1"})
        search = Search(self.closing)
        running = self._threads.submit(search.run, make_engine, game, seconds, depth, lines)
        running.add_done_callback(lambda _: self._free.release())
        return search.results(asyncio.wrap_future(running), request)
