"""Where each square is drawn. A point is a complex number, x + yj, with y downward."""

import math

from halma._support import _checks
from halma.rules import Rules

PITCH = 40  # between the centres of neighbours


class Layout:
    """The star and the rhombus have holes on a triangular lattice, so that all six neighbours look alike."""

    def __init__(self, rules: Rules, *, flipped: bool = False) -> None:
        self.rules = rules
        self.has_holes = rules._core.directions == 6
        facing = -1 if _checks.flag("flipped", flipped) else 1
        self.along_rank = complex(PITCH * facing)
        self.along_file = facing * PITCH * (complex(0.5, -math.sqrt(3) / 2) if self.has_holes else -1j)

        points = {
            square: x * self.along_rank + y * self.along_file for square in rules.squares for x, y in [rules.xy(square)]
        }
        xs, ys = [point.real for point in points.values()], [point.imag for point in points.values()]
        margin = PITCH * (1.5 if self.has_holes else 1.15)
        self.width = round(max(xs) - min(xs) + 2 * margin)
        self.height = round(max(ys) - min(ys) + 2 * margin)
        shift = complex(margin - min(xs), margin - min(ys))
        self.centres = {square: point + shift for square, point in points.items()}

    def points(self, squares: list[str] | tuple[str, ...]) -> list[complex]:
        return [self.centres[square] for square in squares]
