"""Learning an evaluation: the engine plays games, a network is fitted to them, and the next games use that network."""

from halma.training._games import SAMPLE, read_games
from halma.training._run import Progress, train

__all__ = ["SAMPLE", "Progress", "read_games", "train"]
