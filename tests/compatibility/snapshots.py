"""A snapshot has one promise to a line."""

import re

HOW_TO_RECORD = "`HALMA_RECORD=1 pytest tests/compatibility`"


def compare(promised, found):
    """The promises that are broken, and the lines that are new."""
    added = sorted(set(found) - set(promised))
    gone = sorted(set(promised) - set(found))
    changed = [old for old in gone if not any(only_adds_options(old, new) for new in added)]
    return [old for old in changed if old.removesuffix(" (required)") not in added], added  # now optional


def only_adds_options(old, new):
    """Whether `new` is the signature `old` with optional parameters at its end."""
    head = old.removesuffix(")")
    separator = "" if head.endswith("(") else ", "
    rest = new.removeprefix(head + separator)
    return head != old and rest != new and bool(re.fullmatch(r"((\*|\w+=(\(.*?\)|[^,]+))(, |\)$))+", rest))


def key_paths(value, maps=(), path=""):
    """Where each key stands in a JSON value. The keys of the objects named in `maps` are data, and become `*`."""
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, maps, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if path.rpartition('.')[2] in maps else key}"
            yield inner
            yield from key_paths(item, maps, inner)
