"""A game at the terminal: whose turn it is, and what each typed line does."""

import contextlib
import difflib
import itertools
import os
import re
import reprlib
import shlex
from collections.abc import Callable, Collection
from dataclasses import replace

import halma
from halma import (
    ArgumentError,
    Clock,
    Engine,
    FileError,
    HalmaError,
    Move,
    MoveError,
    Record,
    StateError,
    Table,
    seat_letter,
)
from halma.cli import board, describe
from halma.cli.autosave import Autosave
from halma.cli.paths import same_file, unused_path
from halma.cli.screen import Screen, enable_completion
from halma.cli.seating import TOP_LEVEL, YOU, Player
from halma.cli.thinking import Limits
from halma.cli.timekeeper import OutOfTime, Timekeeper
from halma.files import has_content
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
_SQUARE = re.compile(r"[a-z][0-9]{1,4}")


class Engines:
    """Makes each level's engine when it is first needed."""

    def __init__(self, make: Callable[[int], Engine], limits: Limits, game: halma.Game) -> None:
        self._make, self._limits = make, limits
        self._made = {TOP_LEVEL: make(TOP_LEVEL)}
        self._made[TOP_LEVEL].evaluate(game)  # refuses bad settings and weights before the game begins

    def search(self, level: int, game: halma.Game, clock: Clock | None = None) -> halma.SearchResult:
        if level not in self._made:
            self._made[level] = self._make(level)
        return replace(self._limits, clock=clock).search(self._made[level], game)


