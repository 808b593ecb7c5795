"""Building SVG elements. All text passes through here, and stays text."""

import html
import re
import textwrap
from collections.abc import Iterable
from typing import NewType

from halma._support import _checks
from halma.svg._style import INK, PAPER

Element = NewType("Element", str)  # markup, as opposed to text

MAX_SIZE = 20_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LETTER_WIDTH = 0.6  # of the font size; generous, since the viewer picks the font


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # so that no pickle depends on this private class


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def pair(point: complex) -> str:
    return f"{number(point.real)},{number(point.imag)}"


def element(tag: str, *children: Element, **attributes: str | float) -> Element:
    """An underscore in an attribute's name stands for a hyphen. No user's text may go into an attribute."""
    start = tag
    for name, value in attributes.items():
        start += f' {name.replace("_", "-")}="{value if isinstance(value, str) else format(round(value, 2), "g")}"'
    inside = "".join(children)
    return Element(f"<{start}>{inside}</{tag}>" if inside else f"<{start} />")


def worded(tag: str, words: str, **attributes: str | float) -> Element:
    return element(tag, Element(html.escape(_NOT_IN_XML.sub("\ufffd", words), quote=False)), **attributes)


def label(words: str, centre: complex, size: float, **attributes: str | float) -> Element:
    # The baseline is set by hand, because not every viewer knows dominant-baseline.
    return worded("text", words, x=centre.real, y=centre.imag + 0.35 * size, font_size=size, **attributes)


def wrapped(words: str, width: float, size: float) -> list[str]:
    """At most three lines that fit the width."""
    return textwrap.wrap(words, max(8, int(width / (_LETTER_WIDTH * size))), max_lines=3, placeholder=" …")


def circle(centre: complex, radius: float, **attributes: str | float) -> Element:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def polygon(corners: Iterable[complex], **attributes: str | float) -> Element:
    return element("polygon", points=" ".join(map(pair, corners)), **attributes)


def document(width: float, height: float, size: int | None, description: str, parts: Iterable[Element]) -> Picture:
    """`size` is the width in pixels."""
    scale = 1 if size is None else _checks.integer("size", size, 16, MAX_SIZE) / width
    root = element(
        "svg",
        worded("title", description),
        element("rect", width=width, height=height, rx=10, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        width=round(width * scale),
        height=round(height * scale),
        role="img",
        fill=INK,
        font_family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return Picture(root)
