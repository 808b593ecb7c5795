"""What each line that a player types does."""

import difflib
import itertools
import os
import re
import reprlib
from collections.abc import Callable, Collection

from halma import ArgumentError, MoveError, seat_letter
from halma.cli import board, describe
from halma.cli.paths import same_file, unused_path
from halma.cli.screen import Screen, enable_completion
from halma.cli.seating import TOP_LEVEL
from halma.cli.session import Session
from halma.cli.thinking import Engines
from halma.records import Result

_HELP = """\
c3-e5        move; c3e5, c3 e5 and a whole chain such as a1-c3-e5 work too
c3           show where that piece can go; then type the square to go to
moves        list the legal moves
hint         ask the engine for a move
undo, redo   take back your last move, or put it back
history      list the moves so far
level N      set the engines' strength, from 1 to 10
save [FILE]  keep the game in FILE; it is saved after every move anyway
board        draw the board again
rules        explain this variant
resign       give up
quit         stop for now, as do Ctrl-C and Ctrl-D"""
_ALIASES = {"?": "help", "h": "help", "u": "undo", "back": "undo", "m": "moves", "q": "quit", "exit": "quit"}
_SQUARE = re.compile(r"[^\W\d][0-9]{1,4}")


class Prompt:
    def __init__(self, session: Session, screen: Screen, engines: Engines) -> None:
        self._session, self._game, self._screen, self._engines = session, session.game, screen, engines
        self._chosen: str | None = None
        self.is_stale = True  # the screen does not show the present position
        self.has_quit = False
        self._commands: dict[str, Callable[[], None]] = {
            "moves": self._list_moves,
            "hint": self._hint,
            "undo": session.undo,
            "redo": session.redo,
            "history": self._list_history,
            "board": self.show,
            "rules": lambda: screen.say(*describe.rules_in_brief(self._game.rules)),
            "resign": lambda: session.end_with(Result.resignation(self._game, self._game.turn)),
            "help": self._help,
            "quit": self._quit,
        }
        self._commands_with_value: dict[str, Callable[[str], None]] = {"level": self._set_level, "save": self._save_as}
        enable_completion(lambda: [*map(str, self._game.legal_moves()), *self._commands, *self._commands_with_value])

    def obey(self, line: str) -> None:
        word, value = [*line.split(maxsplit=1), "", ""][:2]
        word = _ALIASES.get(word.lower(), word.lower())
        if word in self._commands_with_value:
            self._commands_with_value[word](value)
        elif _SQUARE.fullmatch(square := value.lower() if word == "moves" else line.lower()):
            self._point_at(square)
        elif word in self._commands:
            if value:
                raise ArgumentError(f"{word} takes nothing after it")
            self._commands[word]()
        elif word.isalpha() and word != "pass":
            near = difflib.get_close_matches(word, [*self._commands, *self._commands_with_value], 1)
            advice = f"did you mean {near[0]}?" if near else "help lists the commands"
            raise ArgumentError(f"{reprlib.repr(word)} is not a move or a command; {advice}")
        elif line:
            self._session.play_own(self._game.parse_move(line))

    def show(self, *notes: str, path: list[str] | None = None, targets: Collection[str] = ()) -> None:
        if not targets:
            self._chosen = None
        rows = board.draw(self._game, self._screen.out, path=path, chosen=self._chosen, targets=targets)
        self._screen.show(self._game, rows, notes or self._session.news)
        if not self._screen.live:
            self._session.news = []
        self.is_stale = False

    def complain(self, cause: str) -> None:
        if self._screen.live:  # so that the board does not scroll away
            self.show(cause, targets=self._targets())
        else:
            self._screen.say(cause)

    def _point_at(self, square: str) -> None:
        game = self._game
        if (owner := game.piece_at(square)) != game.turn:
            if not self._chosen:
                holder = "is empty" if owner is None else f"holds a piece of {seat_letter(owner)}"
                raise MoveError(f"{square} {holder}; name one of your own pieces first")
            self._session.play_own(game.parse_move(f"{self._chosen}-{square}"))
            return
        square = next(own for own in game.pieces(game.turn) if game.rules.xy(own) == game.rules.xy(square))
        self._chosen = square
        if not (ends := self._targets()):
            self._chosen = None
            movable = " ".join(dict.fromkeys(str(move.start) for move in game.legal_moves()))
            raise MoveError(f"the piece on {square} has no legal move; these have: {movable}")
        self.show(f"{square} can go to {' '.join(ends)}. Type one of them, or choose another piece.", targets=ends)

    def _targets(self) -> list[str]:
        return [str(move.end) for move in self._game.moves_from(self._chosen)] if self._chosen else []

    def _list_moves(self) -> None:
        if self._session.table:
            verdicts = self._session.table.verdicts(self._game).items()
            self._screen.say(*(f"{move!s:<7} {verdict.words}" for move, verdict in verdicts))
            return
        for start, moves in itertools.groupby(self._game.legal_moves(), lambda move: move.start):
            self._screen.say(f"{start:>3} to {' '.join(str(move.end) for move in moves)}")

    def _list_history(self) -> None:
        history = self._game.history()
        for number, plies in itertools.groupby(history, lambda ply: ply[0]):
            self._screen.say(f"{number:>3}. " + "   ".join(f"{seat_letter(seat)} {chain}" for _, seat, chain in plies))
        if not history:
            self._screen.say("No move has been played.")

    def _hint(self) -> None:
        game, table = self._game, self._session.table
        with self._screen.thinking("Looking for a hint"):
            best = self._engines.search(TOP_LEVEL, game)
        value = table.verdicts(game)[best.move].words if table else f"score {best.score}"
        self.show(f"Hint: {describe.chain(game, best.move)} ({value}).", path=game.path(best.move))

    def _set_level(self, value: str) -> None:
        if not value:
            raise ArgumentError(f"give a level from 1 to {TOP_LEVEL}, as in: level 3")
        self._session.set_level(value)
        self.is_stale = True

    def _save_as(self, name: str) -> None:
        name = os.path.expanduser(name.strip("\"'"))  # noqa: PTH111 - Path.expanduser raises for an unknown user
        self._session.news = []
        if name and not same_file(name, self._session.autosave.path):
            self._session.autosave.move_to(unused_path(name), self._session.record)
        self._session.save()
        self._screen.say(*self._session.news)
        if not self._session.is_unsaved:
            self._screen.tell_path(f"Saved in {self._session.autosave.path}")

    def _help(self) -> None:
        self._screen.say(*_HELP.splitlines(), "", board.legend(self._screen.out))
        if self._game.rules.star:
            self._screen.say("A hole's name is the letter in it and its row's number: the bottom tip is a1.")
        self._screen.say("The count beside each player is of their pieces in the goal.")

    def _quit(self) -> None:
        self.has_quit = True
