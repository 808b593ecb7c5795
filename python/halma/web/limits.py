"""What one request may ask for."""

from halma.svg._animation import MAX_PLIES as PLIES

__all__ = ["BATTLES", "GAMES_LISTED", "LINES", "PLIES", "REQUEST_BYTES", "SEARCHES", "SECONDS"]

REQUEST_BYTES = 2 << 20
SECONDS = 30  # for one search
SEARCHES = 4  # at once
LINES = 10
BATTLES = 2_000
GAMES_LISTED = 500  # of the games in a file; any of the others can still be opened by its index
