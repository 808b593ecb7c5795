"""What one request may ask for."""

REQUEST_BYTES = 2 << 20
SECONDS = 30  # for one search
SEARCHES = 4  # at once
LINES = 10
PLIES = 10_000  # as many as an animation takes
BATTLES = 2_000
GAMES_LISTED = 500  # of the games in a file; any of the others can still be opened by its index
