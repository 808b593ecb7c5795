"""Ending what a process has started."""

import contextlib


def kill_descendants(pid: int) -> None:
    """Children stay in our process group, so that Ctrl-Z pauses them too. They have to be found one by one."""
    import psutil

    with contextlib.suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
