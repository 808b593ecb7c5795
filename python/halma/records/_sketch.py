"""A diagram's rows, and how they become cells in the shape of a board."""

import itertools
import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from halma.records._lines import Line, LineError

Row = tuple[int, list[str]]

SMALLEST_BOARD, _LARGEST_BOARD = 4, 16
_STAR_ROWS = (9, 13, 17)
_SIZE = re.compile(r"(\d{1,2}|121)(?: ?[x× ] ?(\d{1,2}))?", re.I)


@dataclass
class Sketch:
    """A diagram's rows of cells from the top, and the lines of text around them."""

    rows: list[Row] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    has_size: bool = False  # whether labels or a line confirm it
    origin: str | None = None  # the corner in which the labels put a1
    is_slanted: bool = False

    @property
    def widths(self) -> list[int]:
        return [len(cells) for _, cells in self.rows]

    @property
    def is_star(self) -> bool:
        return self.widths == _star_widths(len(self.rows))


def is_header(cells: list[str]) -> bool:
    """Whether a line gives the size or labels the files."""
    return bool(_SIZE.fullmatch(" ".join(cells)) or _take_file_labels([(0, cells)], 0))


def settle(sketch: Sketch, rows: list[Row]) -> None:
    """Takes the size and the labels off, and leaves rows of single cells in the shape of a board."""
    first_line, size = rows[0][0], _SIZE.fullmatch(" ".join(rows[0][1]))
    second, third = (len("".join(cells)) for _, cells in rows[1:3])
    is_tip = len(rows) > 7 and len(rows) % 4 != 2 and second < min(third, 5)  # of a star
    if size and not is_tip:
        del rows[0]
    else:
        size = None
    files = [labels for end in (0, -1) if (labels := _take_file_labels(rows, end))]
    ranks = [labels for end in (0, -1) if (labels := _take_rank_labels(rows, end))]
    sketch.rows = _without_surround(_single_cells(rows))
    _require_shape(sketch)

    width, height = sketch.widths[0], len(rows)
    if size and {int(side) for side in size.groups() if side} != {width, height} and not sketch.is_star:
        raise LineError.at(first_line, f"the size is given as {size[0]}, but the diagram is {width}×{height}")
    if files and len(files[0]) != width and not sketch.is_star:
        raise LineError.at(rows[0][0], f"this row has {width} squares, but {len(files[0])} files are labelled")
    sketch.has_size = bool(size or (files and ranks))
    if ranks and {ranks[0][0], ranks[0][-1]} == {"1", str(height)}:
        side = "top" if ranks[0][0] == "1" else "bottom"
        if sketch.is_star:
            sketch.origin = side
        elif files and files[0][0].isalpha():
            sketch.origin = f"{side}-{'left' if files[0][0] == 'a' else 'right'}"


def _counts_up(labels: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2 or 1, 2, 3 or a, b, c and so on, in either direction."""
    numbers = [str(number) for number in range(len(labels) + 1)]
    series = [numbers[:-1], numbers[1:], list(string.ascii_lowercase[: len(labels)])]
    series += [[number[-1] for number in one] for one in series[:2]]  # only the last digit fits above a column
    series.append(list(string.hexdigits[: len(labels)]))
    plain = [label.lstrip("0") or "0" for label in labels]
    return len(labels) >= SMALLEST_BOARD and (plain in series or plain[::-1] in series)


def _take_file_labels(rows: list[Row], end: int) -> list[str] | None:
    cells = [cell.lower() for cell in rows[end][1]]
    for labels in (cells, list("".join(cells)), cells[1:] if len(cells) > 5 and not cells[0].isalnum() else []):
        if _counts_up(labels):
            del rows[end]
            return labels
    return None


def _take_rank_labels(rows: list[Row], end: int) -> list[str] | None:
    labels = [cells[end].lower().rstrip(".:") for _, cells in rows]
    if not _counts_up(labels) or any(len(cells) < 2 for _, cells in rows):
        return None
    for _, cells in rows:
        del cells[end]
    return labels


def _single_cells(rows: list[Row]) -> list[Row]:
    """A word is one cell, such as -1, unless it is a run of cells."""
    if all([cell[1:].lower() for cell in cells] == list(string.ascii_lowercase[: len(cells)]) for _, cells in rows):
        return [(number, [cell[0] for cell in cells]) for number, cells in rows]  # each hole shows its own letter
    if all(re.fullmatch(r"[^-](?:-+[^-])*", "".join(cells)) for _, cells in rows):  # lines join the holes
        return [(number, list("".join(cells).replace("-", ""))) for number, cells in rows]
    is_spaced = 2 * sum(len(cells) >= SMALLEST_BOARD for _, cells in rows) > len(rows)
    known = {cell for _, cells in rows for cell in cells}
    return [
        (number, [part for cell in cells for part in (cell if not is_spaced or set(cell) <= known else [cell])])
        for number, cells in rows
    ]


def _star_widths(height: int) -> list[int]:
    point = height // 4
    upper = [*range(1, point + 1), *range(3 * point + 1, 2 * point + 1, -1)]
    return [*upper, 2 * point + 1, *upper[::-1]]


def _without_surround(rows: list[Row]) -> list[Row]:
    """An array holds a star with a symbol of its own where there is no hole."""
    inside = [(number, [cell for cell in cells if cell != rows[0][1][0]]) for number, cells in rows]
    is_star = [len(cells) for _, cells in inside] == _star_widths(len(rows))
    return inside if is_star and rows[0][1][0] == rows[-1][1][0] else rows


def _require_shape(sketch: Sketch) -> None:
    rows, widths = sketch.rows, sketch.widths
    if widths[:2] == [1, 2] or widths[-2:] == [2, 1]:
        if len(rows) not in _STAR_ROWS:
            raise LineError.at(rows[-1][0], f"a star has 9, 13 or 17 rows, and this one has {len(rows)}")
        wanted = _star_widths(len(rows))
    else:
        wanted = [Counter(widths).most_common(1)[0][0]] * len(rows)
    for (number, cells), width in zip(rows, wanted, strict=True):
        if len(cells) != width:
            raise LineError.at(number, f"this row has {len(cells)} squares, but the board is {width} wide here")
    if not sketch.is_star and not all(SMALLEST_BOARD <= side <= _LARGEST_BOARD for side in (wanted[0], len(rows))):
        raise LineError.at(rows[0][0], f"a board has 4 to 16 files and ranks, and this one is {wanted[0]}×{len(rows)}")


def is_slanted(sketch: Sketch, lines: Sequence[str]) -> bool:
    """Whether each row is set off from the last, as on a rhombus of six directions."""
    margin = re.compile(r"\s*\d+[\s\[(]*" if sketch.origin else r"\s*")
    indents = [len(found[0]) if (found := margin.match(lines[number - 1])) else 0 for number, _ in sketch.rows]
    steps = {after - before for before, after in itertools.pairwise(indents)}
    return not sketch.is_star and (min(steps) > 0 or max(steps) < 0)
