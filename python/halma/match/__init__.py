"""Matches and tournaments between our engine, UGI programs, course agents and Python bots."""

from halma.match._play import play_match as play_match
from halma.match._players import Player
from halma.match._results import MatchResult as MatchResult
from halma.match._standings import TournamentResult as TournamentResult
from halma.match._tournament import play_tournament as play_tournament

__all__ = ["Player"]  # the rest are public in `halma` itself
