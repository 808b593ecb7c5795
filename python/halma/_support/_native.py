"""`Game` and `Move` are the core's own classes, so that a call costs no more than one on a list."""

import inspect
from types import GetSetDescriptorType, MethodDescriptorType
from typing import TypeVar

from halma import _core

T = TypeVar("T")


def native(declared: type[T]) -> type[T]:
    """Adds a class's members to the core's class of the same name, and returns that class.

    A member that the core implements is declared without a body, and gives it only its docstring and signature.
    """
    core: type[T] = getattr(_core, declared.__name__)
    for name, member in vars(declared).items():
        own = vars(core).get(name)
        if isinstance(member, property) and isinstance(own, GetSetDescriptorType):
            _core.document(own, member.__doc__ or "")
        elif isinstance(own, MethodDescriptorType):
            parameters = (
                one.name if one.default is one.empty else f"{one.name}={one.default!r}"
                for one in inspect.signature(member).parameters.values()
            )
            _core.document(own, f"{name}(${', '.join(parameters)})\n--\n\n{member.__doc__ or ''}")
        elif name not in ("__dict__", "__weakref__"):
            setattr(core, name, member)
    return core
