"""The ways in which a file can lay a board out: turned, mirrored or both."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from halma.game import Game
from halma.rules import Rules

Point = tuple[int, int]


@dataclass(frozen=True, eq=False)
class View:
    """Each square's column and row in a file, with rows counted from the top.

    A rectangle has its first square at (0, 0). The star has axial coordinates, with (0, 0) at its centre.
    """

    rules: Rules
    places: dict[str, Point]
    is_mirrored: bool  # so that the seats go anticlockwise

    @functools.cached_property
    def squares(self) -> list[str]:
        """In reading order."""
        return sorted(self.places, key=lambda square: self.places[square][::-1])

    @functools.cached_property
    def widths(self) -> list[int]:
        return list(Counter(self.places[square][1] for square in self.squares).values())

    @functools.cached_property
    def corners(self) -> tuple[str, ...]:
        """Where each seat starts, such as "top-left"."""
        rules = self.rules
        tips = [
            max(rules.home(seat), key=lambda square: (self._radius(square), rules.xy(square)[::-1]))
            for seat in range(1, rules.players)
        ]
        return tuple(
            ("top" if down < 0 else "bottom") + ("-left" if right < 0 else "-right" if right else "")
            for right, down in map(self._from_centre, ["a1", *tips])
        )

    @property
    def oddness(self) -> tuple[bool, bool]:
        """Whether the ranks are not rows, and whether they run backwards. Most files are least odd."""
        one, other = self.places["a2"], self.places["b2"]
        return one[1] != other[1], one > other

    def _from_centre(self, square: str) -> Point:
        """In half columns and half rows."""
        column, row = self.places[square]
        if self.rules.star:
            return 2 * column + row, 2 * row
        return 2 * column + 1 - self.widths[0], 2 * row + 1 - len(self.widths)

    def _radius(self, square: str) -> int:
        right, down = self._from_centre(square)
        return 4 * right * right + 3 * down * down


@functools.lru_cache(maxsize=16)
def views(rules: Rules) -> list[View]:
    """The first has a1 first, and the second is its mirror image with a1 still first."""
    return list(_star_views(rules) if rules.star else _rectangle_views(rules))


def _rectangle_views(rules: Rules) -> Iterator[View]:
    points = {square: rules.xy(square) for square in rules.squares}
    last_x, last_y = rules.width - 1, rules.height - 1
    for flip_y, flip_x, swap in itertools.product((False, True), repeat=3):
        places = {
            square: (last_x - x if flip_x else x, last_y - y if flip_y else y) for square, (x, y) in points.items()
        }
        places = {square: (y, x) if swap else (x, y) for square, (x, y) in places.items()}
        yield View(rules, places, is_mirrored=flip_x ^ flip_y == swap)


def _star_views(rules: Rules) -> Iterator[View]:
    centre = rules.height // 2
    places = {square: (rules.xy(square)[0] - centre, rules.xy(square)[1] - centre) for square in rules.squares}
    for _ in range(6):
        yield View(rules, places, is_mirrored=True)
        yield View(rules, {square: (-q - r, r) for square, (q, r) in places.items()}, is_mirrored=False)
        places = {square: (-r, q + r) for square, (q, r) in places.items()}


def own_view(rules: Rules) -> View:
    """As halma draws the board: a1 at the bottom, and the ranks as rows."""
    return next(view for view in views(rules) if view.squares[-view.widths[-1]] == "a1" and not view.is_mirrored)


def symmetries(game: Game) -> list[dict[str, str]]:
    """The maps of the squares that leave every seat's home and pieces as they are. The first changes nothing."""
    rules, first = game.rules, views(game.rules)[0]
    armies = [set(army(seat)) for army in (rules.home, game.pieces) for seat in range(rules.players)]
    maps = [dict(zip(first.squares, view.squares, strict=True)) for view in views(rules) if view.widths == first.widths]
    return [image for image in maps if all({image[square] for square in army} == army for army in armies)]
