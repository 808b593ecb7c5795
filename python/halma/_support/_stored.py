"""Pickles carry a format version, so that later releases can still open them."""

import copyreg
import dataclasses
from typing import Any, ClassVar, TypeVar

from halma.errors import FileError

PICKLE_FORMAT = 1

T = TypeVar("T", bound="Copyable")


def pack(**fields: object) -> dict[str, object]:
    return {"format": PICKLE_FORMAT, **fields}


def unpack(state: object, *names: str) -> list[Any]:
    """The named fields of a state that `pack` made."""
    if not isinstance(state, dict) or "format" not in state:
        raise FileError("this pickle is damaged: it has no format version")
    if type(state["format"]) is not int or state["format"] != PICKLE_FORMAT:
        raise FileError(f"this pickle is not in format {PICKLE_FORMAT}; it may come from a newer release of halma")
    if missing := [name for name in names if name not in state]:
        raise FileError(f"this pickle is damaged: it lacks {missing[0]}")
    return [state[name] for name in names]


def added_later(state: object, **defaults: object) -> dict[str, Any]:
    """Fields that older pickles lack."""
    unpack(state)
    assert isinstance(state, dict)
    return {name: state.get(name, default) for name, default in defaults.items()}


def reduce(instance: Any) -> tuple[object, ...]:
    """What pickle does by itself from protocol 2 on. For a class of the core, the earlier protocols have to be told."""
    return copyreg.__newobj__, (type(instance),), instance.__getstate__()  # type: ignore[attr-defined]


class Versioned:
    """Gives a dataclass a pickle with a version."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _added_later: ClassVar[tuple[str, ...]] = ()  # fields that older pickles lack; they get their defaults

    def __getstate__(self) -> dict[str, object]:
        return pack(**vars(self))

    def __setstate__(self, state: object) -> None:
        names = [field.name for field in dataclasses.fields(self)]
        if isinstance(state, dict):
            state = {name: self.__dataclass_fields__[name].default for name in self._added_later} | state
        vars(self).update(zip(names, unpack(state, *names), strict=True))


class Copyable:
    """Sends the `copy` module to the class's own `copy`, which is quicker than a pickle."""

    __slots__ = ()

    def copy(self: T) -> T:
        raise NotImplementedError

    def __copy__(self: T) -> T:
        return self.copy()

    def __deepcopy__(self: T, memo: object) -> T:
        return self.copy()
