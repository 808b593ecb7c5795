"""Variants: the board, the camps and the options."""

from __future__ import annotations

from halma import _core
from halma._support import _checks, _stored


def variants() -> list[str]:
    """Returns the names of the presets.

    >>> variants()[:3]
    ['halma', 'halma-3p', 'halma-4p']
    """
    return _core.variants()


class Rules:
    """The rules of a variant, written as a preset followed by any options. Rules that define the same game are equal.

    >>> rules = Rules("grasshopper, vacate=20")
    >>> str(rules), rules.players, rules.home(0)[:4], rules.xy("c2")
    ('halma-8x8,vacate=20', 2, ('a1', 'b1', 'c1', 'd1'), (2, 1))
    >>> rules == Rules("halma,size=8,pieces=10,vacate=20")
    True
    """

    __slots__ = ("_core",)

    def __init__(self, variant: str | Rules = "halma") -> None:
        self._core: _core.Rules = (
            variant._core if isinstance(variant, Rules) else _core.Rules(_checks.text("variant", variant))
        )

    @property
    def players(self) -> int:
        return self._core.players

    @property
    def height(self) -> int:
        """The number of ranks, which are the rows of `Game.to_array()`."""
        return self._core.height

    @property
    def width(self) -> int:
        """The number of columns of `Game.to_array()`. It differs from the height only on an oblong board.

        >>> rules = Rules("halma,size=5x12,camp=5-5")
        >>> rules.width, rules.height, rules.size
        (5, 12, 12)
        """
        return self._core.width

    @property
    def size(self) -> int:
        """The side of a square board, the longer side of an oblong one, or the number of rows of a star."""
        return max(self.width, self.height)

    @property
    def star(self) -> bool:
        """Whether the board is a star, as in Chinese Checkers, and not a rectangle."""
        return self._core.star

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, or nothing if everyone plays alone.

        >>> Rules("halma-teams").teams, Rules("halma-4p").teams
        (((0, 2), (1, 3)), ())
        """
        return tuple(self._sides()) if self._core.teams else ()

    @property
    def options(self) -> dict[str, bool | int | str]:
        """The value of every option, whether the preset or the text has set it.

        >>> options = Rules("csci561,vacate=40").options
        >>> options["vacate"], options["win"], options["lock_goal"], options["first"]
        (40, 'filled', True, 'A')
        """
        return dict(self._core.options())

    @property
    def canonical_text(self) -> str:
        """The spelling shared by all equal rules: `halma` or `chinese-checkers`, then the options that differ.

        >>> Rules("grasshopper,vacate=20").canonical_text
        'halma,size=8,pieces=10,vacate=20'
        """
        return self._core.canonical_text

    @property
    def title(self) -> str | None:
        """A preset's usual name, or None once options have changed it."""
        return self._core.title

    @property
    def summary(self) -> str | None:
        """One line on a preset's rules, or None once options have changed them."""
        return self._core.summary

    @property
    def kernel(self) -> str:
        """The instruction set with which this machine generates the moves, such as "avx2" or "portable"."""
        return self._core.kernel

    @property
    def squares(self) -> tuple[str, ...]:
        """The names of all squares, by rank and then by file."""
        return tuple(self._core.squares())

    def for_match(self) -> Rules:
        """Returns the rules for a competitive game, in which a loser cannot force a draw by staying at home.

        This adds `win=filled`, unless the variant's text has `win=`, or the rules have their own remedy or forbid it.

        >>> [str(Rules(text).for_match()) for text in ("halma", "halma,win=all", "halma,vacate=40", "halma-teams")]
        ['halma,win=filled', 'halma', 'halma,vacate=40', 'halma-teams']
        """
        text = self._core.for_match()
        return self if text == str(self) else Rules(text)

    def home(self, seat: int) -> tuple[str, ...]:
        """The squares on which a seat's pieces start."""
        return tuple(self._core.home(self._seat(seat)))

    def goal(self, seat: int) -> tuple[str, ...]:
        """The squares that a seat's pieces have to reach."""
        return tuple(self._core.goal(self._seat(seat)))

    def xy(self, square: str) -> tuple[int, int]:
        """A square's column and row in `Game.to_array()`. On the star these are axial coordinates."""
        return self._core.xy(_checks.text("square", square))

    def _sides(self) -> list[tuple[int, ...]]:
        """The teams, or without teams each seat alone. Seat n is of side n % len(sides)."""
        return sorted({tuple(sorted({seat, self._core.partner(seat)})) for seat in range(self.players)})

    def _seat(self, seat: object) -> int:
        return _checks.integer("seat", seat, 0, self.players - 1)

    def __str__(self) -> str:
        return self._core.text

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._core.canonical_text == other._core.canonical_text if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core.canonical_text)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self))

    def __setstate__(self, state: object) -> None:
        Rules.__init__(self, *_stored.unpack(state, "variant"))
