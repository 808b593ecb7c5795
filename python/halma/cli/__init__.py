"""The `halma` command. Nothing in this package is public API."""

import gc
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

import halma
from halma.cli import parser, streams
from halma.files import printable

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

# Each is a function in the module of its name, which is imported only to run it or to list it.
_COMMANDS = (
    "play serve analyse selfplay puzzles show convert variants match tournament solve prove transfer train ugi perft"
    " bench"
)
# Commands that have commands of their own, all in one module, with their summaries.
_GROUPS = {
    "book": ("build add show", "Build an opening book, count games in it, or explore it."),
    "basilinda": ("play solve", "Play or solve Basilinda, the other game by Halma's inventor."),
}
_SUMMARY = "Play, analyse and solve Halma, Chinese Checkers and their family."
SPELLINGS = {"analyze": "analyse"}


def names_under(*path: str) -> list[str]:
    """The words that may follow `halma` and `path`. There are none after a whole command."""
    if not path:
        return [*_COMMANDS.split(), *_GROUPS]
    return _GROUPS[path[0]][0].split() if len(path) == 1 and path[0] in _GROUPS else []


def command(*path: str) -> parser.Command:
    return parser.Command(getattr(importlib.import_module(f"halma.cli.commands.{path[0]}"), path[-1]))


def _summary(*path: str) -> str:
    if not names_under(*path):
        return command(*path).summary
    return _GROUPS[path[0]][1] if path else _SUMMARY


def _dispatch(words: Sequence[str], *path: str) -> None:
    name, known = " ".join(["halma", *path]), names_under(*path)
    if not known:
        command(*path).run(name, words)
    elif not words or words[0] in ("-h", "--help"):
        version = [] if path else [("--version", "Print the version.")]
        commands = [(word, _summary(*path, word)) for word in known]
        parser.print_help(f"{name} COMMAND ...", _summary(*path), {"Commands": commands, "Options": version})
    elif words[0] == "--version" and not path:
        print(f"halma {halma.__version__}")
    elif (word := SPELLINGS.get(words[0], words[0])) in known:
        _dispatch(words[1:], *path, word)
    else:
        raise halma.ArgumentError(parser.unknown("option" if word.startswith("-") else "command", word, known))


def _refuse(cause: str) -> int:
    print(f"halma: {printable(' '.join(cause.splitlines()))}", file=sys.stderr)
    return BAD_INPUT


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    with streams.guarded():
        try:
            _dispatch(arguments)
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
    gc.freeze()  # the modules live to the end, so searching them for garbage only delays the command and its exit
    status = run(sys.argv[1:])
    streams.drop_unwritten()
    sys.exit(status)
