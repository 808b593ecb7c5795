"""Finds the rows of a diagram among its labels, borders and remarks."""

import itertools
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from halma._support import _checks
from halma.records._lines import Line, LineError, read_lines

Row = tuple[int, list[str]]

REMARK = re.compile(r"(?:[#%]+|//)\s*(.*)")
_LARGEST_TEXT = 50_000
_SMALLEST_BOARD, _LARGEST_BOARD = 4, 16
_STAR_ROWS = (9, 13, 17)

# Spreadsheets, printed arrays and drawn frames put these around the cells.
_PADDING = re.compile(r"""[\s,;|/\\"'“”\u2018’\[\]()\u200b\ufe0f\u2500-\u257f]+""")
_BLANK_CELL = re.compile(r"(?<=[|│║])\s+(?=[|│║])|\[ \]")
_DECIMAL = re.compile(r"(?<![\d.])(\d)\.0*(?:[eE]\+00?)?(?![\d.])")  # as spreadsheets and numpy write a digit
_TWO_DECIMALS = re.compile(r"\d\.0*(?:[eE]\+00?)?[\s,;]+-?\d\.")  # in a row like 1.0.2, the dots are squares
_CODE = re.compile(r"\x1b\[[0-9;?]*[a-z]|^[\w. =(]{1,40}(?=\[\[|\[$)|dtype=\w+", re.I)
# What `halma play` shows beside the board: a player or a move.
_PANEL = re.compile(
    r"(?:^|\s)(?:(?:>\s*)?(?:[●■▲◆★▼]\s+)?[A-F]\s+(?:\d+/\d+|out)\s.*|\d+\.\s+[A-F]\s+(?:[a-z]\d+-[a-z]\d+|pass)$)",
    re.I,
)
_TAG_OR_COMMENT = re.compile(r"""\[\s*[a-z]\w+\s*["“„]|\{|.*?\b\w+/\w+/\w+/""", re.I)
_MOVE = re.compile(r"[^\W\d]\d+\W{0,4}[^\W\d]\d|\d\W{0,2}(?:[-=]>|to)|\(\s*-?\d+\s*,\s*-?\d+\s*\)", re.I)
_FIGURES = re.compile(r"\d%|^\d+\.\s+[A-F]\b.*>", re.I)  # a line of a search, or a prompt
_SIZE = re.compile(r"(\d{1,2}|121)(?: ?[x× ] ?(\d{1,2}))?", re.I)
_OPEN_ROW = re.compile(r"\[[-\d\s.,]*\d[\s.,]*$")
_BORDER = set("-+=_~*#:")
_ARMY_LETTERS = (set("abcdef"), set("rgbywkop"))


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


def words(line: str) -> list[str]:
    return _PADDING.sub(" ", unicodedata.normalize("NFKC", line)).split()  # NFKC undoes … and full-width digits


def find_sketch(text: bytes) -> Sketch | None:
    """None unless the text is meant as a diagram. One with a slip raises FileError."""
    if len(text) > _LARGEST_TEXT:
        return None
    sketch = Sketch()
    for number, line in _parts(text):
        if not sketch.rows and not REMARK.match(line) and _TAG_OR_COMMENT.match(line):
            return None
        if _is_prose(line) or (REMARK.match(line) and len("".join(words(line))) < _SMALLEST_BOARD - 1 and line != "#"):
            sketch.notes.append((number, line))
        elif _MOVE.search(line) and not _has_few_words(line) and sum(row[0][0] != "#" for _, row in sketch.rows) < 3:
            return None
        elif cells := _cells(line):
            sketch.rows.append((number, cells))
    _drop_borders(sketch)
    if not _has_few_symbols(sketch.rows):
        return None
    _require_one_block(sketch)
    if _is_title(*sketch.rows):
        sketch.notes = sorted([*sketch.notes, (sketch.rows[0][0], " ".join(sketch.rows.pop(0)[1]))])
    _settle(sketch)
    sketch.is_slanted = _is_slanted(sketch, re.split(r"\r\n?|\n", text.decode(errors="replace")))
    return sketch


def _parts(text: bytes) -> Iterator[Line]:
    """A printed array may have several rows on one line, or one row on several."""
    unclosed = ""
    for number, line in read_lines(text):
        plain, unclosed = f"{unclosed} {_PANEL.sub('', _CODE.sub('', line))}".strip(), ""
        if _OPEN_ROW.search(plain):
            unclosed = plain
            continue
        yield from ((number, part) for part in (plain.split("]") if "[[" in plain else [plain]) if part)
    if unclosed:
        yield number, unclosed


