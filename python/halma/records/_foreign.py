"""Names what a file is when it cannot be read."""

import re

_SIGNATURES = {
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"BZh": "compressed with bzip2; unpack it first",
    b"\xfd7zXZ": "compressed with xz; unpack it first",
    b"PK\x03\x04": "not a text file but a zip archive or an office document; unpack it, or save it as plain text",
    b"\x80\x04\x95": "a Python pickle; open it with pickle.load",
    b"\x80\x05\x95": "a Python pickle; open it with pickle.load",
    b"\x89PNG": "a picture; write the position down as a FEN or a grid",
    b"\xff\xd8\xff": "a picture; write the position down as a FEN or a grid",
}
_JSON = re.compile(r"""\[?\s*\{\s*(?:"[^"]*"|'[^']*')\s*:""")
_MARKUP = re.compile(r"<[?!]?[a-z]+[\s>]", re.I)
_LINES = (
    (re.compile(r"^[EJ]( \d+,\d+){2}$"), "this is a CSCI 561 output, which holds no position; give the input file"),
    (
        re.compile(r"\b1\.\s*(?:[a-h][34]|N[a-h]3)\s+(?:[a-h][56]|N[a-h]6)(?:\s|$)"),
        "this looks like chess; a move of Halma gives its start and its end, as in c3-e5",
    ),
)
_LONGEST_LOOK = 2_000


def fault_in_bytes(head: bytes) -> str | None:
    return next((f"this is {kind}" for signature, kind in _SIGNATURES.items() if head.startswith(signature)), None)


def fault_in_opening(opening: str) -> str | None:
    """For a file's first few lines."""
    if _JSON.match(opening):
        return "this is JSON or JSON Lines, which halma does not read; write the moves as a list, such as b2-d4 o15-m13"
    if _MARKUP.match(opening):
        return "this is a web page or XML, which halma does not read; save the moves as plain text"
    return None


def fault_in_line(line: str) -> str | None:
    said = re.sub(r"\{[^{}]*\}|#.*", "", line[:_LONGEST_LOOK])
    return next((cause for shape, cause in _LINES if shape.search(said)), None)
