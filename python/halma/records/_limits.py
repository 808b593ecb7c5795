"""What one game in a file may hold. The writer keeps to the same limits, so whatever is saved can be loaded."""

FORMAT_VERSION = 1

MAX_LINE = 1_000_000  # characters
MAX_GAME = 20_000_000  # characters
MAX_PLIES = 100_000
MAX_TAGS = 1_000
