"""How long this process has been running."""

import sys
import time


def seconds() -> float:
    import psutil

    began = psutil.Process().create_time()
    if sys.platform == "linux":  # which dates a process from the boot, and the boot only to the second
        return max(0.0, time.clock_gettime(time.CLOCK_BOOTTIME) - (began - psutil.boot_time()))
    return max(0.0, time.time() - began)
