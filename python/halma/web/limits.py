"""What one request may ask for."""

REQUEST_BYTES = 2 << 20
SECONDS = 30  # for one search
SEARCHES = 4  # at once
HASH_MB = 32  # for each
LINES = 10
PLIES = 10_000  # as many as an animation takes; in a tree, all its moves
CHAIN = 256  # squares
REVIEW_SEARCH_SECONDS = 1  # a review stops only between moves
REVIEW_SECONDS = 300  # the plies, times the seconds for one search
BATTLES = 2_000
GAMES_LISTED = 500  # of the games in a file; any of the others can still be opened by its index
