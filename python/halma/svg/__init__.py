"""Pictures as SVG text: a position, a whole game in motion, and the score over a game.

They have no ids, style sheets or scripts, so any number of them can share a page.
"""

from halma.svg._animation import animation
from halma.svg._board import board
from halma.svg._layout import parts
from halma.svg._plot import score_plot
from halma.svg._style import SEAT_COLOURS

__all__ = ["SEAT_COLOURS", "animation", "board", "parts", "score_plot"]