def _has_few_symbols(rows: list[Row]) -> bool:
    """Unlike a list of numbers. A long word is a run of cells, and a hole may show its letter."""
    found = (cell for _, cells in rows for cell in cells)
    parts = (cell if len(cell) > 3 else cell[0] if cell[1:].isalpha() else [cell] for cell in found)
    counts = Counter(itertools.chain.from_iterable(parts))
    return len(rows) >= 3 and 12 <= counts.total() <= 2.2 * sum(count for _, count in counts.most_common(3))


def _has_few_words(line: str) -> bool:
    """Whether it repeats a few words, as a row of "None None Red Red" does."""
    found = words(line)
    return len(set(found)) <= min(4, len(found) - 2)


def _is_prose(line: str) -> bool:
    runs = [run.lower() for run in re.findall(r"[^\W\d_]{3,}", line) if run.lower() not in string.ascii_lowercase]
    has_word = any(len(set(run)) > 2 and not any(set(run) <= letters for letters in _ARMY_LETTERS) for run in runs)
    return (has_word and not _has_few_words(line)) or bool(_FIGURES.search(line))


def _cells(line: str) -> list[str]:
    if words(line) or len(_BLANK_CELL.findall(line)) >= _SMALLEST_BOARD:
        line = _BLANK_CELL.sub(" . ", line)
    return words(_DECIMAL.sub(r"\1", line) if _TWO_DECIMALS.search(line) else line)


def _drop_borders(sketch: Sketch) -> None:
    """A line of dashes is a row only if dashes also stand in other rows. So is a line that begins like a comment."""
    inner = [cells for _, cells in sketch.rows if not set("".join(cells)) <= _BORDER]
    symbols = {symbol for cells in inner for symbol in "".join(cells) if symbol != "-" or "-1" not in cells}
    if all(cells[0][0] in "#%" for cells in inner):
        sketch.rows = []
    sketch.rows = [(number, cells) for number, cells in sketch.rows if set("".join(cells)) - {"-"} <= symbols]
    if "-" not in symbols:
        sketch.rows = [(number, cells) for number, cells in sketch.rows if set("".join(cells)) != {"-"}]


def _require_one_block(sketch: Sketch) -> None:
    for number, note in sketch.notes:
        if not REMARK.match(note) and sketch.rows[0][0] < number < sketch.rows[-1][0]:
            below = next(line for line, _ in sketch.rows if line > number)
            raise LineError.at(
                below, f"the diagram has ended before {_checks.shown(note)}, and a file holds one diagram and no moves"
            )


def _is_title(*rows: Row) -> bool:
    """For a first line without a long word: it has symbols of its own, and is no size, labels or row."""
    first, second = (cells for _, cells in rows[:2])
    if _SIZE.fullmatch(" ".join(first)) or _take_file_labels([rows[0]], 0) or _counts_up([row[0] for _, row in rows]):
        return False
    is_as_wide = list(map(len, first)) == list(map(len, second))
    return not is_as_wide and len(set("".join(first)).difference(*("".join(cells) for _, cells in rows[1:]))) > 1


def _settle(sketch: Sketch) -> None:
    """Takes the size and the labels off, and leaves rows of single cells in the shape of a board."""
    rows = sketch.rows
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
    plain = [label.lstrip("0") or "0" for label in labels]
    return len(labels) >= _SMALLEST_BOARD and (plain in series or plain[::-1] in series)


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
    is_spaced = 2 * sum(len(cells) >= _SMALLEST_BOARD for _, cells in rows) > len(rows)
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
    return inside if [len(cells) for _, cells in inside] == _star_widths(len(rows)) else rows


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
    if not sketch.is_star and not all(_SMALLEST_BOARD <= side <= _LARGEST_BOARD for side in (wanted[0], len(rows))):
        raise LineError.at(rows[0][0], f"a board has 4 to 16 files and ranks, and this one is {wanted[0]}×{len(rows)}")


def _is_slanted(sketch: Sketch, lines: Sequence[str]) -> bool:
    """Whether each row is set off from the last, as on a rhombus of six directions."""
    margin = re.compile(r"\s*\d+[\s\[(]*" if sketch.origin else r"\s*")
    indents = [len(found[0]) if (found := margin.match(lines[number - 1])) else 0 for number, _ in sketch.rows]
    steps = {after - before for before, after in itertools.pairwise(indents)}
    return not sketch.is_star and (min(steps) > 0 or max(steps) < 0)
