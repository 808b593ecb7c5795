"""Analysis of many positions or games at once, as flat rows."""

from halma.bulk._analysis import analyse_many as analyse_many
from halma.bulk._players import summarise_players
from halma.bulk._puzzles import find_puzzles
from halma.bulk._rows import Rows as Rows
from halma.bulk._samples import training_rows
from halma.bulk._self_play import self_play as self_play
from halma.bulk._tables import read_rows

# The other functions are public in `halma` itself, and only they make `Rows`.
__all__ = ["find_puzzles", "read_rows", "summarise_players", "training_rows"]
