"""Files of training positions. docs/data-formats.md gives the format."""

import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from halma._support import _atomic, _checks
from halma.errors import FileError

FORMAT = 1
SAMPLE = np.dtype(
    [
        ("own", "u1", 32),
        ("others", "u1", 32),
        ("moves_to_go", "<f4"),
        ("lead", "<i2"),
        ("half_points", "u1"),
        ("moves_next", "u1"),
    ]
)
Samples = NDArray[np.void]
# Unpacked. A job writes about two megabytes.
_MOST_BYTES = 2**30


def write_games(path: Path, games: Mapping[str, Samples]) -> None:
    with _atomic.replacing(path) as file:
        np.savez_compressed(
            file,
            format=FORMAT,
            variants=list(games),
            counts=[len(samples) for samples in games.values()],
            samples=np.concatenate(list(games.values())),
        )


def read_games(path: str | os.PathLike[str]) -> dict[str, Samples]:
    """The positions in one file that `train` has written, by variant, as arrays of `SAMPLE`."""
    name = _checks.path("path", path)
    try:
        with Path(name).open("rb") as file, zipfile.ZipFile(file) as archive, np.lib.npyio.NpzFile(file) as arrays:
            if sum(part.file_size for part in archive.infolist()) > _MOST_BYTES:
                raise FileError(f"{name} holds more than a gigabyte of games")
            if (found := int(arrays["format"])) != FORMAT:
                raise FileError(f"{name} is in format {found}, which takes a newer release of halma")
            variants, counts, samples = arrays["variants"].tolist(), arrays["counts"], arrays["samples"]
            if samples.dtype != SAMPLE or samples.shape != (counts.sum(),) or (counts < 0).any():
                raise FileError(f"{name} is damaged")
            return dict(zip(map(str, variants), np.split(samples, np.cumsum(counts)[:-1]), strict=True))
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror or error}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, MemoryError) as error:
        raise FileError(f"{name} is not a file of training games, or is damaged") from error
