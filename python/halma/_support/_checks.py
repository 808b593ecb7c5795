"""Argument checks, so that nothing reaches the core in a form that it cannot take."""

import itertools
import math
import numbers
import operator
import os
import reprlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from halma.errors import ArgumentError

T = TypeVar("T")


class WrongTypeError(ArgumentError, TypeError):
    """Caught by `except HalmaError` and by `except TypeError` alike."""

    @classmethod
    def of(cls, name: str, expected: str, value: object) -> "WrongTypeError":
        return cls(f"{name} has to be {expected}, not {type(value).__name__}")


class _ShortRepr(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        return "a number that large" if number.bit_length() > 128 else repr(number)  # repr refuses very long ones


def shown(value: object) -> str:
    """A short repr for an error message."""
    return _ShortRepr().repr(value)


def integer(name: str, value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise WrongTypeError.of(name, "a whole number", value)
    try:
        number = operator.index(value)
    except TypeError:  # every array and tensor has __index__, but it works only for a lone integer
        raise WrongTypeError(f"{name} has to be one whole number, not {shown(value)}") from None
    if not low <= number <= high:
        raise ArgumentError(f"{name} has to be from {low:,} to {high:,}, not {shown(number)}")
    return number


def seed(value: object) -> int:
    return integer("seed", value, -(2**63), 2**64 - 1)


def seed_or_random(value: object) -> int:
    """The 64 bits that the core takes. None draws them."""
    return int.from_bytes(os.urandom(8), "little") if value is None else seed(value) % 2**64


def seconds(name: str, value: object, most: float = 1e7, *, may_be_zero: bool = False) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise WrongTypeError.of(name, "a number of seconds", value)
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not (0 < number <= most or (may_be_zero and number == 0)):
        least = "at least 0" if may_be_zero else "above 0"
        raise ArgumentError(f"{name} has to be {least} and at most {most:,.0f} seconds, not {shown(value)}")
    return number


def text(name: str, value: object) -> str:
    """The string, with lone surrogates escaped, because the core takes UTF-8."""
    if not isinstance(value, str):
        raise WrongTypeError.of(name, "a string", value)
    return value if value.isascii() else value.encode(errors="backslashreplace").decode()


def flag(name: str, value: object) -> bool:
    try:
        return bool(value)
    except (TypeError, ValueError):  # an array
        raise WrongTypeError.of(name, "true or false", value) from None


def callback(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise WrongTypeError.of(name, "a function", value)


def iterator(name: str, value: Any, expected: str) -> Iterator[Any]:
    """Over anything iterable but text."""
    try:
        if isinstance(value, str | bytes | bytearray):
            raise TypeError
        return iter(value)  # type: ignore[no-any-return]
    except TypeError:
        raise WrongTypeError.of(name, expected, value) from None


def items(name: str, value: object, expected: str, most: int) -> list[Any]:
    """The items of anything iterable but text. It may be endless."""
    listed = list(itertools.islice(iterator(name, value, expected), most + 1))
    if len(listed) > most:
        raise ArgumentError(f"{name} has more than {most:,} items")
    return listed


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise WrongTypeError.of(name, "a string or a path", value)
    spelt = os.fsdecode(value)
    try:
        is_valid = bool(spelt) and b"\0" not in os.fsencode(spelt)
    except UnicodeError:
        is_valid = False
    if not is_valid:
        raise ArgumentError(f"{shown(spelt)} is not the name of a file")
    return Path(spelt)


def absolute_path(value: object) -> Path:
    """It still names the file after a change of folder, or in another process."""
    return Path(os.path.expanduser(path("path", value))).absolute()  # noqa: PTH111 - Path's raises for an unknown user


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise WrongTypeError.of(name, f"a {kind.__name__}", value)
    return value
