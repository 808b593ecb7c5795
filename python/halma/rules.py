"""Variants: the board, the camps and the options."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from halma import _core
from halma._support import _checks, _stored

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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

    _core: _core.Rules

    def __init__(self, variant: str | Rules = "halma") -> None:
        vars(self)["_core"] = _core_of(variant)

    @cached_property
    def players(self) -> int:
        return self._core.players

    @cached_property
    def height(self) -> int:
        """The number of ranks, which are the rows of `Game.to_array()`."""
        return self._core.height

    @cached_property
    def width(self) -> int:
        """The number of columns of `Game.to_array()`. It differs from the height only on an oblong board.

        >>> rules = Rules("halma,size=5x12,camp=5-5")
        >>> rules.width, rules.height, rules.size
        (5, 12, 12)
        """
        return self._core.width

    @cached_property
    def size(self) -> int:
        """The side of a square board, the longer side of an oblong one, or the number of rows of a star."""
        return max(self.width, self.height)

    @cached_property
    def star(self) -> bool:
        """Whether the board is a star, as in Chinese Checkers, and not a rectangle."""
        return self._core.star

    @cached_property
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
        return self._options.copy()

    @cached_property
    def canonical_text(self) -> str:
        """The spelling shared by all equal rules: `halma` or `chinese-checkers`, then the options that differ.

        >>> Rules("grasshopper,vacate=20").canonical_text
        'halma,size=8,pieces=10,vacate=20'
        """
        return self._core.canonical_text

    @cached_property
    def title(self) -> str | None:
        """A preset's usual name, or None once options have changed it."""
        return self._core.title

    @cached_property
    def summary(self) -> str | None:
        """One line on a preset's rules, or None once options have changed them."""
        return self._core.summary

    @cached_property
    def kernel(self) -> str:
        """The instruction set with which this machine generates the moves, such as "avx2" or "portable"."""
        return self._core.kernel

    @cached_property
    def squares(self) -> tuple[str, ...]:
        """The names of all squares, by rank and then by file."""
        return self._core.squares()

    @cached_property
    def centres(self) -> NDArray[np.float64]:
        """The x and y of each of the `squares` as it is drawn, with y upward and neighbours in a rank 1 apart.

        Like the other arrays of the rules, it is shared and cannot be changed.

        >>> Rules("chinese-checkers").centres[:3].round(2).tolist()
        [[6.0, 0.0], [5.5, 0.87], [6.5, 0.87]]
        """
        return _frozen(self._core.centres())

    @cached_property
    def neighbours(self) -> NDArray[np.intp]:
        """For each of the `squares`, the index of its neighbour in each direction, or -1 beyond the edge.

        There are 4, 6 or 8 directions, anticlockwise from the right.

        >>> Rules("halma-8x8").neighbours[1].tolist()
        [2, 10, 9, 8, 0, -1, -1, -1]
        """
        return _frozen(self._core.neighbours()).reshape(len(self.squares), -1)

    def steps_to_goal(self, seat: int) -> NDArray[np.intp]:
        """For each of the `squares`, the number of steps to the nearest square of a seat's goal.

        >>> Rules("halma,size=4,pieces=1").steps_to_goal(0).tolist()
        [3, 3, 3, 3, 3, 2, 2, 2, 3, 2, 1, 1, 3, 2, 1, 0]
        """
        return self._steps[self._seat(seat)]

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
        return self._camps[self._seat(seat)][0]

    def goal(self, seat: int) -> tuple[str, ...]:
        """The squares that a seat's pieces have to reach."""
        return self._camps[self._seat(seat)][1]

    def xy(self, square: str) -> tuple[int, int]:
        """A square's column and row in `Game.to_array()`. On the star these are axial coordinates."""
        try:
            return self._points[square]
        except (KeyError, TypeError):  # another spelling, or an error
            return self._core.xy(_checks.text("square", square))

    @cached_property
    def _points(self) -> dict[str, tuple[int, int]]:
        return {square: self._core.xy(square) for square in self.squares}

    @cached_property
    def _options(self) -> dict[str, bool | int | str]:
        return dict(self._core.options())

    @cached_property
    def _camps(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        return [(self._core.home(seat), self._core.goal(seat)) for seat in range(self.players)]

    @cached_property
    def _steps(self) -> list[NDArray[np.intp]]:
        return [_frozen(self._core.steps_to_goal(seat)) for seat in range(self.players)]

    @cached_property
    def _text(self) -> str:
        return self._core.text

    def _sides(self) -> list[tuple[int, ...]]:
        """The teams, or without teams each seat alone. Seat n is of side n % len(sides)."""
        return sorted({tuple(sorted({seat, self._core.partner(seat)})) for seat in range(self.players)})

    def _seat(self, seat: object) -> int:
        return _checks.integer("seat", seat, 0, self.players - 1)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(Rules, name):  # a cached_property would take it
            raise AttributeError(f"rules never change, so {name} cannot be set")
        super().__setattr__(name, value)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self.canonical_text == other.canonical_text if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.canonical_text)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(variant=str(self))

    def __setstate__(self, state: object) -> None:
        Rules.__init__(self, *_stored.unpack(state, "variant"))


def _core_of(variant: str | Rules) -> _core.Rules:
    return variant._core if isinstance(variant, Rules) else _core.cached_rules(_checks.text("variant", variant))


def as_rules(variant: str | Rules) -> Rules:
    """Unlike `Rules(variant)`, this mostly gives an object that has its tables ready."""
    return variant if type(variant) is Rules else from_core(_core_of(variant))


@lru_cache(16)
def from_core(core: _core.Rules) -> Rules:
    rules = Rules.__new__(Rules)
    rules._core = core
    return rules


def _frozen(values: list[Any]) -> NDArray[Any]:
    import numpy as np  # here, because it takes longer to import than all the rest

    array = np.array(values)
    array.flags.writeable = False
    return array
