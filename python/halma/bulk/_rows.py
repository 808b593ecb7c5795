"""A run of tasks, each of which gives some rows."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from halma._support import _atomic, _checks
from halma._support._executors import Workers
from halma._support._locks import locked
from halma.bulk._journal import Journal
from halma.bulk._tables import Row, Values, writer_for
from halma.errors import FileError, StateError
from halma.files import has_content

OnProgress = Callable[[int, float | None], object]
_Results = Generator[tuple[object, Sequence[Values], float | None], None, None]


class Rows(Iterator[Row]):
    """An iterator of flat dicts, in the order of the input. The work begins when you read or `save` them.

    `columns` has the keys of every row. `count` is the number of rows so far, `errors` is how many of them have an
    error, and `first_error` is the first of those, or None.
    """

    def __init__(
        self,
        columns: tuple[str, ...],
        tasks: Iterable[tuple[Any, float | None]],
        work: Callable[[Any], Sequence[Values]],
        settings: Mapping[str, object],
        pool: Workers,
        on_progress: OnProgress | None,
    ) -> None:
        # Each task comes with the share of the run that is done after it. It is JSON, and so are the settings.
        _checks.callback("on_progress", on_progress)
        self.columns, self.count, self.errors = columns, 0, 0
        self.first_error: Row | None = None
        self._tasks, self._settings, self._on_progress = iter(tasks), settings, on_progress
        self._results = _results(self._tasks, work, pool)  # no method, so that dropping the rows ends the workers
        self._ready: deque[Values] = deque()
        self._has_begun = False

    def __next__(self) -> Row:
        self._has_begun = True
        while not self._ready:
            _, rows, share = next(self._results)
            self._ready += rows
            self._note(rows, share)
        return dict(zip(self.columns, self._ready.popleft(), strict=True))

    def close(self) -> None:
        """Abandons the rows that are left, and ends the workers."""
        self._has_begun = True
        self._ready.clear()
        self._results.close()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes all the rows to a new .parquet, .csv or .jsonl file.

        Until the end they are kept beside it, in a file whose name has `.unfinished` added. After Ctrl-C or a kill,
        a repeat of the run goes on from there.
        """
        target = _checks.path("path", path)
        write, unfinished = writer_for(target), Path(f"{target}.unfinished")
        if self._has_begun:
            raise StateError("some of these rows have been taken already, so they cannot all be saved")
        try:
            with locked(unfinished, f"another run is writing {target}; wait for it to end, or choose another name"):
                _require_unused(target)
                with unfinished.open("a+b") as file:
                    journal = Journal(file, unfinished, self.columns, self._settings)
                    self._fill(journal)
                    _require_unused(target)
                    with _atomic.replacing(target) as stream:
                        write(stream, self.columns, journal.rows())
                unfinished.unlink()
        except FileError:
            raise
        except OSError as error:
            raise FileError(f"cannot write {target}: {error.strerror or error}") from error

    def _fill(self, journal: Journal) -> None:
        with contextlib.ExitStack() as stack:
            stack.callback(self.close)
            stack.callback(journal.flush)
            for rows in journal.resume(task for task, _ in self._tasks):
                self._note(rows, None)
            for task, rows, share in self._results:
                journal.add(task, rows)
                self._note(rows, share)

    def _note(self, rows: Sequence[Values], share: float | None) -> None:
        self.count += len(rows)
        for row in rows:
            if row[-1] is not None:  # the last column is always the error
                self.errors += 1
                self.first_error = self.first_error or dict(zip(self.columns, row, strict=True))
        if self._on_progress:
            self._on_progress(self.count, share)


def _results(
    tasks: Iterator[tuple[Any, float | None]], work: Callable[[Any], Sequence[Values]], pool: Workers
) -> _Results:
    begun: deque[tuple[Any, float | None]] = deque()

    def beginning() -> Iterator[Any]:
        for pair in tasks:
            begun.append(pair)
            yield pair[0]

    with pool, contextlib.closing(pool.map(work, beginning())) as results:
        for rows in results:
            task, share = begun.popleft()
            yield task, rows, share


def _require_unused(target: Path) -> None:
    if has_content(target) or os.path.isdir(target):  # noqa: PTH112 - Path's may raise
        raise FileError(f"{target} exists already, and is not written over; choose another name")
