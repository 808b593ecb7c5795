"""Plays one game. This is what runs on a worker."""

from __future__ import annotations

import math
import threading
from dataclasses import dataclass

from halma import _core
from halma.errors import MoveError
from halma.game import Game
from halma.match._child import PlayerFault, Stopwatch
from halma.match._course import CourseSeat
from halma.match._players import Entrant
from halma.match._results import Forfeit, PlayedGame, TimeUsed
from halma.match._schedule import Pairing
from halma.match._seats import HostedSeat, Seat, UgiSeat
from halma.records import Result

# A worker is not told when a match is over, so players leave after waiting this long for a game.
_IDLE_SECONDS = 5
# Each player's process takes two of the worker's files, of which macOS allows 256.
_MOST_SEATS_KEPT = 100
_LEAST_FREE_MEMORY = 2**29


@dataclass(frozen=True)
class Referee:
    match_id: str
    variant: str
    fen: str
    entrants: tuple[Entrant, ...]

    def play(self, pairing: Pairing) -> PlayedGame:
        bench = _lobby.take(self.match_id)
        try:
            played = self._play(pairing, bench)
        except BaseException:
            bench.dismiss()
            raise
        _lobby.give_back(bench)
        return played

    def _play(self, pairing: Pairing, bench: _Bench) -> PlayedGame:
        start = Game(self.variant, pairing.opening.fen or self.fen)
        game = start.copy()
        for move in pairing.opening.moves:
            game.push(move)
        entrants = [self.entrants[player] for player in pairing.seating]
        seats = bench.seat(self.entrants, pairing.seating)
        times = [TimeUsed() for _ in seats]
        clocks = [entrant.clock for entrant in entrants]
        forfeit, turn = None, 0
        try:
            for turn, seat in enumerate(seats):
                if not game.has_finished(turn):  # or it could not forfeit
                    seat.begin(start, turn, (pairing.seed + turn) % 2**32)
            while game.outcome() is None:
                turn = game.turn
                clock = clocks[turn]
                stopwatch = Stopwatch(entrants[turn].timeout or math.inf, clock.left if clock else math.inf)
                answer = seats[turn].ask(game, clocks, stopwatch)
                if not stopwatch.was_suspended:
                    times[turn] += TimeUsed(1, stopwatch.elapsed, stopwatch.elapsed)
                clocks[turn] = clock and clock.after_move(stopwatch.elapsed, entrants[turn].clock)
                _push(game, answer)
        except PlayerFault as fault:
            seats[turn].dismiss(at_once=True)
            forfeit = Forfeit(turn, fault.kind, _printable(fault.detail))
        for seat in seats:
            seat.end()
        ending = game.outcome() or Result.forfeit(game, turn)
        return PlayedGame(
            number=pairing.number,
            seating=pairing.seating,
            opening=pairing.opening.moves,
            moves=tuple(map(str, game.moves[len(pairing.opening.moves) :])),
            winners=ending.winners,
            reason=str(ending.reason),
            forfeit=forfeit,
            times=tuple(times),
            fen=pairing.opening.fen,
        )


def _push(game: Game, answer: str) -> None:
    try:
        game.push(answer)
    except MoveError as error:
        raise PlayerFault("illegal move", str(error)) from None


def _take_seat(entrant: Entrant) -> Seat:
    if entrant.kind == "csci561":
        return CourseSeat(entrant)
    return UgiSeat(entrant) if entrant.kind == "ugi" else HostedSeat(entrant)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


class _Bench:
    """The processes of one match's players, enough for one game at a time."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self._seats: dict[tuple[int, int], Seat] = {}

    def seat(self, entrants: tuple[Entrant, ...], seating: tuple[int, ...]) -> list[Seat]:
        copies = [(player, seating[:seat].count(player)) for seat, player in enumerate(seating)]
        for copy in copies:
            kept = self._seats.pop(copy, None)  # and put back last
            if kept and not kept.is_usable():
                kept.dismiss(at_once=True)
                kept = None
            if kept is None:
                self._make_room(copies)
            self._seats[copy] = kept or _take_seat(entrants[copy[0]])
        return [self._seats[copy] for copy in copies]

    def _make_room(self, wanted: list[tuple[int, int]]) -> None:
        """Players stay loaded while there is room. They play in turns, so the last to play can best be spared."""
        spare = [copy for copy in self._seats if copy not in wanted]
        while spare and (len(self._seats) >= _MOST_SEATS_KEPT or _core.available_memory() < _LEAST_FREE_MEMORY):
            self._seats.pop(spare.pop()).dismiss()

    def dismiss(self) -> None:
        for seat in self._seats.values():
            seat.dismiss()


class _Lobby:
    """Keeps players between games, because starting them takes longer than a quick game does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: dict[_Bench, threading.Timer] = {}

    def take(self, match_id: str) -> _Bench:
        with self._lock:
            for bench in self._idle:
                if bench.match_id == match_id:
                    self._idle.pop(bench).cancel()
                    return bench
        return _Bench(match_id)

    def give_back(self, bench: _Bench) -> None:
        with self._lock:
            timer = self._idle[bench] = threading.Timer(_IDLE_SECONDS, self._dismiss, [bench])
            timer.daemon = True
            timer.start()

    def _dismiss(self, bench: _Bench) -> None:
        with self._lock:
            if self._idle.pop(bench, None) is None:
                return
        bench.dismiss()


_lobby = _Lobby()
