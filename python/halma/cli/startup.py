"""How long this process has been running."""

import time

# No platform tells exactly when a process began. Until here it was all but always at work, so its CPU time stands in.
_BEGAN = time.perf_counter() - time.process_time()


def seconds() -> float:
    return time.perf_counter() - _BEGAN
