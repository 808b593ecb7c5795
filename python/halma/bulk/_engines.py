"""Searches whose results do not depend on what their worker has searched before."""

import threading
from typing import Any

from halma.engine import Engine

_kept = threading.local()


def fresh_engine(run: str = "", **settings: Any) -> Engine:
    """As good as `Engine(**settings)`, until this thread's next call. A new `run` reads the engine's files again."""
    if getattr(_kept, "key", None) != (run, settings):
        _kept.engine, _kept.key = Engine(**settings), (run, settings)
    engine: Engine = _kept.engine
    engine.reset()
    return engine
