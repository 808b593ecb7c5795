"""What the caller says about a file, and what the reader found or had to assume."""

import functools
from dataclasses import dataclass, field

from halma import _core
from halma._support import _checks, _stored
from halma.errors import FileError
from halma.records._record import Record
from halma.rules import Rules

rules_named = functools.lru_cache(maxsize=64)(Rules)  # the games of a file nearly always share their rules


@dataclass(frozen=True)
class Hints:
    variant: Rules | None = None
    turn: str | None = None
    corner: str | None = None
    fallback: Rules | None = None  # unlike `variant`, it yields to what the file says
    as_flags: bool = False

    def option(self, name: str) -> str:
        """How the caller would spell an option."""
        return f"--{name}" if self.as_flags else f"{name}="

    def rules(self, named: Rules | None) -> Rules | None:
        """The rules for a game whose file names these, or none."""
        if named and self.variant and named != self.variant:
            raise FileError(f"the file's variant is {named}, but {self.option('variant')} says {self.variant}")
        return named or self.variant or self.fallback


@dataclass
class Entry(_stored.Versioned):
    """A record, with what only its file can tell."""

    record: Record
    kind: str = "record"  # or moves, fen, csci561, grid
    index: int = 0  # its place in the file, as `save` takes it
    variant_assumed: bool = False
    assumptions: list[str] = field(default_factory=list)  # other than the variant
    mode: str | None = None  # of a CSCI 561 input: SINGLE for one move with all the time, or GAME for a whole game
    seconds: float | None = None  # that such an input has left


def variant_line(line: str) -> Rules | None:
    """The rules that a line such as `# variant halma-8x8` names; None for any other line."""
    variant = _core.variant_in_line(_checks.text("a line", line))
    return None if variant is None else rules_named(variant)
