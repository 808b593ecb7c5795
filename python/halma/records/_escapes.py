"""Any text as one printable line, with the escapes of a record."""

_SHORT = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else escape(char) for char in text)


def escape(char: str) -> str:
    return _SHORT.get(char) or (f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}")
