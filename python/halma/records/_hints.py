"""What the caller says about a file, and what the reader found or had to assume."""

import functools
import re
from dataclasses import dataclass, field

from halma.errors import FileError, VariantError
from halma.records._record import Record
from halma.rules import Rules, variants

rules_named = functools.lru_cache(maxsize=64)(Rules)  # the games of a file nearly always share their rules

_VARIANT_LINE = re.compile(r"""["#%/\s]*variant[\s:=]+(?P<text>(?P<preset>[^\s,;"]+)(?P<rest>.*))""", re.I)
_PLAIN_PRESETS = ("halma", "halma-3p", "halma-4p", "halma-8x8", "halma-10x10")
_STAR_ROWS = 17


@dataclass(frozen=True)
class Hints:
    variant: Rules | None = None
    turn: str | None = None
    corner: str | None = None
    fallback: Rules | None = None  # unlike `variant`, it yields to what the file says
    on_command_line: bool = False

    def option(self, name: str) -> str:
        """How the caller would spell an option."""
        return f"--{name}" if self.on_command_line else f"{name}="

    def rules(self, named: Rules | None) -> Rules | None:
        """The rules for a game whose file names these, or none."""
        if named and self.variant and named != self.variant:
            raise FileError(f"the file's variant is {named}, but {self.option('variant')} says {self.variant}")
        return named or self.variant or self.fallback


@dataclass(frozen=True)
class Csci561Header:
    """The lines of an `input.txt` that are not part of the position."""

    mode: str  # SINGLE for one move with all the time, or GAME for a whole game on one clock
    seconds: float


@dataclass
class Loaded:
    """A record, with what only its file can tell."""

    record: Record
    format: str = "record"  # or moves, fen, csci561, grid
    index: int = 0  # its place in the file, as `save` takes it
    variant_assumed: bool = False
    assumptions: list[str] = field(default_factory=list)  # other than the variant
    csci561: Csci561Header | None = None


def variant_line(line: str) -> Rules | None:
    """The rules that a line such as `# variant halma-8x8` names; None for any other line."""
    found = _VARIANT_LINE.fullmatch(line)
    if not found:
        return None
    rest = found["rest"].strip(' ",;\t')
    if rest and "=" not in rest and found["preset"].lower() not in variants():
        return None  # prose, such as "variant of an old opening"
    return rules_named(found["text"].strip(' ",;\t'))


def plain_rules(rows: int, players: int, pieces: int, hints: Hints) -> Rules:
    """The game without special options that has this board and these armies."""
    for rules in map(rules_named, _PLAIN_PRESETS):
        if (rules._core.size, rules.players, rules._core.pieces) == (rows, players, pieces):
            return rules
    if rows == _STAR_ROWS and pieces == 15:
        name = f"chinese-checkers-15,players={players}"
    elif rows == _STAR_ROWS:
        name = "chinese-checkers" + ("" if players == 2 else ",players=1" if players == 1 else f"-{players}p")
    else:
        name = f"halma,size={rows},pieces={pieces},players={players}"
    try:
        return rules_named(name)
    except VariantError:
        raise FileError(
            f"no variant has {rows} rows and {players} × {pieces} pieces; "
            f"check the position, or name the game with {hints.option('variant')}"
        ) from None
