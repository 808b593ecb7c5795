"""The rows that a run has found so far, from which it resumes. docs/data-formats.md gives the format."""

import io
import json
import os
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from halma.bulk._tables import Values, parsed
from halma.errors import FileError

_KIND, _FORMAT = "halma rows", 1
_SECONDS_IN_A_LINE = 0.2
_TASKS_IN_A_LINE = 500


class Journal:
    """Each line has the rows of some tasks, and a checksum of those tasks, which tells if the input has changed."""

    def __init__(
        self, file: io.BufferedRandom, path: Path, columns: Sequence[str], settings: Mapping[str, object]
    ) -> None:
        self._file, self._path, self._width = file, path, len(columns)
        self._header = {"kind": _KIND, "format": _FORMAT, **settings, "columns": columns}
        self._done: list[tuple[object, Sequence[Values]]] = []
        self._due = 0.0

    def resume(self, tasks: Iterator[object]) -> Iterator[Sequence[Values]]:
        """Takes the tasks that are done out of `tasks`, and yields their rows."""
        stored, end = self._stored_header(), 0
        if self._file.peek(1):  # a run without any rows may simply be replaced
            self._compare(stored)
        for line in self._lines():
            if _checksum([task for _, task in zip(range(line["tasks"]), tasks, strict=False)]) != line["checksum"]:
                raise self._another_run("other input")
            end = self._file.tell()
            yield line["rows"]
        self._file.truncate(end)  # without a line that a kill has cut short
        if not end:
            self._write(self._header)

    def add(self, task: object, rows: Sequence[Values]) -> None:
        self._done.append((task, rows))  # in one step, which Ctrl-C cannot split
        if len(self._done) >= _TASKS_IN_A_LINE or time.monotonic() >= self._due:
            self.flush()

    def flush(self) -> None:
        done, self._done = self._done, []
        if done:
            tasks, rows = [task for task, _ in done], [row for _, rows in done for row in rows]
            self._write({"tasks": len(tasks), "checksum": _checksum(tasks), "rows": rows})
        self._due = time.monotonic() + _SECONDS_IN_A_LINE

    def rows(self) -> Iterator[Values]:
        self._stored_header()
        for line in self._lines():
            yield from line["rows"]
        if self._file.read(1):
            raise FileError(f"{self._path} was damaged during the run; repeat the command to mend it")

    def _write(self, line: object) -> None:
        self._file.seek(0, os.SEEK_END)
        self._file.write(f"{json.dumps(line, separators=(',', ':'))}\n".encode())
        self._file.flush()

    def _stored_header(self) -> dict[str, Any]:
        self._file.seek(0)
        if not (line := self._file.readline()):
            return {}
        header = _parsed(line)
        if header.get("kind") != _KIND:
            raise FileError(f"{self._path} is in the way, and is not an unfinished run; move it or choose another name")
        if header.get("format") != _FORMAT:
            raise FileError(f"{self._path} is not in format {_FORMAT}; it may come from a newer release of halma")
        return header

    def _lines(self) -> Iterator[dict[str, Any]]:
        """Up to the first that is not whole. Its tasks and all later ones are simply done again."""
        while text := self._file.readline():
            line = _parsed(text)
            is_whole = [type(line.get(key)) for key in ("tasks", "checksum", "rows")] == [int, int, list]
            if not is_whole or not all(isinstance(row, list) and len(row) == self._width for row in line["rows"]):
                self._file.seek(-len(text), os.SEEK_CUR)
                return
            yield line

    def _compare(self, stored: Mapping[str, object]) -> None:
        for key, value in json.loads(json.dumps(self._header)).items():
            if stored.get(key, value) != value:  # an earlier release may know fewer settings
                raise self._another_run(f"{key} {stored[key]} and not {value}")

    def _another_run(self, difference: str) -> FileError:
        return FileError(
            f"{self._path} holds a run with {difference}; repeat that run to resume it, or delete the file"
        )


def _parsed(line: bytes) -> dict[str, Any]:
    return found if line.endswith(b"\n") and isinstance(found := parsed(line), dict) else {}


def _checksum(tasks: list[object]) -> int:
    return zlib.crc32(json.dumps(tasks).encode())
