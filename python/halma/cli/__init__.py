"""The `halma` command. Nothing in this package is public API."""

import dataclasses
import importlib
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

import halma
from halma.cli import streams
from halma.files import printable

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

_COMMANDS = "play serve analyse show convert variants match tournament solve prove transfer train ugi perft bench"


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""  # or the help shows <bool>, as if the flag took a value
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


def _function(module: str, name: str) -> Callable[..., None]:
    """A command as typer takes it. A parameter whose type is a dataclass stands for one flag for each field."""
    command = getattr(importlib.import_module(f"halma.cli.commands.{module}"), name)
    given = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {one.name: one.annotation for one in given if dataclasses.is_dataclass(one.annotation)}
    flags = [one for one in given if one.name not in groups]
    flags += [one for group in groups.values() for one in inspect.signature(group).parameters.values()]

    def flat(**values: Any) -> None:
        for key, group in groups.items():
            values[key] = group(**{field.name: values.pop(field.name) for field in dataclasses.fields(group)})
        command(**values)

    flat.__name__, flat.__doc__ = name, command.__doc__
    flat.__annotations__ = {one.name: one.annotation for one in flags}
    flat.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    return flat


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"halma {halma.__version__}")
        raise typer.Exit


def build_app(wanted: str = "") -> typer.Typer:
    """If `wanted` names a command, the others are left out, so that it starts sooner."""
    app = typer.Typer(cls=_Group, add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})

    @app.callback()
    def root(
        version: Annotated[
            bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
        ] = False,
    ) -> None:
        """Play, analyse and solve Halma, Chinese Checkers and their family."""

    if wanted in _COMMANDS.split():
        app.command(cls=_Command)(_function(wanted, wanted))
        return app
    for name in _COMMANDS.split():
        app.command(cls=_Command)(_function(name, name))
    app.command("analyze", cls=_Command, hidden=True)(_function("analyse", "analyse"))

    basilinda = typer.Typer(cls=_Group)
    basilinda.callback(invoke_without_command=True)(_function("basilinda", "basilinda"))
    for name in ("play", "solve"):
        basilinda.command(cls=_Command)(_function("basilinda", name))
    app.add_typer(basilinda, name="basilinda")
    return app


def _refuse(cause: str) -> int:
    print(f"halma: {printable(' '.join(cause.splitlines()))}", file=sys.stderr)
    return BAD_INPUT


def _usage_fault(error: typer.TyperException) -> str:
    if re.fullmatch(r"-\d", getattr(error, "option_name", "")):  # as in `halma perft -1`
        return "a depth or a count cannot be negative"
    return error.format_message()


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    with streams.guarded():
        try:
            command = typer.main.get_command(build_app(*arguments[:1]))
            status = command.main(list(arguments) or ["--help"], prog_name="halma", standalone_mode=False)
            sys.stdout.flush()
        except (halma.HalmaError, streams.StreamError) as error:
            return BROKEN_PIPE if streams.reader_has_gone(error) else _refuse(str(error))
        except OSError as error:  # such as a full disk, met by a library
            return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))
        except typer.TyperException as error:
            return _refuse(_usage_fault(error))
        except (KeyboardInterrupt, typer.Abort):
            return INTERRUPTED
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    streams.prepare()
    status = run(sys.argv[1:])
    streams.drop_unwritten()
    sys.exit(status)
