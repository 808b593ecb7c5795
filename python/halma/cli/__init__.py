"""The `halma` command. Nothing in this package is public API."""

import importlib
import io
import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

import halma
from halma.cli import commands
from halma.cli.output import printable

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"halma {halma.__version__}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})

    @app.callback()
    def root(
        version: Annotated[
            bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
        ] = False,
    ) -> None:
        """Play, analyse and solve Halma, Chinese Checkers and their family."""

    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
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
    try:
        command = typer.main.get_command(build_app())
        status = command.main(list(arguments) or ["--help"], prog_name="halma", standalone_mode=False)
        sys.stdout.flush()
    except halma.HalmaError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        return _refuse(_usage_fault(error))
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return BROKEN_PIPE
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a narrow terminal encoding must not end a game
    sys.exit(run(sys.argv[1:]))
