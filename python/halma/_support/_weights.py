"""Finding and reading weights files."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from halma._support import _checks
from halma._support._cache import cache_folder
from halma.errors import FileError

if TYPE_CHECKING:
    from halma.rules import Rules

_LARGEST_FILE = 2**21


def is_word(evaluation: object, *words: str) -> bool:
    """Whether `evaluation` is one of the words and not a path."""
    return isinstance(evaluation, str) and evaluation in words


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
    return _cached(rules.canonical_text)


def _cached(canonical_text: str) -> Path:
    import hashlib  # it loads OpenSSL, which would delay every first engine

    return cache_folder() / f"trained-{hashlib.sha256(canonical_text.encode()).hexdigest()[:16]}.weights"


def trained_file(rules: Rules) -> Path:
    """Training is a race under win=filled anyway, so the plain rules' weights also serve a match that adds it."""
    for path in trained_path(rules), _cached(rules.canonical_text.replace(",win=filled", "")):
        if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a folder that we may not enter
            return path
    raise FileError(f"no weights have been trained for {rules}; to train some, run: halma train --variant {rules}")
