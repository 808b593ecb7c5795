"""Matches between our engine, UGI programs and Python bots."""

from halma.match._play import play_match
from halma.match._players import Player
from halma.match._results import MatchResult

__all__ = ["MatchResult", "Player", "play_match"]
