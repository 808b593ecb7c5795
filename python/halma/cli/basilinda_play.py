"""Basilinda at a terminal."""

import getpass
import os
import shutil
import sys
import textwrap
from pathlib import Path

from halma import ArgumentError, FileError, HalmaError, MoveError, seat_letter
from halma.basilinda import Game, Opponent, Placement, value
from halma.cli.basilinda_solve import describe_strategy
from halma.cli.describe import count

HELP = """\
Type nine fields, one for each space, such as  C 3 . C 2 . 1 C .
  C  a cannon: place three, each alone    3  men: six in all, or all you have
  K  the captain, once you have no men    .  an empty space
Men die if they face a cannon, the captain or more men.
The captain dies if he faces a cannon, and that loses the game.
You can also type hint, save FILE, help or quit."""

# By the number of men that are due.
EXAMPLES = (
    "C . . C K . . C .",
    "C . . C 1 . . C .",
    "C 1 . C 1 . . C .",
    "C 2 . C 1 . . C .",
    "C 2 . C 2 . . C .",
    "C 3 . C 2 . . C .",
    "C 3 . C 2 . 1 C .",
)


class Table:
    """A person as A, against the computer or, without one, a second person."""

    def __init__(self, game: Game, computer: Opponent | None, loaded_from: Path | None = None) -> None:
        self._game = game
        self._computer = computer
        self._own_files = {os.path.realpath(loaded_from)} if loaded_from else set()
        self._file: Path | None = None

    def save_to(self, path: Path) -> None:
        """Saves the game now and after every battle, but never over a file that holds something else."""
        if os.path.isfile(path) and os.path.realpath(path) not in self._own_files:  # noqa: PTH113  (Path's may raise)
            raise FileError(f"{path} exists already: choose another name, or go on with that game by --load")
        self._game.save(path)
        self._own_files.add(os.path.realpath(path))
        self._file = path

    def play(self) -> None:
        game = self._game
        if not game.outcome():
            if self._computer:
                print(f"Basilinda. You are A, and B is the {self._computer.level} opponent.\n{HELP}")
            else:
                print(f"Basilinda for two. What you type stays hidden until both have placed.\n{HELP}")
        if game.battles:
            print(f"\nThe last battle:\n{game.battles[-1]}")
        try:
            while not game.outcome():
                self._fight()
        except EOFError:
            print(f"\nThe game is unfinished{f', and saved in {self._file}' if self._file else ''}.")
        else:
            print(f"\n{_sentence(game)}")

    def _fight(self) -> None:
        print(f"\n{_sentence(self._game)}")
        # The computer commits first, and keeps to it however often the person tries.
        committed = self._computer.place(self._game, 1) if self._computer else None
        if committed:
            print("B has placed behind the screen.")
        battle = self._game.play(self._ask(0), committed or self._ask(1))
        print(f"\n{battle}")
        if self._file:
            try:
                self._game.save(self._file)
            except FileError as error:
                _say(f"Not saved: {error}. Try save FILE.")
                self._file = None

    def _ask(self, seat: int) -> Placement:
        """Reads lines until one is a legal placement. Raises EOFError if the person leaves."""
        due = self._game.due(seat)
        prompt = f"{seat_letter(seat)}, place 3 cannons and {count(due, 'man', 'men') if due else 'the captain'}"
        while True:
            line = input(f"{prompt}: ") if self._computer else _hidden_input(f"{prompt} (hidden): ")
            if not sys.stdin.isatty():
                print()  # in place of the echo of Enter
            try:
                if not self._obey(line, seat):
                    return self._game.check(seat, line)
            except MoveError as error:
                _say(str(error) if self._computer else _rule_only(error))
            except HalmaError as error:
                _say(str(error))

    def _obey(self, line: str, seat: int) -> bool:
        """Carries out a command, or returns False if the line is none."""
        match line.lower().split():
            case ["quit" | "exit" | "q"]:
                raise EOFError
            case ["help" | "?"]:
                print(HELP)
            case []:
                print(f"Type a placement, such as {EXAMPLES[self._game.due(seat)]}, or help.")
            case ["hint"]:
                men = self._game.men[seat], self._game.men[1 - seat]
                _say(f"Perfect play scores {value(*men):.1%}. In random spaces, it places {describe_strategy(*men)}.")
            case ["save"]:
                raise ArgumentError("save needs the name of a file, as in: save game.json")
            case ["save", *_]:
                name = line.split(maxsplit=1)[1].strip().strip("\"'")
                self.save_to(Path(os.path.expanduser(name)))  # noqa: PTH111  (Path's raises for an unknown user)
                print(f"Saved in {self._file}, as it will be after every battle.")
            case _:
                return False
        return True


def _rule_only(error: MoveError) -> str:
    """The message without the field at fault, for a screen that the opponent can see."""
    return str(error).partition(", but space ")[0]


def _hidden_input(prompt: str) -> str:
    if not sys.stdin.isatty():
        return input(prompt)  # a pipe echoes nothing, and getpass would ignore it
    sys.stdout.flush()
    try:
        return getpass.getpass(prompt)
    except UnicodeDecodeError:
        print()
        return ""


def _say(message: str) -> None:
    print(textwrap.fill(message, shutil.get_terminal_size().columns) if sys.stdout.isatty() else message)


def _sentence(game: Game) -> str:
    status = str(game)
    return f"{status[0].upper()}{status[1:]}."
