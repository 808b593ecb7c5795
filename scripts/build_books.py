"""Grows the shipped books in turns, each to about two core-hours of search. Stop it at any time: it resumes.

Afterwards reinstall halma, which compiles the books in, and run scripts/describe_books.py.
"""

import argparse
from pathlib import Path

import halma

NODES = 2_000_000
# In Ugolki many move orders are equally good, so its book needs a stronger push to become deep.
WEIGHTS = {"halma": 50, "chinese-checkers": 50, "ugolki": 100}
SEARCHES = {"halma": 30_000, "chinese-checkers": 30_000, "ugolki": 20_000}
TURN = 100
# The turns that go to a line which the expansion would leave early, by the searches at their end.
DETOURS = {("chinese-checkers", total): "a4-e5" for total in (500, 5_000, 10_000, 20_000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "cpp" / "books")
    parser.add_argument("--workers", type=int, help="how many processes search (default: one a core)")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, whose workers search instead")
    given = parser.parse_args()
    for total in range(TURN, max(SEARCHES.values()) + 1, TURN):
        for variant, most in SEARCHES.items():
            path = given.folder / f"{variant}.book"
            if total > most or (path.exists() and halma.Book(path).searches >= total):
                continue
            line = halma.Game(variant)
            if move := DETOURS.get((variant, total)):
                line.push(move)
            book = halma.build_book(
                path,
                variant,
                searches=total,
                nodes=NODES,
                weight=WEIGHTS[variant],
                below=line,
                workers=given.workers,
                scheduler=given.scheduler,
            )
            print(f"{variant}: {book.searches:,} searches, a main line of {len(book.main_line())} plies", flush=True)


if __name__ == "__main__":
    main()
