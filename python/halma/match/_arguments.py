"""A digest of the values that a bot carries with it, by which a resumed match knows it."""

import hashlib
import inspect
import random
from typing import Any


def arguments_digest(bot: object) -> str:
    """Of a partial's arguments, a function's defaults and closure, or an object's attributes, but not of any code.

    A pickle would not do: its bytes vary with line numbers and with the order of sets.
    """
    digest, waiting, seen = hashlib.sha256(), [bot], {}
    while waiting:
        value = waiting.pop()
        if isinstance(value, str | bytes | int | float | complex | None):
            digest.update(f"{value!r};".encode())
        elif isinstance(value, tuple) or id(value) not in seen:  # whether equal tuples are one object is an accident
            seen[id(value)] = value  # and kept alive, so that its id is not used again
            parts = _parts(value)
            digest.update(f"{type(value).__name__} {len(parts)};".encode())
            waiting += parts
    return digest.hexdigest()[:16]


def _parts(value: Any) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return [(key, value[key]) for key in sorted(value, key=_order)]
    if isinstance(value, set | frozenset):
        return sorted(value, key=_order)
    if inspect.isfunction(value):
        return [value.__name__, value.__defaults__, value.__kwdefaults__, *map(_contents, value.__closure__ or ())]
    if inspect.isclass(value) or inspect.ismodule(value):
        return [value.__name__]
    # An unseeded generator differs in every run, and is the same bot.
    if isinstance(value, random.Random) or type(value).__module__.startswith("numpy.random"):
        return []
    try:
        if hasattr(value, "tolist"):  # an array, whose pickle may hold its address
            return [repr(value.tolist())]
        reduced = value.__reduce_ex__(4)
    except Exception:  # only cloudpickle can take it apart
        return []
    return [reduced] if isinstance(reduced, str) else list(reduced[1:])


def _order(value: object) -> str:
    """A plain object's repr has its address."""
    return "" if type(value).__repr__ is object.__repr__ else repr(value)


def _contents(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # it has not been assigned yet
        return None
