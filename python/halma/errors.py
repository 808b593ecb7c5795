"""The errors that bad input raises. Each names its cause and leaves the object as it was."""


class HalmaError(ValueError):
    """The base of every error that this package raises for bad input."""


class VariantError(HalmaError):
    """An unknown variant, or an option that is refused."""


class FenError(HalmaError):
    """Position text that is malformed, or impossible under the rules."""


class MoveError(HalmaError):
    """A move that cannot be read or is illegal."""


class StateError(HalmaError):
    """A call that the object cannot take now, such as a move after the end or a second search at once."""


class ArgumentError(HalmaError):
    """An argument of the wrong type or out of range."""


class FileError(HalmaError):
    """A file or stored text that cannot be read or written."""
