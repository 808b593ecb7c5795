"""What a player sees and types. A terminal is redrawn for each move; anything else gets a transcript."""

import contextlib
import itertools
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.text import Text

from halma import Game, seat_letter
from halma.cli import board, output
from halma.cli.seating import Player
from halma.cli.timekeeper import Timekeeper
from halma.files import printable

_GAP = "   "
_NARROWEST_PANEL = 20
_PACE = 0.4  # seconds for which an engine's move stays in view before the next one


class Screen:
    def __init__(self, players: Sequence[Player], timekeeper: Timekeeper | None) -> None:
        self.out = output.console()
        self.live = sys.stdout.isatty() and not self.out.is_dumb_terminal
        self._players, self._timekeeper = players, timekeeper

    def say(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self.out.print(printable(line), style=style, soft_wrap=not self.live)

    def tell_path(self, line: str) -> None:
        """A line that may be copied, and so is never broken."""
        self.out.print(printable(line))

    def show(self, game: Game, rows: list[Text], news: Sequence[str]) -> None:
        """The board, with the players and the latest moves beside it if there is room, and the news below."""
        room = self.out.width - len(rows[0]) - len(_GAP) - 1
        panel = list(self._standings(game))
        if room >= _NARROWEST_PANEL:
            panel = [*panel, Text()]
            panel += _latest_moves(game, max(len(rows) - len(panel), 0))
            for line in panel:
                line.truncate(room, overflow="ellipsis" if output.can_print("…") else "crop")
            pairs = itertools.zip_longest(rows, panel, fillvalue=Text())
            rows = [Text.assemble(row, " " * (len(rows[0]) - len(row)), _GAP, line) for row, line in pairs]
        else:
            rows = [*rows, *panel]
        rows.append(board.status(game, self.out))
        with self.out:  # one write, so that it does not flicker
            if self.live:
                self.out.clear()
                news = news[-max(self.out.height - len(rows) - 2, 3) :]  # the top of the board stays in view
            else:
                self.out.print()
                for row in rows:
                    row.rstrip()
            self.out.print(*rows, "", sep="\n")
            self.say(*news)

    def _standings(self, game: Game) -> Iterator[Text]:
        for seat, player in enumerate(self._players):
            pieces, moving = game.pieces(seat), seat == game.turn and not game.outcome()
            arrived = len(set(pieces) & set(game.rules.goal(seat)))
            progress = f"{arrived}/{len(pieces)}" if pieces else "out"
            name = printable(player.name) if player.is_person else f"Level {player.level}"
            badge = board.seat_badge(seat, self.out)
            partners = [other for team in game.rules.teams if seat in team for other in team if other != seat]
            team = "".join(f", with {seat_letter(partner)}" for partner in partners)
            clock = f"{self._timekeeper.reading(seat):>7} " if self._timekeeper else ""
            yield Text.assemble(
                "> " if moving else "  ", badge, f" {progress:>5} {clock}", (name, "bold" if moving else ""), team
            )

    @contextlib.contextmanager
    def thinking(self, words: str, *, paced: bool = False) -> Iterator[None]:
        if not self.live:
            yield
            return
        until = time.monotonic() + _PACE * paced
        with self.out.status(Text(words), spinner="dots" if output.can_print("⠋") else "line", spinner_style="none"):
            yield
            time.sleep(max(0, until - time.monotonic()))

    def ask(self, prompt: str) -> str:
        """A line from the player. Raises EOFError at the end of input."""
        line = input(prompt)
        if not sys.stdin.isatty():  # nothing has echoed it
            self.say(line)
        return line.replace("\ufeff", "").strip()


def _latest_moves(game: Game, most: int) -> list[Text]:
    history = game.history()
    recent = list(zip(history, game.moves, strict=True))[max(len(history) - most, 0) :]
    return [Text(f"{number:>3}. {seat_letter(seat)} {move}") for (number, seat, _), move in recent]


def enable_completion(words: Callable[[], Iterable[str]]) -> None:
    """Line editing, and completion by Tab, where Python has readline."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        return
    with contextlib.suppress(ImportError):
        import readline

        def complete(typed: str, index: int) -> str | None:
            return next(itertools.islice((w for w in words() if w.startswith(typed.lower())), index, None), None)

        readline.set_completer(complete)
        readline.set_completer_delims("")
        readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
