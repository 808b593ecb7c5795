"""Halma, Chinese Checkers and their family."""

from halma.errors import ArgumentError, FenError, FileError, HalmaError, MoveError, StateError, VariantError

__all__ = ["ArgumentError", "FenError", "FileError", "HalmaError", "MoveError", "StateError", "VariantError"]
