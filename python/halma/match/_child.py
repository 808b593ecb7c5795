"""A player's process: lines in and out, with a time limit on every wait."""

import contextlib
import math
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from halma._support._processes import kill_descendants
from halma.errors import ArgumentError

_POLL_SECONDS = 0.1
# A wait that takes this long means that we were not running ourselves: Ctrl-Z, or a laptop asleep.
_SUSPENDED_SECONDS = 0.6
_LONGEST_LINE = 1 << 16
_MOST_UNREAD_LINES = 1000
_SMALLEST_PIPE = 4096
_OUTSIDE_SIGNALS = ("SIGHUP", "SIGINT", "SIGKILL", "SIGTERM")


class PlayerFault(Exception):
    """The player forfeits. `kind` is "crash", "timeout", "out of time" or "illegal move"."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind, self.detail = kind, detail


class Stopwatch:
    """Counts only the time during which this process was running, provided that it is checked after every wait."""

    def __init__(self, timeout: float, on_clock: float = math.inf) -> None:
        self._timeout, self._on_clock = timeout, on_clock
        self.elapsed = 0.0
        self.was_suspended = False
        self._last = time.perf_counter()

    def check(self) -> None:
        """Raises PlayerFault once the time has run out."""
        now = time.perf_counter()
        gap, self._last = now - self._last, now
        if gap > _SUSPENDED_SECONDS:
            self.was_suspended = True
        else:
            self.elapsed += gap
        if self.elapsed <= min(self._timeout, self._on_clock):
            return
        if self._on_clock <= self._timeout:
            raise PlayerFault("out of time", f"no answer in the last {self._on_clock:.3f} s of its clock")
        raise PlayerFault("timeout", f"no answer within {self._timeout:g} s")


class Child:
    """Its standard error is ours, so that its author sees what it has to say."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        except OSError as error:
            raise ArgumentError(f"cannot start {command[0]}: {error.strerror or error}") from error
        self._input = cast("IO[bytes]", self._process.stdin)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closed = False
        # Pipes cannot be given a time limit on every platform, so a thread does the waiting.
        threading.Thread(target=self._read_lines, daemon=True).start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        """Never waits, provided that the process has read what it has answered."""
        data = "".join(f"{line}\n" for line in lines).encode()
        if len(data) <= _SMALLEST_PIPE:
            self._write(data)
        else:
            threading.Thread(target=self._write, args=[data], daemon=True).start()

    def receive(self, stopwatch: Stopwatch) -> str:
        """The next line. Raises PlayerFault if the process ends or the time runs out first."""
        while (line := self._next_line()) != b"":
            stopwatch.check()
            if line is not None:
                return line.decode(errors="replace")
        raise PlayerFault("crash", self.cause_of_death())

    def run_to_end(self, stopwatch: Stopwatch) -> None:
        """Gives it no input, and ignores its output. Raises PlayerFault if the time runs out first."""
        self._input.close()
        while self._next_line() != b"" and self.is_alive():
            stopwatch.check()
        while self.is_alive():  # it has closed its output
            time.sleep(0.001)
            stopwatch.check()
        stopwatch.check()

    def _next_line(self) -> bytes | None:
        """None if nothing comes within one wait, and an empty line once nothing more will."""
        was_alive = self.is_alive()
        try:
            return self._lines.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            return None if was_alive else b""  # a child of its own may hold the pipe open

    def close(self, patience: float = 0) -> None:
        """Kills it, unless it leaves within `patience` seconds."""
        try:
            self._process.wait(patience)
        except subprocess.TimeoutExpired:
            kill_descendants(self._process.pid)
            self._process.kill()
            self._process.wait()
        self._closed = True
        with contextlib.suppress(OSError):
            self._input.close()

    def _read_lines(self) -> None:
        with cast("IO[bytes]", self._process.stdout) as output:
            while not self._closed:
                if self._lines.qsize() > _MOST_UNREAD_LINES:
                    time.sleep(0.001)
                    continue
                line = output.readline(_LONGEST_LINE)
                self._lines.put(line)
                if not line:
                    return

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):  # `receive` reports a death
            self._input.write(data)
            self._input.flush()

    def cause_of_death(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        if status >= 0:
            return f"its process ended with status {status}"
        name = next((known.name for known in signal.Signals if known == -status), f"signal {-status}")
        if name in _OUTSIDE_SIGNALS:
            time.sleep(0.5)  # if the whole worker is being killed, it must not report a forfeit with its last breath
        return f"its process was ended by {name}"
