"""Checks on the arrays that callers give."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halma import _core
from halma._support import _checks
from halma.errors import ArgumentError

Layout = tuple[tuple[int, ...], np.dtype[Any]]

_KINDS = {"b": "booleans", "iu": "whole numbers", "biuf": "numbers"}


def of(name: str, values: ArrayLike, dtype_kinds: str, shape: tuple[int] | None = None) -> NDArray[Any]:
    if isinstance(values, range):  # which may be too long for any memory
        values = _checks.items(name, values, _KINDS[dtype_kinds], _core.MAX_BATCH_GAMES)
    try:
        array = np.asarray(values)
    except (TypeError, ValueError) as error:
        raise _checks.WrongTypeError(f"{name} has to be an array of {_KINDS[dtype_kinds]}: {error}") from None
    if shape is not None and array.shape != shape:
        raise ArgumentError(f"{name} has to have shape {shape}, one for each game, not {array.shape}")
    if array.size and array.dtype.kind not in dtype_kinds:  # numpy takes an empty list for floats
        raise _checks.WrongTypeError(f"{name} has to hold {_KINDS[dtype_kinds]}, not {array.dtype}")
    return array


def writable(name: str, array: object, layout: Layout) -> NDArray[Any]:
    """The core writes straight into it, so no conversion will do."""
    if not isinstance(array, np.ndarray):
        raise _checks.WrongTypeError.of(name, "a numpy array", array)
    if (array.shape, array.dtype) != layout:
        shape, dtype = layout
        raise ArgumentError(f"{name} has to be {dtype} of shape {shape}, not {array.dtype} of shape {array.shape}")
    if not array.flags.carray:
        raise ArgumentError(f"{name} has to be writable, aligned and C-contiguous")
    return array
