"""Turns files, folders, games, FENs and rows into tasks."""

import contextlib
import io
import itertools
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from pathlib import Path
from typing import IO, Any

from halma import _core
from halma._support import _checks
from halma.bulk._games import Task, task_of
from halma.bulk._tables import holds_rows, rows_or_errors
from halma.errors import ArgumentError, FileError, HalmaError
from halma.files import printable
from halma.game import Game
from halma.records._hints import Entry, Hints, checked_hints, rules_named
from halma.records._reading import AssumptionWarning, name_of
from halma.records._record import Record
from halma.records._streaming import stream_entries
from halma.rules import Rules

Item = str | os.PathLike[str] | IO[bytes] | Game | Record | Mapping[str, Any]
Source = Item | Iterable[Item]
Tasks = Iterator[tuple[Task, float | None]]  # each with the share that has been read, if that is known

_GAME_FILES = (".halma", ".fen", ".pgn", ".txt")
_FEN = re.compile(r"\s*(?:\w*/)+\w*\s+\w(?:\s+\S*[0-9])?\s*$|\s*(?:[0-9A-Fa-f]+/){3}[^.]*$")  # also a damaged one
_READING = {"turn", "corner", "move_number", "numbering", "encoding", "as_flags"}


def read_tasks(source: Source, variant: str | Rules | None, reading: Mapping[str, Any] | None) -> Tasks:
    """A missing file is refused at once, unless it is one string among several, and so may be a bad position."""
    keywords = {} if reading is None else _checks.instance("reading", reading, dict)
    if not keywords.keys() <= _READING:
        raise ArgumentError(f"reading takes only the keys {', '.join(sorted(_READING))}")
    reader = _Reader(checked_hints(variant, **keywords))
    items: Any = source
    if isinstance(source, str | os.PathLike | Game | Record | Mapping) or hasattr(source, "read"):
        items = _expanded(source)
    elif isinstance(source, list | tuple):
        items = [one for item in source for one in (_expanded(item) if isinstance(item, os.PathLike) else [item])]
    waiting = _checks.iterator("source", items, "a file, a game or a FEN, or several of them")
    return reader.tasks(waiting, len(items) if isinstance(items, Sized) and not isinstance(items, range) else None)


def files_in(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The file itself, or a folder's files of these kinds, with game-9999 before game-10000."""
    try:
        if not path.is_dir():
            path.stat()
            return [path]
        files = [file for file in path.iterdir() if file.suffix.lower() in suffixes and not file.name.startswith(".")]
    except OSError as error:
        raise FileError(f"cannot read {name_of(path)}: {error.strerror or error}") from error
    if not files:
        raise FileError(f"the folder {name_of(path)} has no file whose name ends in {' or '.join(suffixes)}")
    return sorted(files, key=lambda file: (re.sub("[0-9]+", lambda digits: digits[0].zfill(20), file.name), file))


def _expanded(item: object) -> list[Any]:
    is_fen = isinstance(item, str) and _FEN.match(item) and not os.path.lexists(item)
    is_path = isinstance(item, str | os.PathLike) and not is_fen
    return files_in(_checks.path("source", item), _GAME_FILES) if is_path else [item]


class _Reader:
    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._stated: set[str] = set()

    def tasks(self, items: Iterator[object], total: int | None) -> Tasks:
        for at, item in enumerate(items):
            for task, share in self._item(item, at + 1):
                yield task, None if total is None or share is None else (at + share) / total

    def _item(self, item: Any, number: int) -> Tasks:
        if hasattr(item, "read"):
            yield from self._file(item)
            return
        try:
            parts = _expanded(item)
        except HalmaError as error:
            yield Task(None, number, error=f"{_checks.shown(item)} is no FEN, and {error}"), 1
            return
        for at, part in enumerate(parts):
            found = self._file(part) if isinstance(part, Path) else [(self._single(part, None, number), 1.0)]
            yield from ((task, share and (at + share) / len(parts)) for task, share in found)

    def _single(self, item: object, source: str | None, number: int) -> Task:
        if isinstance(item, FileError):
            return Task(source, number, error=printable(str(item)))
        if isinstance(item, Game | Record):
            return task_of(source, number, item)
        fen, variant = (item.get("fen"), item.get("variant")) if isinstance(item, Mapping) else (item, None)
        try:
            if fen is None:
                raise FileError("there is no FEN here")
            fen = _checks.text("a FEN", fen)
            rules = self._hints.rules(rules_named(_checks.text("variant", variant)) if variant else None)
            name = str(rules) if rules else _core.plain_variant(fen, self._hints.option("variant"))
        except HalmaError as error:
            return Task(source, number, error=str(error))
        return Task(source, number, name, fen)

    def _file(self, file: Any) -> Tasks:
        name, numbers = name_of(file) or None, itertools.count(1)
        try:
            if isinstance(file, Path) and file.is_file() and holds_rows(file):
                yield from ((self._single(row, name, next(numbers)), None) for row in rows_or_errors(file))
                return
            with _opened(file) as stream:
                size = file.stat().st_size if isinstance(file, Path) else 0
                for entry, read in stream_entries(stream, self._hints):
                    item = self._record(entry, name) if isinstance(entry, Entry) else entry
                    yield self._single(item, name, next(numbers)), min(1, read / size) if size else None
        except (OSError, UnicodeError, HalmaError) as error:
            cause = str(error) if isinstance(error, HalmaError) else f"cannot read it: {error.args[-1]}"
            yield Task(name, next(numbers), error=printable(cause)), 1

    def _record(self, entry: Entry, name: str | None) -> Record:
        assumptions = entry.assumptions
        if entry.variant_assumed and self._hints.as_flags:  # as the other commands do
            assumptions = [f"the variant is {entry.record.game.rules}; --variant changes that", *assumptions]
        for assumption in assumptions:
            if assumption not in self._stated:
                self._stated.add(assumption)
                warnings.warn(f"{name or 'the input'}: assuming that {assumption}", AssumptionWarning, stacklevel=1)
        return entry.record


@contextlib.contextmanager
def _opened(file: Any) -> Iterator[io.BufferedReader]:
    """The bytes of a path or of an open file, which stays open."""
    if isinstance(file, Path):
        with file.open("rb") as stream:
            yield stream
        return
    file = getattr(file, "buffer", file)
    if isinstance(file.read(0), str):
        file = io.BytesIO(file.read().encode(errors="backslashreplace"))
    stream = io.BufferedReader(file)
    try:
        yield stream
    finally:
        stream.detach()
