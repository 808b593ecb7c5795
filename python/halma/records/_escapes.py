"""Any text as one printable line, so that it can neither end its tag or comment nor command a terminal."""

import re
import sys

_SHORT = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_MEANINGS = {"n": "\n", "r": "\r", "t": "\t"}
_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[nrt\\"{}])')


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else _code(char) for char in text)


def quoted(text: str) -> str:
    return '"' + printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def braced(text: str) -> str:
    inner = printable(text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}"))
    return "{" + re.sub(r"\A | \Z", r"\\u0020", inner) + "}"  # the reader drops bare spaces at the ends


def unescaped(text: str) -> str:
    """A backslash that starts no escape stands for itself."""
    return _ESCAPE.sub(_meaning, text) if "\\" in text else text


def _code(char: str) -> str:
    return _SHORT.get(char) or (f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}")


def _meaning(escape: re.Match[str]) -> str:
    body = escape[1]
    if len(body) == 1:
        return _MEANINGS.get(body, body)
    number = int(body[1:], 16)
    return chr(number) if number <= sys.maxunicode else escape[0]
