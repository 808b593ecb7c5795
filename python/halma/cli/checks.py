"""Checks on flags, for values that the library would refuse only after a long wait, or by another name."""

import reprlib

from halma import ArgumentError

_MOST_SECONDS = 1e7


def in_range(name: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise ArgumentError(f"{name} has to be from {low:,} to {high:,}, not {reprlib.repr(value)}")
    return value


def seconds(name: str, value: float, most: float = _MOST_SECONDS) -> float:
    if not 0 < value <= most:
        raise ArgumentError(f"{name} has to be above 0 and at most {most:,.0f} seconds, not {value}")
    return value
