"""Checks on a file that is still to be written, so that a bad name is refused before the work and not after it."""

import os
import reprlib
import tempfile
from pathlib import Path

from halma import ArgumentError, FileError
from halma.files import has_content, is_stream


def writable_path(name: str) -> Path:
    if name == "-":
        raise ArgumentError("this cannot go to standard output, so give a file's name and not -")
    path, streams = Path(name), is_stream(name)  # which refuses what is no file's name
    try:
        if path.is_dir():
            raise FileError(f"cannot write {name}: it is a folder")
        if not path.parent.is_dir():
            raise FileError(f"cannot write {name}: there is no folder {path.parent}")
        if path.exists() and not os.access(path, os.W_OK):
            raise FileError(f"cannot write {name}: it is read-only")
        if not streams:  # only trying tells of a full disk or a read-only one
            with tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent, buffering=0) as trial:
                trial.write(b"\n")
    except OSError as error:
        raise FileError(f"cannot write {name}: {error.strerror or error}") from error
    return path


def unused_path(name: str) -> Path:
    path = writable_path(name)
    if has_content(path):
        raise FileError(f"{name} exists already, and is not written over; choose another name")
    return path


def picture_path(name: str) -> Path:
    """Keeps a slip of the hand from putting SVG into a .png, or over a game's record."""
    path = writable_path(name)
    if path.suffix.lower() != ".svg" and not is_stream(path):
        raise ArgumentError(f"the picture is SVG, so its file's name has to end in .svg, unlike {reprlib.repr(name)}")
    return path


def stamp(file: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def same_file(one: str | Path | None, other: str | Path | None) -> bool:
    if one is None or other is None:
        return False
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return os.path.normcase(Path(one).absolute()) == os.path.normcase(Path(other).absolute())
