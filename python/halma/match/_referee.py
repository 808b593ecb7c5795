"""Plays one game. This is what runs on a worker."""

from __future__ import annotations

import math
from dataclasses import dataclass

from halma.errors import MoveError
from halma.files import printable
from halma.game import Game
from halma.match._child import PlayerFault, Stopwatch
from halma.match._connections import Connection
from halma.match._entrants import Entrant
from halma.match._pool import borrowed_pool
from halma.match._results import Forfeit, PlayedGame, TimeUsed, replayed
from halma.match._schedule import Pairing
from halma.records import Result


@dataclass(frozen=True)
class Referee:
    match_id: str
    variant: str
    fen: str
    entrants: tuple[Entrant, ...]

    def play(self, pairing: Pairing) -> PlayedGame:
        with borrowed_pool(self.match_id) as pool:
            return self._play(pairing, pool.connect(self.entrants, pairing.seating))

    def _play(self, pairing: Pairing, players: list[Connection]) -> PlayedGame:
        start = Game(self.variant, pairing.opening.fen or self.fen)
        game = replayed(start, pairing.opening.moves)
        entrants = [self.entrants[player] for player in pairing.seating]
        played = list(map(str, game.moves))
        times: list[list[float]] = [[] for _ in players]
        controls = [entrant.clock for entrant in entrants]
        clocks = controls.copy()
        forfeit, turn = None, 0
        try:
            for turn, player in enumerate(players):
                if not game.has_finished(turn):  # or it could not forfeit
                    player.begin(start, turn, (pairing.seed + turn) % 2**32)
            while game.outcome() is None:
                turn = game.turn
                clock = clocks[turn]
                stopwatch = Stopwatch(entrants[turn].timeout or math.inf, clock.left if clock else math.inf)
                answer = players[turn].ask(game, played, clocks, stopwatch)
                if not stopwatch.was_suspended:
                    times[turn].append(stopwatch.elapsed)
                clocks[turn] = clock and clock.after_move(stopwatch.elapsed, controls[turn])
                played.append(_push(game, answer))
        except PlayerFault as fault:
            players[turn].close(at_once=True)
            forfeit = Forfeit(turn, fault.kind, printable(" ".join(fault.detail.split())))
        for player in players:
            player.end()
        ending = game.outcome() or Result.forfeit(game, turn)
        return PlayedGame(
            number=pairing.number,
            seating=pairing.seating,
            opening=pairing.opening.moves,
            moves=tuple(played[len(pairing.opening.moves) :]),
            winners=ending.winners,
            reason=str(ending.reason),
            forfeit=forfeit,
            times=tuple(TimeUsed(len(own), math.fsum(own), max(own, default=0.0)) for own in times),
            fen=pairing.opening.fen,
        )


def _push(game: Game, answer: str) -> str:
    """Plays the move, and returns its usual text."""
    try:
        move = game.parse_move(answer)
    except MoveError as error:
        raise PlayerFault("illegal move", str(error)) from None
    game.push(move)
    return str(move)
