"""The `halma` command. Nothing in this package is public API."""

import contextlib
import gc
import importlib
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

import halma
from halma.cli import parser, streams
from halma.files import printable

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # with the usual 700, most would fall within the imports, and find nothing

# Each has a module of its name, which is imported only to run it.
_COMMANDS = {
    "play": "Play a game in the terminal.",
    "serve": "Play and study in a browser.",
    "analyse": "Find the best move in a position, or the mistakes in a game.",
    "selfplay": "Play games for a data set of labelled positions.",
    "puzzles": "Find positions with one clearly best move.",
    "show": "Draw a position or a game as SVG.",
    "convert": "Convert a game file to another format.",
    "variants": "List the variants, or explain one.",
    "match": "Play engines and bots against each other.",
    "tournament": "Play a round robin or a gauntlet, with ratings.",
    "book": "Build an opening book, count games in it, or explore it.",
    "solve": "Solve every position of a small variant.",
    "prove": "Prove who wins one position.",
    "transfer": "Find the shortest way across the board for one army.",
    "train": "Train the engine's evaluation by self-play.",
    "ugi": "Run the engine under the control of another program.",
    "basilinda": "Play or solve Basilinda, the other game by Halma's inventor.",
    "perft": "Count move sequences.",
    "bench": "Time the engine.",
}
# The functions of these modules are commands of their own.
_GROUPS = {"book": "build add show", "basilinda": "play solve"}
_SPELLINGS = {"analyze": "analyse"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS, *_SPELLINGS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := _SPELLINGS.get(cmd_name, cmd_name)) not in _COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=_COMMANDS)
        module = importlib.import_module(f"halma.cli.commands.{name}")
        commands = [parser.Command(getattr(module, word)) for word in _GROUPS.get(name, name).split()]
        return click.Group(name, commands, help=_COMMANDS[name]) if name in _GROUPS else commands[0]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(halma.__version__, message="halma %(version)s", help="Print the version.")
def root() -> None:
    """Play, analyse and solve Halma, Chinese Checkers and their family."""


def _invoke(arguments: Sequence[str]) -> None:
    """Not `root.main`, which has its own ways with Ctrl-C and a broken pipe."""
    try:
        with contextlib.suppress(click.exceptions.Exit), root.make_context("halma", list(arguments)) as context:
            root.invoke(context)
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
    except click.ClickException as error:
        if isinstance(error, click.BadParameter) and isinstance(error.param, click.Argument):
            error.param_hint = error.param.name  # and not '[DEPTH]'
        is_number = re.fullmatch(r"-\d", getattr(error, "option_name", ""))  # as in `halma perft -1`
        raise halma.ArgumentError(
            "a depth or a count cannot be negative" if is_number else error.format_message()
        ) from None


def _refuse(cause: str) -> int:
    print(f"halma: {printable(' '.join(cause.splitlines()))}", file=sys.stderr)
    return BAD_INPUT


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    with streams.guarded():
        try:
            _invoke(arguments)
            sys.stdout.flush()
        except (halma.HalmaError, streams.StreamError) as error:
            return BROKEN_PIPE if streams.reader_has_gone(error) else _refuse(str(error))
        except OSError as error:  # such as a full disk, met by a library
            return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))
        except KeyboardInterrupt:
            return INTERRUPTED
    return 0


def main() -> NoReturn:
    streams.prepare()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = run(sys.argv[1:])
    streams.drop_unwritten()
    gc.freeze()  # or Python would search all modules for garbage as it exits
    sys.exit(status)
