import enum
import inspect

import halma
import public_api

PROTOCOLS = ("__eq__", "__hash__", "__len__", "__str__", "_repr_svg_")


def signature(function):
    bare = [parameter.replace(annotation=parameter.empty) for parameter in public_api.parameters(function)]
    return str(inspect.Signature(bare))


def class_lines(name, kind):
    if issubclass(kind, Exception):
        yield f"{name} extends {kind.__base__.__name__}"
    elif issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    else:
        if name.startswith("halma."):
            yield name + signature(kind)
        for member, value in public_api.members(kind).items():
            yield f"{name}.{member}{signature(value) if callable(value) else ''}"
        for protocol in PROTOCOLS:
            method = getattr(kind, protocol, None)
            is_ours = getattr(getattr(method, "__objclass__", method), "__module__", "").startswith("halma.")
            if is_ours and (kind, protocol) != (halma.match.Player, "__hash__"):  # its options are a dict
                yield f"{name}.{protocol}"


def python_lines():
    exported, classes = public_api.exported(), public_api.classes()
    for name, value in exported.items():
        if name not in classes:
            yield f"halma.{name}{signature(value) if callable(value) else ''}"
    for name, kind in classes.items():
        yield from class_lines(f"halma.{name}" if name in exported else f"returned {name}", kind)


def test_names_and_signatures(keeps_promise):
    keeps_promise("python.txt", list(python_lines()))


def test_the_package_lists_only_what_is_public():
    assert {name for name in dir(halma) if not name.startswith("_")} == {*halma.__all__, *public_api.AREAS}
    assert "__version__" in dir(halma)
