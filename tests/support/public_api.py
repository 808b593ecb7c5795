"""Finds the public Python API by looking at the package."""

import inspect

import halma
from specimens import SPECIMENS

AREAS = ("basilinda", "bulk", "envs", "files", "match", "records", "svg", "training")


def exported():
    """By name within `halma`."""
    found = {name: getattr(halma, name) for name in halma.__all__}
    for area in AREAS:
        module = getattr(halma, area)
        found |= {f"{area}.{name}": getattr(module, name) for name in module.__all__}
    return found


def classes():
    """Those that are exported, and those that are only returned."""
    returned = {name: type(make()) for name, make in SPECIMENS.items()}
    return returned | {name: value for name, value in exported().items() if inspect.isclass(value)}


def members(kind):
    """The public members that this package gives the class."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("halma.")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {name: getattr(kind, name, None) for name in sorted(names) if not name.startswith("_")}


def parameters(function):
    found = inspect.signature(function).parameters
    return [parameter for name, parameter in found.items() if name != "self" and not name.startswith("_")]
