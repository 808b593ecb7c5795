"""Who plays, and in which seat."""

import random
import re
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass

from halma import ArgumentError, Engine, describe, seat_letter
from halma.cli import checks
from halma.cli.describe import count

TOP_LEVEL = Engine.MAX_LEVEL
ENGINE_NAMES: list[str] = describe()["engine_names"]
YOU = "You"
_ENGINE = re.compile(r"(?:engine|computer)(?:\s*:\s*(.*)|\s*(-?\d+))?", re.IGNORECASE)
_NAMELESS = ("human", "person", "you", "me")


@dataclass(frozen=True)
class Player:
    """A person with a name, or the engine at a level."""

    name: str
    level: int | None = None

    @classmethod
    def engine(cls, level: int | str) -> "Player":
        if isinstance(level, str):
            if not re.fullmatch(r"-?[0-9]{1,9}", level):
                raise ArgumentError(f"level has to be a number from 1 to {TOP_LEVEL}, not {reprlib.repr(level)}")
            level = int(level)
        return cls(ENGINE_NAMES[checks.in_range("level", level, 1, TOP_LEVEL) - 1], level)

    @classmethod
    def recorded(cls, name: str) -> "Player":
        """The player behind a name in a saved game. The browser leaves a person's name out unless one is typed."""
        return cls.engine(ENGINE_NAMES.index(name) + 1) if name in ENGINE_NAMES else cls(name or YOU)

    @property
    def is_person(self) -> bool:
        return self.level is None

    def in_seat(self, seat: int) -> str:
        return f"{seat_letter(seat)} ({self.name if self.is_person else f'level {self.level}'})"


def seat_number(letter: str, seats: int) -> int:
    letters = [seat_letter(seat) for seat in range(seats)]
    if letter.strip().upper() not in letters:
        raise ArgumentError(f"there is no seat {reprlib.repr(letter.strip())}; this game has {', '.join(letters)}")
    return letters.index(letter.strip().upper())


def entries_of(players: str | None, seat: str | None) -> list[str]:
    """The values of --players and --seat as one list, each entry being `WHO` or `SEAT=WHO`."""
    if players is not None and seat is not None:
        raise ArgumentError("give --seat or --players, not both; --players takes seats too, as in A=Ann,B=engine")
    if seat is not None:
        return [f"{letter}=human" for letter in seat.split(",")]
    return ["human"] if players is None else players.split(",")


def assign(entries: Sequence[str], seats: int, engine: Player, lot: random.Random) -> list[Player]:
    """The player in each seat. Engines fill the spare seats, and seats that were not given are drawn by lot."""
    if len(entries) > seats:
        raise ArgumentError(f"this game has {count(seats, 'seat')}, too few for {len(entries)} players")
    seated: dict[int, Player] = {}
    standing: list[Player] = []
    for entry in entries:
        letter, given, who = entry.rpartition("=")
        player = _player(who.strip(), engine)
        if not given:
            standing.append(player)
        elif (seat := seat_number(letter, seats)) in seated:
            raise ArgumentError(f"seat {seat_letter(seat)} is given twice")
        else:
            seated[seat] = player
    standing += [engine] * (seats - len(entries))
    lot.shuffle(standing)
    return told_apart([seated[seat] if seat in seated else standing.pop() for seat in range(seats)])


def told_apart(players: list[Player]) -> list[Player]:
    """Only a lone person is "You"."""
    if sum(player.is_person for player in players) == 1:
        return players
    return [Player(f"Player {seat_letter(seat)}") if one.name == YOU else one for seat, one in enumerate(players)]


def _player(who: str, engine: Player) -> Player:
    if not who:
        raise ArgumentError("--players has an empty entry; each is a name, human, engine or engine:LEVEL")
    if found := _ENGINE.fullmatch(who):
        return Player.engine(found[1] or found[2]) if found[1] or found[2] else engine
    return Player(YOU if who.lower() in _NAMELESS else who)
