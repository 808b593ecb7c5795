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
_SUMMARY = "Play, analyse and solve Halma, Chinese Checkers and their family."
SPELLINGS = {"analyze": "analyse"}


def names_under(*path: str) -> list[str]:
    """The words that may follow `halma` and `path`. There are none after a whole command."""
    if not path:
        return list(_COMMANDS)
    return _GROUPS.get(" ".join(path), "").split()


def command(*path: str) -> parser.Command:
    return parser.Command(getattr(importlib.import_module(f"halma.cli.commands.{path[0]}"), path[-1]))


def _summary(*path: str) -> str:
    if len(path) > 1:
        return command(*path).summary
    return _COMMANDS[path[0]] if path else _SUMMARY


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
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = run(sys.argv[1:])
    streams.drop_unwritten()
    gc.freeze()  # or Python would search all modules for garbage as it exits
    sys.exit(status)
