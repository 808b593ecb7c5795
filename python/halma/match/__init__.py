"""Matches between our engine, UGI programs and Python bots."""

from halma.match._play import play_match as play_match
from halma.match._players import Player
from halma.match._results import MatchResult as MatchResult

__all__ = ["Player"]  # the rest are public in `halma` itself
