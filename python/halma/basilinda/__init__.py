"""Basilinda, the other game by Halma's inventor: its rules, its solution and two opponents.

>>> from halma import basilinda
>>> game = basilinda.Game()
>>> game.play("C 3 . C 2 . 1 C .", "2 C C . 1 C 1 . 2").men
(15, 15)
>>> round(basilinda.value(18, 12), 6)
0.713674
"""

from halma.basilinda._battle import Battle, Outcome
from halma.basilinda._game import Game
from halma.basilinda._opponent import Opponent
from halma.basilinda._placement import Placement
from halma.basilinda._rules import ARMY, CANNONS, SPACES
from halma.basilinda._solution import strategy, value

__all__ = ["ARMY", "CANNONS", "SPACES", "Battle", "Game", "Opponent", "Outcome", "Placement", "strategy", "value"]
