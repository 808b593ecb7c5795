"""Private helpers that several areas share. At run time they import nothing of the package but its core and errors."""
