"""Runs searches on their own threads, a few at a time, and stops each when nobody waits for it any more."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from halma import Engine
from halma.web import limits

_TICK = 0.05  # seconds between looks at a running search


T = TypeVar("T")


class Report(Generic[T]):
    """What a running search or review calls with each newer result."""

    def __init__(self, closing: threading.Event) -> None:
        self.latest: T | None = None
        self.is_abandoned = False
        self._engine: Engine | None = None
        self._closing = closing

    def using(self, engine: Engine) -> Engine:
        self._engine = engine
        return engine

    def __call__(self, result: T) -> None:
        self.latest = result
        if self.is_abandoned:  # a stop that came before the search began has been lost
            self.abandon()

    def abandon(self) -> None:
        self.is_abandoned = True
        if self._engine:
            self._engine.stop()

    async def results(self, running: asyncio.Future[None], request: Request) -> AsyncGenerator[T, None]:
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

    def start(self, request: Request, work: Callable[[Report[T]], None]) -> AsyncGenerator[T, None]:
        if not self._free.acquire(blocking=False):
            raise HTTPException(429, f"{limits.SEARCHES} searches are running already", {"Retry-After": "1"})
        report = Report[T](self.closing)
        running = self._threads.submit(work, report)
        running.add_done_callback(lambda _: self._free.release())
        return report.results(asyncio.wrap_future(running), request)
