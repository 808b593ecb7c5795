"""Calls a function with the arguments of a command line. Its signature declares the flags, and its docstring the help.

The parsing is optparse's. It loads much sooner than typer or click, and unlike argparse it takes a value that starts
with a dash, as in `--sprt -5,5`.
"""

import dataclasses
import enum
import inspect
import optparse
import reprlib
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, get_args, get_origin

from halma import ArgumentError

_KINDS = {int: "a whole number", float: "a number"}
_WIDEST_NAME = 24


class Option:
    """Marks a parameter as a flag, which is named after it unless `flags` are given. A `bool` takes no value, a
    `tuple` takes several, and a `list` may be repeated."""

    def __init__(
        self,
        *flags: str,
        help: str = "",
        metavar: str = "",
        show_default: str = "",
        group: str = "Options",
    ) -> None:
        self.flags, self.help, self.metavar, self.show_default = flags, help, metavar, show_default
        self.group = group


class Argument(Option):
    """Marks a parameter as positional. A `list` takes all that are left. A `flag` is another way to give it."""

    def __init__(self, *flag: str, help: str = "", metavar: str = "", show_default: str = "") -> None:
        super().__init__(*flag, help=help, metavar=metavar, show_default=show_default, group="Arguments")


class Parameter:
    def __init__(self, declared: inspect.Parameter) -> None:
        kind, self.mark = get_args(declared.annotation)
        if isinstance(kind, types.UnionType):
            kind = get_args(kind)[0]
        self.name, self.required = declared.name, declared.default is declared.empty
        self.default = None if self.required else declared.default
        self.repeats = get_origin(kind) is list
        self.count = 0 if kind is bool else len(get_args(kind)) or 1
        self.kind = (get_args(kind) or (kind,))[0]
        self.choices = [member.value for member in self.kind] if issubclass(self.kind, enum.Enum) else []
        self.is_argument = isinstance(self.mark, Argument)
        self.flags = self.mark.flags or (() if self.is_argument else (f"--{self.name}".replace("_", "-"),))
        is_count = self.kind is int and not self.is_argument
        self.metavar = self.mark.metavar or "|".join(self.choices) or ("N" if is_count else self.name.upper())

    def value(self, typed: Any) -> Any:
        if typed is None and self.required:
            raise ArgumentError(f"{self.metavar if self.is_argument else self.flags[0]} is missing; see --help")
        if typed is None:
            return self.default
        if isinstance(typed, list | tuple):
            return type(typed)(map(self.value, typed))
        try:
            return self.kind(typed.lower() if self.choices else typed)
        except ValueError:
            expected = _KINDS.get(self.kind) or f"one of {', '.join(self.choices)}"
            name = self.name if self.is_argument else self.flags[0]
            raise ArgumentError(f"{name} has to be {expected}, not {reprlib.repr(typed)}") from None

    def help_row(self) -> tuple[str, str]:
        default = self.mark.show_default or (getattr(self.default, "value", self.default) if self.count else None)
        name = f"{'' if self.is_argument else ', '.join(self.flags)} {self.metavar if self.count else ''}".strip()
        return name, self.mark.help + ("" if default is None else f" [default: {default}]")


class _Parser(optparse.OptionParser):
    def error(self, msg: str) -> NoReturn:
        raise ArgumentError(msg)

    def _match_long_opt(self, opt: str) -> str:
        """Takes no abbreviation, since a new flag could change its meaning."""
        if self.has_option(opt):
            return opt
        raise ArgumentError(unknown("option", opt, self._long_opt))

    def _process_short_opts(self, rargs: list[str], values: optparse.Values) -> None:
        if rargs[0][1].isdigit():  # as in `halma perft -1`
            raise ArgumentError("a depth or a count cannot be negative")
        super()._process_short_opts(rargs, values)


class Command:
    """A parameter whose type is a dataclass stands for one flag for each field."""

    def __init__(self, function: Callable[..., None]) -> None:
        given = inspect.signature(function).parameters.values()
        self._function = function
        self._groups: dict[str, Any] = {
            one.name: one.annotation for one in given if dataclasses.is_dataclass(one.annotation)
        }
        declared = [one for one in given if one.name not in self._groups]
        declared += [one for group in self._groups.values() for one in inspect.signature(group).parameters.values()]
        self.parameters = [Parameter(one) for one in declared]
        self.arguments = [one for one in self.parameters if one.is_argument]
        self.summary = inspect.getdoc(function) or ""

    def run(self, name: str, words: Sequence[str]) -> None:
        parser = _Parser(add_help_option=False)
        parser.add_option("-h", "--help", action="store_true")
        for one in self.parameters:
            if one.flags:
                action = "append" if one.repeats else "store" if one.count else "store_true"
                parser.add_option(*one.flags, dest=one.name, action=action, nargs=one.count or None)
        flags, rest = parser.parse_args(list(words))
        if flags.help:
            self._print_help(name)
            return
        typed = vars(flags)
        for one in self.arguments:
            if rest and typed.get(one.name) is not None:
                raise ArgumentError(f"give the {one.name} once: with {one.flags[0]} or without it, not both")
            if rest:
                typed[one.name], rest = (rest, []) if one.repeats else (rest[0], rest[1:])
        if rest:
            raise ArgumentError(f"{reprlib.repr(rest[0])} is one argument too many; see {name} --help")
        values = {one.name: one.value(typed.get(one.name)) for one in self.parameters}
        for key, group in self._groups.items():
            values[key] = group(**{field.name: values.pop(field.name) for field in dataclasses.fields(group)})
        self._function(**values)

    def _print_help(self, name: str) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for one in self.parameters:
            sections.setdefault(one.mark.group, []).append(one.help_row())
        usage = [
            (one.metavar if one.required else f"[{one.metavar}]") + ("..." if one.repeats else "")
            for one in self.arguments
        ]
        print_help(" ".join([name, "[OPTIONS]", *usage]), self.summary, sections)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    import difflib

    near = difflib.get_close_matches(word, list(known), 1)
    return f"No such {what} {reprlib.repr(word)}; " + (f"did you mean {near[0]}?" if near else "see --help")


def print_help(usage: str, summary: str, sections: Mapping[str, list[tuple[str, str]]]) -> None:
    import shutil
    import textwrap

    sections = {**sections, "Options": [*sections["Options"], ("--help, -h", "Show this help.")]}
    width = max(60, min(shutil.get_terminal_size().columns, 120)) - 1
    indent = " " * (4 + max(len(name) for rows in sections.values() for name, _ in rows if len(name) <= _WIDEST_NAME))
    print(f"Usage: {usage}\n\n{textwrap.fill(summary, width)}")
    for title, rows in sections.items():
        if rows:
            print(f"\n{title}:")
        for name, text in rows:
            head = f"  {name}\n{indent}" if len(name) > _WIDEST_NAME else f"  {name}".ljust(len(indent))
            print(head + f"\n{indent}".join(textwrap.wrap(text, width - len(indent), break_on_hyphens=False)))
