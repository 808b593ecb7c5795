"""Asks driver.cpp, whose command is HALMA_RACE_DRIVER.

.ci/embedding builds it and names the files of this folder; `pytest` alone does not.
"""

import os
import shlex
import subprocess
from typing import NamedTuple

import halma

EXACT = 0
PATIENT = 10**9


class Answer(NamedTuple):
    moves: list[halma.Move]
    finished: bool
    proved: bool
    lower_bound: int


def _ask(request: str, game: halma.Game) -> Answer:
    command = shlex.split(os.environ["HALMA_RACE_DRIVER"])
    reply = subprocess.check_output(command, input=f"{request} {game.rules} {game.fen()}\n", text=True, timeout=600)
    finished, proved, lower_bound, *moves = reply.split()
    return Answer([halma.Move(*move.split("-")) for move in moves], finished == "1", proved == "1", int(lower_bound))


def race(game: halma.Game, width: int, max_moves: int = 400, patience: int = PATIENT) -> Answer:
    """The seat to move races while all others stand still, by a beam of this width or by the EXACT search."""
    search = "finish" if width == EXACT else f"beam {width}"
    return _ask(f"{search} {max_moves} {patience}", game)


def prove(solitaire: halma.Game, max_moves: int) -> Answer:
    return _ask(f"proof {max_moves}", solitaire)


def moves_to_spare(game: halma.Game, plies: int) -> int:
    """Of the seat that is not to move."""
    return _ask(f"spare {plies}", game).lower_bound
