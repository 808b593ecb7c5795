"""What the tests of the golden files share."""

HOW_TO_RECORD = "`HALMA_RECORD=1 pytest tests/compatibility`"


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
