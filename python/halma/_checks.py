"""Argument checks, so that nothing reaches the core in a form that it cannot take."""

import math
import numbers
import operator
import reprlib
from typing import TypeVar

from halma.errors import ArgumentError

T = TypeVar("T")


class WrongTypeError(ArgumentError, TypeError):
    """Caught by `except HalmaError` and by `except TypeError` alike."""

    @classmethod
    def of(cls, name: str, expected: str, value: object) -> "WrongTypeError":
        return cls(f"{name} has to be {expected}, not {type(value).__name__}")


def shown(value: object) -> str:
    """A short repr for an error message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr refuses very long integers
        return "a number that large"
    return reprlib.repr(value)


def integer(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise WrongTypeError.of(name, "a whole number", value)
    number = operator.index(value)
    if not low <= number <= high:
        raise ArgumentError(f"{name} has to be from {low:,} to {high:,}, not {shown(number)}")
    return number


def seed(value: object) -> int:
    return integer("seed", value, -(2**63), 2**64 - 1)


def seconds(name: str, value: object, most: float = 1e7) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise WrongTypeError.of(name, "a number of seconds", value)
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not 0 < number <= most:
        raise ArgumentError(f"{name} has to be above 0 and at most {most:,.0f} seconds, not {shown(value)}")
    return number


def text(name: str, value: object) -> str:
    """The string, with lone surrogates escaped, because the core takes UTF-8."""
    if not isinstance(value, str):
        raise WrongTypeError.of(name, "a string", value)
    return value if value.isascii() else value.encode(errors="backslashreplace").decode()


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise WrongTypeError.of(name, f"a {kind.__name__}", value)
    return value
