"""What the caller says about a file, and what the reader found or had to assume."""

import functools
import re
from dataclasses import dataclass, field
from numbers import Integral

from halma import _core
from halma._support import _checks, _stored
from halma.errors import ArgumentError, FileError
from halma.records._numberings import Key, parse_examples
from halma.records._record import Record
from halma.rules import Rules

rules_named = functools.lru_cache(maxsize=64)(Rules)  # the games of a file nearly always share their rules
CORNER = re.compile(r"(?:top|bottom)(?:-(?:left|right))?")


@dataclass(frozen=True)
class Hints:
    variant: Rules | None = None
    turn: int | None = None  # a seat
    corners: tuple[str, ...] = ()  # where the first players started
    move_number: int | None = None
    examples: dict[str, Key] = field(default_factory=dict)  # some squares' numbers
    encoding: str | None = None
    fallback: Rules | None = None  # unlike `variant`, it yields to what the file says
    as_flags: bool = False

    def option(self, name: str) -> str:
        """How the caller would spell an option."""
        return f"--{name.replace('_', '-')}" if self.as_flags else f"{name}="

    def rules(self, named: Rules | None) -> Rules | None:
        """The rules for a game whose file names these, or none."""
        if named and self.variant and named != self.variant:
            raise FileError(f"the file's variant is {named}, but {self.option('variant')} says {self.variant}")
        return named or self.variant or self.fallback


def checked_hints(
    variant: str | Rules | None,
    turn: object = None,
    corner: object = None,
    move_number: object = None,
    numbering: object = None,
    encoding: object = None,
    as_flags: object = False,
) -> Hints:
    return Hints(
        None if variant is None else Rules(variant),
        None if turn is None else _checked_turn(turn),
        () if corner is None else _checked_corners(corner),
        None if move_number is None else _checks.integer("the move number", move_number, 1, _core.MAX_MOVE_NUMBER + 1),
        {} if numbering is None else parse_examples(numbering),
        None if encoding is None else _checked_encoding(encoding),
        as_flags=_checks.flag("as_flags", as_flags),
    )


def _checked_turn(turn: object) -> int:
    is_digit = isinstance(turn, Integral) and 0 < int(turn) < 10
    name = str(turn).strip().upper() if isinstance(turn, str) or is_digit else ""
    if name not in [*"123456ABCDEF"]:
        raise ArgumentError(f"the turn is the player to move, 1 to 6 or A to F, not {_checks.shown(turn)}")
    return "123456ABCDEF".index(name) % 6


def _checked_corners(corner: object) -> tuple[str, ...]:
    names = tuple("-".join(re.findall("[a-z]+", one)) for one in _checks.text("corner", corner).lower().split(","))
    if not all(map(CORNER.fullmatch, names)):
        raise ArgumentError(
            "the corner is one of bottom-left, bottom-right, top-left, top-right, and on the star top and bottom, "
            f"not {_checks.shown(corner)}"
        )
    return names


def _checked_encoding(encoding: object) -> str:
    name = _checks.text("encoding", encoding)
    try:
        b"\0".decode(name, errors="ignore")
    except (LookupError, ValueError):
        raise ArgumentError(f"the encoding is a name such as utf-8, cp1251 or gbk, not {_checks.shown(name)}") from None
    return name


@dataclass
class Entry(_stored.Versioned):
    """A record yielded by `scan`, with facts about the file that it came from."""

    _added_later = ("encoding_assumed",)

    record: Record
    kind: str = "record"  # or moves, numbers, fen, csci561, grid
    index: int = 0  # its place in the file, as `save` takes it
    variant_assumed: bool = False
    assumptions: list[str] = field(default_factory=list)  # other than the variant
    mode: str | None = None  # of a CSCI 561 input: SINGLE for one move with all the time, or GAME for a whole game
    seconds: float | None = None  # that such an input has left
    encoding_assumed: bool = False  # whether the text is in a code page that had to be guessed


def variant_line(line: str) -> Rules | None:
    """The rules that a line such as `# variant halma-8x8` names; None for any other line."""
    variant = _core.variant_in_line(_checks.text("a line", line))
    return None if variant is None else rules_named(variant)
