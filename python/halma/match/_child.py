"""A player's process: lines in and out, with a time limit on every wait."""

import contextlib
import math
import os
import queue
import select
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from halma._support._processes import kill_descendants
from halma.errors import ArgumentError

_POLL_SECONDS = 0.1
# A wait that takes this long means that we were not running ourselves: Ctrl-Z, or a laptop asleep.
_SUSPENDED_SECONDS = 0.6
_LONGEST_LINE = 1 << 16
_MOST_UNREAD_CHUNKS = 100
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


class _PolledPipe:
    """Waits in the caller's own thread, which saves two switches of thread for each answer."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._descriptor, self._poll = pipe, pipe.fileno(), select.poll()
        self._poll.register(pipe, select.POLLIN)

    def read(self) -> bytes | None:
        """None if nothing comes within one wait, and no bytes at the end."""
        return os.read(self._descriptor, _LONGEST_LINE) if self._poll.poll(1000 * _POLL_SECONDS) else None

    def close(self) -> None:
        self._pipe.close()


class _ThreadedPipe:
    """The same for Windows, where a pipe cannot be polled."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closed = False
        threading.Thread(target=self._read_all, args=[pipe], daemon=True).start()

    def read(self) -> bytes | None:
        try:
            return self._chunks.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._closed = True

    def _read_all(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._closed:
                if self._chunks.qsize() > _MOST_UNREAD_CHUNKS:
                    time.sleep(0.001)
                    continue
                self._chunks.put(chunk := os.read(pipe.fileno(), _LONGEST_LINE))
                if not chunk:
                    return


_Pipe = _PolledPipe if hasattr(select, "poll") else _ThreadedPipe


class Child:
    """Its standard error is ours, so that its author sees what it has to say."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        except OSError as error:
            raise ArgumentError(f"cannot start {command[0]}: {error.strerror or error}") from error
        self._input = cast("IO[bytes]", self._process.stdin)
        self._output = _Pipe(cast("IO[bytes]", self._process.stdout))
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        self._has_ended = False

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        """Never waits, provided that the process has read what it has answered."""
        data = ("\n".join(lines) + "\n").encode()
        if len(data) <= _SMALLEST_PIPE:
            self._write(data)
        else:
            threading.Thread(target=self._write, args=[data], daemon=True).start()

    def receive(self, stopwatch: Stopwatch) -> str:
        """The next line. Raises PlayerFault if the process ends or the time runs out first."""
        while True:
            if not self._lines and (self._has_ended or not self._read_lines()):
                raise PlayerFault("crash", self.cause_of_death())
            stopwatch.check()
            if self._lines:
                return self._lines.popleft().decode(errors="replace")

    def run_to_end(self, stopwatch: Stopwatch) -> None:
        """Gives it no input, and ignores its output. Raises PlayerFault if the time runs out first."""
        self._input.close()
        while self._read() != b"" and self.is_alive():
            stopwatch.check()
        while self.is_alive():  # it has closed its output
            time.sleep(0.001)
            stopwatch.check()
        stopwatch.check()

    def _read_lines(self) -> bool:
        """Takes in what comes within one wait. Returns False if there is no line, and never will be."""
        if (chunk := self._read()) is None:
            return True
        self._lines += (self._unfinished + chunk).split(b"\n")
        self._unfinished, self._has_ended = b"", not chunk
        if not self._lines[-1] or (chunk and len(self._lines[-1]) < _LONGEST_LINE):
            self._unfinished = self._lines.pop()
        return bool(chunk or self._lines)

    def _read(self) -> bytes | None:
        """None if nothing comes within one wait, and no bytes once nothing more will."""
        chunk = self._output.read()
        if chunk is None and not self.is_alive():  # a child of its own may hold the pipe open
            return self._output.read() or b""
        return chunk

    def close(self, patience: float = 0) -> None:
        """Kills it, unless it leaves within `patience` seconds."""
        try:
            self._process.wait(patience)
        except subprocess.TimeoutExpired:
            kill_descendants(self._process.pid)
            self._process.kill()
            self._process.wait()
        self._output.close()
        with contextlib.suppress(OSError):
            self._input.close()

    def _write(self, data: bytes) -> None:
        try:
            self._input.write(data)
            self._input.flush()
        except (OSError, ValueError):
            pass  # `receive` reports a death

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
