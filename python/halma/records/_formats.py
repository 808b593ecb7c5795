"""Tells a text's format from its content."""

import itertools
from collections.abc import Iterator

from halma.errors import FileError, HalmaError
from halma.records._csci561 import opens_an_input, read_input
from halma.records._diagram_lines import find_sketch
from halma.records._foreign import fault_in_opening
from halma.records._games import read_games
from halma.records._hints import Entry, Hints
from halma.records._ugolki_site import read_site_games

_OPENING = 1_000  # bytes
# Options that only some formats take: the name, the field of Hints, the kinds of Entry, and those in words.
_OPTIONS = (
    ("turn", "turn", ("grid",), "a diagram"),
    ("corner", "corners", ("grid",), "a diagram"),
    ("move_number", "move_number", ("grid", "csci561"), "a diagram"),
    ("numbering", "examples", ("numbers",), "moves that are written as numbers"),
)


def read_any_format(text: bytes, hints: Hints) -> Iterator[Entry]:
    try:
        entries = _read(text, hints)
    except FileError:
        if cause := fault_in_opening(text[:_OPENING].decode(errors="ignore").lstrip("\ufeff").lstrip()):
            raise FileError(cause) from None
        raise
    given = [option for option in _OPTIONS if getattr(hints, option[1]) not in (None, (), {})]
    for entry in entries:
        for name, _, kinds, formats in given:
            if entry.kind not in kinds:
                raise FileError(f"{hints.option(name)} is for {formats}, and this holds something else")
        yield entry


def _read(text: bytes, hints: Hints) -> Iterator[Entry]:
    """Reads as far as the first game, which settles the format."""
    if opens_an_input(text):
        return iter([read_input(text, hints)])
    is_diagram = True
    try:
        if sketch := find_sketch(text):
            from halma.records._diagram import read_diagram  # here, so that other files do not wait for the import

            return iter([read_diagram(sketch, hints)])
        is_diagram = False
        return _begun(read_site_games(text, hints) or read_games(text, hints))
    except FileError as fault:
        from halma.records._number_lists import NumberedText
        from halma.records._numbered import read_numbered

        # Numbers come last, since the rows of a diagram and the moves of a list may look alike.
        try:
            if (numbered := NumberedText(text.decode(errors="surrogatepass"))).games:
                return _begun(read_numbered(numbered, hints))
        except HalmaError:
            if not is_diagram:
                raise
        raise fault from None


def _begun(entries: Iterator[Entry]) -> Iterator[Entry]:
    return itertools.chain([*itertools.islice(entries, 1)], entries)
