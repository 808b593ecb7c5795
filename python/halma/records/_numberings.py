"""The ways in which programs number a board's squares, by one number each or by coordinates."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from halma._support import _checks
from halma.errors import ArgumentError
from halma.records._views import View, views
from halma.rules import Rules

Key = tuple[int, ...]

_EXAMPLE = re.compile(r"([a-z]\d{1,2})\s*[=:]\s*[(\[]?\s*(-?\d{1,3}(?:\s*,\s*-?\d{1,3}){0,2})\b[)\]]?[\s,;]*")


@dataclass(frozen=True, eq=False)
class Numbering:
    keys: dict[str, Key]

    @property
    def arity(self) -> int:
        return len(self.keys["a1"])

    @functools.cached_property
    def squares(self) -> dict[Key, str]:
        return {key: square for square, key in self.keys.items()}

    def agrees_with(self, examples: dict[str, Key]) -> bool:
        return all(self.keys.get(square) == key for square, key in examples.items())


@functools.lru_cache(maxsize=16)
def numberings(rules: Rules) -> list[Numbering]:
    """The most usual come first."""
    usual_first = sorted(views(rules), key=lambda view: view.oddness)
    tables = (dict(zip(view.squares, keys, strict=True)) for view in usual_first for keys in _key_lists(view))
    return [Numbering(keys) for keys in {tuple(map(keys.get, rules.squares)): keys for keys in tables}.values()]


def _key_lists(view: View) -> Iterator[list[Key]]:
    """Each has the squares' keys in reading order."""
    places: list[Key] = [view.places[square] for square in view.squares]
    from_zero: list[list[Key]] = [[(index,) for index in range(len(places))]]
    if view.rules.star:
        centre = len(view.widths) // 2
        yield places
        yield [(q, -r) for q, r in places]
        yield [(q, r, -q - r) for q, r in places]
        doubled = [(2 * q + r + 3 * centre // 2, r + centre) for q, r in places]  # the columns of a drawing
        pairs: list[list[Key]] = [
            [(q + centre, r + centre) for q, r in places],
            [(q + centre, centre - r) for q, r in places],
            [(column, row) for column, row in doubled],
            [(column // 2, row) for column, row in doubled],
            [((column + 1) // 2, row) for column, row in doubled],
            [(place, row) for row, width in enumerate(view.widths) for place in range(width)],
        ]
        from_zero += pairs + [[key[::-1] for key in keys] for keys in pairs]
    else:
        from_zero.append(places)
    for keys in from_zero:
        yield keys
        yield [tuple(number + 1 for number in key) for key in keys]


def describe(numbering: Numbering, rules: Rules) -> str:
    """The fewest examples that tell it from the others, as `parse_examples` takes them."""
    others = [other for other in numberings(rules) if other.keys != numbering.keys]
    examples: dict[str, Key] = {}
    for square in itertools.chain(rules.squares[:2], rules.squares):
        left = [other for other in others if other.keys[square] == numbering.keys[square]]
        if len(examples) < 2 or len(left) < len(others):
            examples[square], others = numbering.keys[square], left
    return " ".join(f"{square}={','.join(map(str, key))}" for square, key in examples.items())


def parse_examples(text: object) -> dict[str, Key]:
    plain = _checks.text("numbering", text).strip().lower()
    if not plain or _EXAMPLE.sub("", plain):
        raise ArgumentError(
            f'a numbering gives some squares\' numbers, as in "a1=0 b1=1" or "a1=0,7 b1=1,7", not {_checks.shown(text)}'
        )
    return {square: tuple(map(int, key.split(","))) for square, key in _EXAMPLE.findall(plain)}
