"""Searches whose results do not depend on what their worker has searched before."""

import secrets
import threading
import zlib
from concurrent.futures import Executor
from typing import Any

from halma._support import _checks
from halma._support._executors import Workers, available_cores
from halma._support._weights import is_word, read_weights
from halma.engine import Engine, checked_limits

_kept = threading.local()


def fresh_engine(run: str = "", **settings: Any) -> Engine:
    """As good as `Engine(**settings)`, until this thread's next call. A new `run` reads the engine's files again."""
    if getattr(_kept, "key", None) != (run, settings):
        _kept.engine, _kept.key = Engine(**settings), (run, settings)
    engine: Engine = _kept.engine
    engine.reset()
    return engine


class Searcher:
    """An engine's settings and the limits of each search, in a form that travels to the workers."""

    def __init__(self, engine: Engine | None, time: object, depth: object, nodes: object, default_nodes: int) -> None:
        engine = Engine() if engine is None else _checks.instance("engine", engine, Engine)
        is_unlimited = time is None and depth is None and nodes is None
        self.limits = checked_limits(time, depth, default_nodes if is_unlimited else nodes)
        self._engine = {"run": secrets.token_hex(8), **engine._settings}
        given = dict(zip(("time", "depth", "nodes"), self.limits, strict=True), **engine._settings)
        self.settings = {name: repr(value) for name, value in given.items()}
        if not is_word(evaluation := given["evaluation"], "learned", "classic", "trained"):
            self.settings["checksum of the weights"] = str(zlib.crc32(read_weights(evaluation)))

    def engine(self) -> Engine:
        return fresh_engine(**self._engine)

    def pool(self, executor: Executor | None, workers: int | None, scheduler: str | None) -> Workers:
        if executor is None and workers is None and scheduler is None:
            workers = max(1, available_cores() // self._engine["threads"])
        return Workers(executor, workers, scheduler)
