"""A game in progress at the terminal: its players, clocks and file, and the changes that can be made to it."""

import contextlib

from halma import FileError, Move, Record, StateError, Table, seat_letter
from halma.cli import describe
from halma.cli.autosave import Autosave
from halma.cli.seating import YOU, Player
from halma.cli.timekeeper import Timekeeper
from halma.files import has_content
from halma.records import Result


class Session:
    def __init__(
        self,
        record: Record,
        players: list[Player],
        table: Table | None,
        autosave: Autosave,
        timekeeper: Timekeeper | None,
    ) -> None:
        self.record, self.game, self.players = record, record.game, players
        self.table, self.autosave, self.timekeeper = table, autosave, timekeeper
        self.news: list[str] = []  # what has happened since a person last acted
        self.is_unsaved = autosave.path is not None and not has_content(autosave.path)
        self._undone: list[tuple[Move, ...]] = []

    def on_the_clock(self) -> contextlib.AbstractContextManager[None]:
        if not self.timekeeper:
            return contextlib.nullcontext()
        self.is_unsaved = self.is_unsaved or self.autosave.path is not None  # the time left is part of the game
        return self.timekeeper.running()

    def play_own(self, move: Move) -> None:
        self.news, self._undone = [], []
        self.play(move)

    def play(self, move: Move) -> None:
        game, seat = self.game, self.game.turn
        words = "has no move, and passes" if move.is_pass else f"played {describe.chain(game, move)}"
        if self.table:
            words += f", which {self.table.verdicts(game)[move].words}"
        line = f"{game.move_number}. {self.players[seat].in_seat(seat)} {words}."
        self.is_unsaved = True  # before the move, so that no Ctrl-C can fall between them
        game.push(move)
        if self.timekeeper:
            self.timekeeper.press(seat)
        if not game.outcome() and game.has_finished(seat):
            line += f" {seat_letter(seat)} {'has arrived' if game.pieces(seat) else 'is out'}."
        if game.awaits_last_reply():
            line += f" {seat_letter(game.turn)} has one move to draw."
        self.news = [*self.news[-game.rules.players :], line]
        self.save()

    def undo(self) -> None:
        """Goes back to the last position in which a person had a choice."""
        game, history = self.game, self.game.history()
        own = [ply for ply, (_, seat, chain) in enumerate(history) if self.players[seat].is_person and chain != "pass"]
        if not own:
            raise StateError("there is no move of yours to take back")
        moves = game.moves[own[-1] :]
        self.news = [f"Took back {', '.join(map(str, moves))}."]
        if any(ply > own[-1] for ply in self.record.comments):
            self.news.append("That drops a comment, so the game goes on in a new file.")
            self.autosave.branch()
        self.is_unsaved = True
        for _ in moves:
            game.pop()
        if self.timekeeper:
            self.timekeeper.wind_back()
        self._undone.append(moves)
        self.save()

    def redo(self) -> None:
        if not self._undone:
            raise StateError("there is no move to put back")
        self.news = []
        for move in self._undone.pop():
            self.play(move)

    def set_level(self, level: str) -> None:
        seats = [seat for seat, player in enumerate(self.players) if not player.is_person]
        if not seats:
            raise StateError("no engine plays in this game")
        engine = Player.engine(level)
        for seat in seats:
            self.players[seat] = engine
            self.record.tags[seat_letter(seat)] = engine.name
        self.news = [f"The level is now {engine.level}."]
        if self.autosave.path:
            self.save()

    def end_with(self, result: Result) -> None:
        self.record.result, self.news = result, []
        self.save()

    def save(self) -> None:
        self.is_unsaved = True
        try:
            notice = self.autosave.write(self.record)
        except FileError as error:
            notice = f"The game is not saved: {error}. Try: save FILE"
        else:
            self.is_unsaved = False
        if notice:
            self.news.append(notice)

    def final_words(self, result: Result) -> list[str]:
        words, outcome = [f"Game over: {result}."], self.game.outcome()
        if outcome and outcome.winners and len(self.players) > 2:
            places = sorted((place, seat) for seat, place in enumerate(outcome.places))
            words.append("Places: " + ", ".join(f"{place}. {self.players[at].in_seat(at)}" for place, at in places))
        if people := [self.players[seat].name for seat in result.winners if self.players[seat].is_person]:
            words.append("Well played!" if people == [YOU] else f"Well played, {' and '.join(people)}!")
        return words
