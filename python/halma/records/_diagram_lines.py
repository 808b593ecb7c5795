"""Finds the rows of a diagram among the other lines of a text."""

import contextlib
import copy
import itertools
import re
import string
from collections import Counter
from collections.abc import Iterator

from halma._support import _checks
from halma.records._lines import REMARK, Line, LineError, read_lines, words
from halma.records._sketch import SMALLEST_BOARD, Row, Sketch, is_header, is_slanted, settle

_LARGEST_TEXT = 50_000

_BLANK_CELL = re.compile(r"(?<=[|│║])\s+(?=[|│║])|\[ \]|\( \)")
# What stands before a blank field. A pattern that began by looking behind would be tried at every byte of a record.
_BEFORE_BLANK = re.compile(rb"[,;\t\n](?:(?=[,;\t])|(?<!\n)(?=[\r\n]|\Z))")
_DECIMAL = re.compile(r"(?<![\d.])(\d)\.0*(?:[eE]\+00?)?(?![\d.])")  # as spreadsheets and numpy write a digit
_TWO_DECIMALS = re.compile(r"\d\.0*(?:[eE]\+00?)?[\s,;]+-?\d\.")  # in a row like 1.0.2, the dots are squares
_CODE = re.compile(r"\x1b\[[0-9;?]*[a-z]|^[\w. =(]{1,40}(?=\[\[|\[$)|dtype=\w+|^row(?=\s*\d)", re.I)
# What `halma play` shows beside the board: a player or a move.
_PANEL = re.compile(
    r"(?:^|\s)(?:(?:>\s*)?(?:[●■▲◆★▼]\s+)?[A-F]\s+(?:\d+/\d+|out)\s.*|\d+\.\s+[A-F]\s+(?:[a-z]\d+-[a-z]\d+|pass)$)",
    re.I,
)
# A tag other than the variant, a comment in braces (unlike an array in C), or a FEN.
_RECORD = re.compile(r"""\[\s*(?!variant )[a-z]\w+\s*["“„]|\{(?![\s{]*'?-?[\w.]'?\s*,)|.*?\b\w+/\w+/\w+/""", re.I)
_MOVE = re.compile(
    r"[^\W\d]\d+\W{0,4}[^\W\d]\d|\d\W{0,2}(?:[-=]>|to)|\(\s*-?\d+\s*,\s*-?\d+\s*\)|^\D*\d+,\d+\s+\d+,\d+$", re.I
)
_FIGURES = re.compile(r"\d%|^\d+\.\s+[A-F]\b.*>", re.I)  # a line of a search, or a prompt
_OPEN_ROW = re.compile(r"\[[-\d\s.,]*$")
_BORDER = set("-+=_~*#:")
_ARMY_LETTERS = (set("abcdef"), set("rgbywkop"))


def find_sketch(text: bytes) -> Sketch | None:
    """None unless the text is meant as a diagram. One with a slip raises FileError."""
    if len(text) > _LARGEST_TEXT:
        return None
    filled, fault = _BEFORE_BLANK.sub(rb"\g<0>.", b"\n" + text)[1:], None
    try:
        if (sketch := _sketch_of(text, shortest_row=SMALLEST_BOARD - 1)) or filled == text:
            return sketch
    except LineError as error:
        fault = error
    # A spreadsheet may leave the empty squares blank, and the tip of a star may be a piece that is drawn as #.
    with contextlib.suppress(LineError):
        if sketch := _sketch_of(filled, shortest_row=0):
            return sketch
    if fault:
        raise fault
    return None


def _sketch_of(text: bytes, shortest_row: int) -> Sketch | None:
    """A line that begins like a comment is one if it is shorter than `shortest_row`."""
    sketch = Sketch()
    for number, line in _parts(text):
        if not sketch.rows and not REMARK.match(line) and _RECORD.match(line):
            return None
        if _is_prose(line) or (REMARK.match(line) and len("".join(words(line))) < shortest_row and line != "#"):
            sketch.notes.append((number, line))
        elif _MOVE.search(line) and not _has_few_words(line) and sum(row[0][0] != "#" for _, row in sketch.rows) < 3:
            return None
        elif cells := _cells(line):
            sketch.rows.append((number, cells))
    _drop_borders(sketch)
    if len(sketch.rows) < 3:
        return None
    is_likely = _has_few_symbols(sketch.rows)
    try:
        _require_one_block(sketch)
        _settle_below_title(sketch)
    except LineError:
        if is_likely:
            raise
        return None
    sketch.is_slanted = is_slanted(sketch, re.split(r"\r\n?|\n", text.decode(errors="replace")))
    return sketch if is_likely or sketch.origin or sketch.is_star else None


def _settle_below_title(sketch: Sketch) -> None:
    """A title may have no long word. It then shows by symbols of its own, in a line that does not fit the board."""
    (number, first), *others = sketch.rows
    try:
        settle(sketch, copy.deepcopy(sketch.rows))
    except LineError as fault:
        own_symbols = set("".join(first)).difference(*("".join(cells) for _, cells in others))
        if len(own_symbols) < 2 or len(others) < SMALLEST_BOARD or is_header(first):
            raise
        try:
            settle(sketch, others)
        except LineError:
            raise fault from None
        sketch.notes = sorted([*sketch.notes, (number, " ".join(first))])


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
    return 12 <= counts.total() <= 2.2 * sum(count for _, count in counts.most_common(3))


def _has_few_words(line: str) -> bool:
    """Whether it repeats a few words, as a row of "None None Red Red" does."""
    found = words(line)
    return len(set(found)) <= min(4, len(found) - 2)


def _is_prose(line: str) -> bool:
    runs = [run.lower() for run in re.findall(r"[^\W\d_]{3,}", line) if run.lower() not in string.ascii_lowercase]
    has_word = any(len(set(run)) > 2 and not any(set(run) <= letters for letters in _ARMY_LETTERS) for run in runs)
    return (has_word and not _has_few_words(line)) or bool(_FIGURES.search(line))


def _cells(line: str) -> list[str]:
    if words(line) or line[0] in "[(" or len(_BLANK_CELL.findall(line)) >= SMALLEST_BOARD:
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
