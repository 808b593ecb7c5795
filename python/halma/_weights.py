"""Finding and reading weights files."""

import hashlib
import os
from pathlib import Path

from halma import _checks
from halma.errors import FileError
from halma.rules import Rules
from halma.tables import cache_folder

_LARGEST_FILE = 2**21


def read_weights(path: object) -> bytes:
    if not isinstance(path, (str, os.PathLike)):
        raise _checks.WrongTypeError.of(
            "evaluation", '"learned", "classic", "trained" or the path of a weights file', path
        )
    try:
        with Path(path).open("rb") as file:
            weights = file.read(_LARGEST_FILE)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"cannot read the weights file {os.fspath(path)}: {cause}") from error
    if not weights:
        raise FileError(f"the weights file {os.fspath(path)} is empty")
    return weights


def trained_path(rules: Rules) -> Path:
    """Where `halma train` keeps the weights for these rules, however they are spelled."""
    return cache_folder() / f"trained-{hashlib.sha256(rules._core.canonical_text.encode()).hexdigest()[:16]}.weights"
