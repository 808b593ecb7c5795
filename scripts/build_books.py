"""Grows the shipped books in turns, each to about two core-hours of search. Stop it at any time: it resumes.

Afterwards reinstall halma, which compiles the books in, and run scripts/describe_books.py.
"""

import argparse
from pathlib import Path

import halma

NODES = 2_000_000
# A book first grows wide, for people, and then deep, for engines, which stray less from the best lines. In Ugolki many
# move orders are equally good, so its book needs a stronger push.
WIDE_SEARCHES = 6_500
WEIGHTS = {"halma": (50, 150), "chinese-checkers": (50, 120), "ugolki": (100, 200)}
SEARCHES = {"halma": 21_000, "chinese-checkers": 18_500, "ugolki": 16_500}
TURN = 100
# The turns that go to a line which the expansion would leave early, by the searches at their end.
DETOURS = {("chinese-checkers", total): "a4-e5" for total in (500, 5_000, 10_000)}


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
                weight=WEIGHTS[variant][total > WIDE_SEARCHES],
                below=line,
                workers=given.workers,
                scheduler=given.scheduler,
            )
            print(f"{variant}: {book.searches:,} searches, a main line of {len(book.main_line())} plies", flush=True)


if __name__ == "__main__":
    main()
