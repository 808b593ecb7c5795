"""The errors that bad input raises. Each names its cause and leaves the object as it was."""


class HalmaError(ValueError):
    """The base class of all errors raised for bad input. It is a `ValueError`."""


class VariantError(HalmaError):
    """An unknown variant or an invalid option."""


class FenError(HalmaError):
    """Position text that is malformed, or impossible under the rules."""


class MoveError(HalmaError):
    """A move that cannot be read or is illegal."""


class StateError(HalmaError):
    """A call that is not possible now, such as a move after the end of the game or a search on a busy engine."""


class ArgumentError(HalmaError):
    """An argument of the wrong type or out of range."""


class FileError(HalmaError):
    """A file or stored text that cannot be read or written."""
