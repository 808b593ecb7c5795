"""Writes docs/openings.md and its pictures from the books of the installed halma."""

import itertools
import textwrap
from pathlib import Path

import halma
from halma import svg

DOCS = Path(__file__).parents[1] / "docs"
TITLES = {"halma": "Halma", "chinese-checkers": "Chinese Checkers", "ugolki": "Ugolki"}
SHOWN_MOVES, TURNS_IN_A_ROW, PIXELS = 7, 5, 380
INTRODUCTION = """What the [shipped books](books.md) have found. These are the engine's opinions, not proofs, and they
shift as the books grow. A *lead* is the number of moves by which the first player, A, is ahead. An *expectation* is the
share of the points that the engine expects A to score against an equal opponent.
[Results](results.md#opening-books) has A's share in actual games. Each line also has a mirror image."""


def played(variant: str, moves: tuple[halma.Move, ...]) -> halma.Game:
    game = halma.Game(variant)
    for move in moves:
        game.push(move)
    return game


def first_moves(book: halma.Book) -> list[tuple[halma.Move, str, halma.Score, str | None]]:
    """Each with its text, which includes its mirror image, its score and its name."""
    listed = book.moves(halma.Game(book.rules))
    images = {one.move: f" or `{image.move}`" for one, image in itertools.pairwise(listed) if image.is_mirror_image}
    return [
        (one.move, f"`{one.move}`{images.get(one.move, '')}", one.score, one.name)
        for one in listed
        if one.score and not one.is_mirror_image
    ]


def table(book: halma.Book, variant: str) -> str:
    rows = ["| Rank | First move | Lead | Expectation | Best continuation |", "|--:|---|--:|--:|---|"]
    for rank, (move, text, score, name) in enumerate(first_moves(book), 1):
        if rank <= SHOWN_MOVES or name:
            line = " ".join(f"`{reply}`" for reply in book.main_line(played(variant, (move,)))[:4])
            rows.append(
                f"| {rank} | {text}{f', the {name}' if name else ''} | {score} | {score.expectation:.0%} | {line} |"
            )
    return "\n".join(rows)


def section(variant: str, pictures: dict[str, str]) -> list[str]:
    book = halma.Book(variant)
    moves, line = first_moves(book), book.main_line()
    (_, best, score, _), worst = moves[0], moves[-1][2]
    arrows = [move for move, *_ in moves[:3]]
    pictures[f"{variant}-first-moves.svg"] = svg.board(halma.Game(variant), arrows=arrows, size=PIXELS)
    pictures[f"{variant}-main-line.svg"] = svg.animation(played(variant, line), size=PIXELS)
    turns = [f"{ply // 2 + 1}. " + " ".join(map(str, line[ply : ply + 2])) for ply in range(0, len(line), 2)]
    rows = ("  ".join(turns[first : first + TURNS_IN_A_ROW]) for first in range(0, len(turns), TURNS_IN_A_ROW))
    reply = " B has the last reply, so a level race is a draw." if book.rules.options["equal_moves"] else ""
    return [
        f"## {TITLES[variant]}",
        (
            f"The best first move is {best}. After it A's lead is {score} moves, and A's expectation is"
            f" {score.expectation:.0%}.{reply} There are {len(moves)} first moves apart from mirror images, and the"
            f" worst scores {worst}. The book has had {book.searches:,} searches, of"
            f" {book.nodes / book.searches / 1e6:.0f} million nodes each."
        ),
        table(book, variant),
        f"The best three first moves, and the main line of {len(line)} plies:",
        f"![The best first moves](images/{variant}-first-moves.svg)\n![The main line](images/{variant}-main-line.svg)",
        "```text\n" + "\n".join(rows) + "\n```",
    ]


def page() -> tuple[str, dict[str, str]]:
    """The text, and the pictures by name."""
    pictures: dict[str, str] = {}
    blocks = ["<!-- Written by scripts/describe_books.py. -->", "# Openings", INTRODUCTION]
    blocks += [block for variant in TITLES for block in section(variant, pictures)]
    wrapped = (textwrap.fill(block, 120, break_on_hyphens=False) if block[0].isalpha() else block for block in blocks)
    return "\n\n".join(wrapped) + "\n", pictures


if __name__ == "__main__":
    text, drawn = page()
    (DOCS / "openings.md").write_text(text, "utf-8")
    for name, picture in drawn.items():
        (DOCS / "images" / name).write_text(picture + "\n", "utf-8")