class Session:
    def __init__(
        self,
        record: Record,
        players: list[Player],
        engines: Engines,
        table: Table | None,
        autosave: Autosave,
        timekeeper: Timekeeper | None,
    ) -> None:
        self._record, self._game = record, record.game
        self._players, self._engines, self._table, self._autosave = players, engines, table, autosave
        self._timekeeper = timekeeper
        self._screen = Screen(players, timekeeper)
        self._news: list[str] = []  # what has happened since a person last acted
        self._undone: list[tuple[Move, ...]] = []
        self._chosen: str | None = None
        self._stale = True  # the screen does not show the present position
        self._unsaved = autosave.path is not None and not has_content(autosave.path)
        self._quitting = False
        self._commands: dict[str, Callable[[], None]] = {
            "moves": self._list_moves,
            "hint": self._hint,
            "undo": self._undo,
            "redo": self._redo,
            "history": self._list_history,
            "board": self._show,
            "rules": lambda: self._screen.say(*describe.rules_in_brief(self._game.rules)),
            "resign": self._resign,
            "help": self._help,
            "quit": self._quit,
        }
        self._commands_with_value: dict[str, Callable[[str], None]] = {"level": self._set_level, "save": self._save_as}

    def run(self, *greeting: str) -> None:
        """Plays until the game or the input ends. However it stops, the game is saved."""
        self._news = list(greeting)
        if any(player.is_person for player in self._players):
            self._news.append("Type a move, a piece's square to see where it can go, or help.")
        enable_completion(lambda: [*map(str, self._game.legal_moves()), *self._commands, *self._commands_with_value])
        try:
            while not (self._quitting or self._result()):
                try:
                    self._take_turn()
                except OutOfTime:  # noqa: PERF203
                    self._lose_on_time()
        except (EOFError, KeyboardInterrupt) as stop:
            self._screen.say("")
            if isinstance(stop, KeyboardInterrupt):
                raise
        else:
            if result := self._result():
                self._show()
                self._screen.say(*self._final_words(result), style="bold")
        finally:
            self._leave()

    def _result(self) -> Result | None:
        return self._record.result

    def _take_turn(self) -> None:
        game, screen = self._game, self._screen
        player = self._players[game.turn]
        if self._stale and (player.is_person or screen.live):
            self._show()
        if player.level is not None:
            with screen.thinking(f"{seat_letter(game.turn)} is thinking", paced=True), self._on_the_clock():
                clock = self._timekeeper.clocks[game.turn] if self._timekeeper else None
                move = self._engines.search(player.level, game, clock).move
            self._play(move)
        elif (forced := game.legal_moves()[0]).is_pass:
            self._play(forced)
        else:
            reading = f" {self._timekeeper.reading(game.turn)}" if self._timekeeper else ""
            with self._on_the_clock():
                line = screen.ask(f"{game.move_number}. {seat_letter(game.turn)}{reading}> ")
            try:
                self._obey(line)
            except HalmaError as error:
                if screen.live:  # so that the board does not scroll away
                    self._show(str(error), targets=self._targets())
                else:
                    screen.say(str(error))

    def _on_the_clock(self) -> contextlib.AbstractContextManager[None]:
        if not self._timekeeper:
            return contextlib.nullcontext()
        self._unsaved = self._unsaved or self._autosave.path is not None  # the time left is part of the game
        return self._timekeeper.running()

    def _lose_on_time(self) -> None:
        self._screen.say("")
        self._end_with(Result.forfeit(self._game, self._game.turn, "out of time"))

    def _obey(self, line: str) -> None:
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
            self._play_own(self._game.parse_move(line))

    def _show(self, *notes: str, path: list[str] | None = None, targets: Collection[str] = ()) -> None:
        if not targets:
            self._chosen = None
        rows = board.draw(self._game, self._screen.out, path=path, chosen=self._chosen, targets=targets)
        self._screen.show(self._game, rows, notes or self._news)
        if not self._screen.live:
            self._news = []
        self._stale = False

    def _who(self, seat: int) -> str:
        return self._players[seat].in_seat(seat)

    def _play_own(self, move: Move) -> None:
        self._news, self._undone = [], []
        self._play(move)

    def _play(self, move: Move) -> None:
        game, seat = self._game, self._game.turn
        words = "has no move, and passes" if move.is_pass else f"played {describe.chain(game, move)}"
        if self._table:
            words += f", which {self._table.verdicts(game)[move].words}"
        line = f"{game.move_number}. {self._who(seat)} {words}."
        self._unsaved = self._stale = True  # before the move, so that no Ctrl-C can fall between them
        game.push(move)
        if self._timekeeper:
            self._timekeeper.press(seat)
        if not game.outcome() and game.has_finished(seat):
            line += f" {seat_letter(seat)} {'has arrived' if game.pieces(seat) else 'is out'}."
        if game.awaits_last_reply():
            line += f" {seat_letter(game.turn)} has one move to draw."
        self._news = [*self._news[-game.rules.players :], line]
        self._save()
        if not self._screen.live:
            self._screen.say(*self._news)
            self._news = []

    def _save(self) -> None:
        self._unsaved = True
        try:
            notice = self._autosave.write(self._record)
        except FileError as error:
            notice = f"The game is not saved: {error}. Try: save FILE"
        else:
            self._unsaved = False
        if notice:
            self._news.append(notice)

    def _leave(self) -> None:
        if self._unsaved:
            self._save()
        if self._unsaved:
            self._screen.say("The game could not be saved, so here is its record:", "")
            print(halma.dumps(self._record), end="")
        elif self._autosave.path and self._autosave.path.exists():
            advice = "To review it: halma analyse" if self._result() else "To go on: halma play"
            self._screen.tell_path(f"The game is saved. {advice} {shlex.quote(str(self._autosave.path))}")

    def _final_words(self, result: Result) -> list[str]:
        words = [f"Game over: {result}."]
        outcome = self._game.outcome()
        if outcome and outcome.winners and len(self._players) > 2:
            places = sorted((place, seat) for seat, place in enumerate(outcome.places))
            words.append("Places: " + ", ".join(f"{place}. {self._who(seat)}" for place, seat in places))
        if people := [self._players[seat].name for seat in result.winners if self._players[seat].is_person]:
            words.append("Well played!" if people == [YOU] else f"Well played, {' and '.join(people)}!")
        return words

    def _point_at(self, square: str) -> None:
        game = self._game
        if (owner := game.piece_at(square)) != game.turn:
            if not self._chosen:
                holder = "is empty" if owner is None else f"holds a piece of {seat_letter(owner)}"
                raise MoveError(f"{square} {holder}; name one of your own pieces first")
            self._play_own(game.parse_move(f"{self._chosen}-{square}"))
            return
        square = next(own for own in game.pieces(game.turn) if game.rules.xy(own) == game.rules.xy(square))
        self._chosen = square
        if not (ends := self._targets()):
            self._chosen = None
            movable = " ".join(dict.fromkeys(str(move.start) for move in game.legal_moves()))
            raise MoveError(f"the piece on {square} has no legal move; these have: {movable}")
        self._show(f"{square} can go to {' '.join(ends)}. Type one of them, or choose another piece.", targets=ends)

    def _targets(self) -> list[str]:
        return [str(move.end) for move in self._game.legal_moves() if self._chosen and move.start == self._chosen]

    def _list_moves(self) -> None:
        if self._table:
            verdicts = self._table.verdicts(self._game).items()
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
        game = self._game
        with self._screen.thinking("Looking for a hint"):
            best = self._engines.search(TOP_LEVEL, game)
        value = self._table.verdicts(game)[best.move].words if self._table else f"score {best.score}"
        self._show(f"Hint: {describe.chain(game, best.move)} ({value}).", path=game.path(best.move))

    def _undo(self) -> None:
        """Goes back to the last position in which a person had a choice."""
        game, history = self._game, self._game.history()
        own = [ply for ply, (_, seat, chain) in enumerate(history) if self._players[seat].is_person and chain != "pass"]
        if not own:
            raise StateError("there is no move of yours to take back")
        moves = game.moves[own[-1] :]
        self._news = [f"Took back {', '.join(map(str, moves))}."]
        if any(ply > own[-1] for ply in self._record.comments):
            self._news.append("That drops a comment, so the game goes on in a new file.")
            self._autosave.branch()
        self._unsaved = self._stale = True
        for _ in moves:
            game.pop()
        if self._timekeeper:
            self._timekeeper.wind_back()
        self._undone.append(moves)
        self._save()

    def _redo(self) -> None:
        if not self._undone:
            raise StateError("there is no move to put back")
        self._news = []
        for move in self._undone.pop():
            self._play(move)

    def _set_level(self, value: str) -> None:
        seats = [seat for seat, player in enumerate(self._players) if not player.is_person]
        if not seats:
            raise StateError("no engine plays in this game")
        if not value:
            raise ArgumentError(f"give a level from 1 to {TOP_LEVEL}, as in: level 3")
        engine = Player.engine(value)
        for seat in seats:
            self._players[seat] = engine
            self._record.tags[seat_letter(seat)] = engine.name
        self._news, self._stale = [f"The level is now {engine.level}."], True
        if self._autosave.path:
            self._save()

    def _save_as(self, name: str) -> None:
        name = os.path.expanduser(name.strip("\"'"))  # noqa: PTH111 - Path.expanduser raises for an unknown user
        self._news = []
        if name and not same_file(name, self._autosave.path):
            self._autosave.move_to(unused_path(name), self._record)
        self._save()
        self._screen.say(*self._news)
        if not self._unsaved:
            self._screen.tell_path(f"Saved in {self._autosave.path}")

    def _resign(self) -> None:
        self._end_with(Result.resignation(self._game, self._game.turn))

    def _end_with(self, result: Result) -> None:
        self._record.result = result
        self._news = []
        self._save()

    def _help(self) -> None:
        self._screen.say(*_HELP.splitlines(), "", board.legend(self._screen.out))
        if self._game.rules.star:
            self._screen.say("A hole's name is the letter in it and its row's number: the bottom tip is a1.")
        self._screen.say("The count beside each player is of their pieces in the goal.")

    def _quit(self) -> None:
        self._quitting = True
