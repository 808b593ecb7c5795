"""Makes a click command of a function. Its signature declares the flags, and its docstring is the help.

Typer does the same, but it loads pydantic, which takes longer than most commands do.
"""

import dataclasses
import enum
import inspect
import types
from collections.abc import Callable
from typing import Any, get_args, get_origin

import click

from halma import ArgumentError


class Option:
    """Marks a parameter as a flag, which is named after it unless `flags` are given. A `bool` takes no value, a
    `tuple` takes several, and a `list` may be repeated."""

    def __init__(
        self, *flags: str, help: str, metavar: str | None = None, show_default: str = "", group: str = "Options"
    ) -> None:
        self.flags, self.help, self.metavar, self.show_default, self.group = flags, help, metavar, show_default, group


class Argument(Option):
    """Marks a parameter as positional. A `list` takes all that are left. A flag is another way to give it."""


class Command(click.Command):
    """A parameter whose type is a dataclass stands for one flag for each field."""

    def __init__(self, function: Callable[..., None]) -> None:
        given = inspect.signature(function).parameters.values()
        groups: dict[str, Any] = {one.name: one.annotation for one in given if dataclasses.is_dataclass(one.annotation)}
        declared = [one for one in given if one.name not in groups]
        declared += [one for group in groups.values() for one in inspect.signature(group).parameters.values()]
        self._marks = {one.name: get_args(one.annotation)[1] for one in declared}

        def call(**values: Any) -> None:
            for one in declared:
                if (flagged := values.pop(f"{one.name}_flag", None)) is not None:
                    if values[one.name] is not None:
                        raise ArgumentError(f"give the {one.name} once: with its flag or without it, not both")
                    values[one.name] = flagged
                elif _is_list(one):
                    values[one.name] = list(values[one.name]) or one.default
            for key, group in groups.items():
                values[key] = group(**{field.name: values.pop(field.name) for field in dataclasses.fields(group)})
            function(**values)

        parameters = [parameter for one in declared for parameter in _parameters(one)]
        super().__init__(function.__name__, callback=call, params=parameters, help=function.__doc__)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for one in self.get_params(ctx):
            if isinstance(one, click.Option) and (row := one.get_help_record(ctx)):
                sections.setdefault(getattr(self._marks.get(one.name), "group", "Options"), []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)


def _kind(declared: inspect.Parameter) -> Any:
    kind = get_args(declared.annotation)[0]
    return get_args(kind)[0] if isinstance(kind, types.UnionType) else kind


def _is_list(declared: inspect.Parameter) -> bool:
    return get_origin(_kind(declared)) is list


def _parameters(declared: inspect.Parameter) -> list[click.Parameter]:
    name, mark, repeats = declared.name, get_args(declared.annotation)[1], _is_list(declared)
    kind, *more = get_args(_kind(declared)) or [_kind(declared)]
    required = declared.default is declared.empty
    default = None if required or kind is bool else declared.default
    shown = mark.show_default or getattr(default, "value", default)
    common: dict[str, Any] = {
        "type": click.Choice(kind, case_sensitive=False) if issubclass(kind, enum.Enum) else kind,
        "help": mark.help + ("" if shown is None else f"  [default: {shown}]"),
        "metavar": mark.metavar,
        "required": required,
        **({} if default is None else {"default": default}),
    }
    if isinstance(mark, Argument):
        if mark.metavar:
            common["metavar"] = (mark.metavar if required else f"[{mark.metavar}]") + "..." * repeats
        others = [click.Option([flag, f"{name}_flag"], type=kind, hidden=True) for flag in mark.flags]
        return [click.Argument([name], nargs=-1 if repeats else 1, **common), *others]
    common |= {"is_flag": True} if kind is bool else {}  # False would make the value optional
    flags = mark.flags or [f"--{name}".replace("_", "-")]
    return [click.Option([*flags, name], multiple=repeats, nargs=1 + len(more), **common)]
