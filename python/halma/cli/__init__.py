"""The `halma` command. Nothing in this package is public API."""

import importlib
import pkgutil
import re
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

import halma
from halma.cli import commands, streams
from halma.files import printable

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
    with streams.guarded():
        try:
            command = typer.main.get_command(build_app())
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
