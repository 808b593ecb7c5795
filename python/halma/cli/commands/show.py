"""`halma show`: a position or a game as a picture."""

import re
import sys
from typing import Annotated

from halma import ArgumentError, Game
from halma.cli import checks, files, options, paths
from halma.cli.parser import Option
from halma.files import write_text

Output = Annotated[
    str | None,
    Option("--output", "-o", help="The SVG file to write; - is standard output."),
]
Animate = Annotated[bool, Option("--animate", help="Play the whole game, hop by hop.")]
Pace = Annotated[float | None, Option("--pace", help="Seconds for each move of an animation.", show_default="1")]
Arrows = Annotated[
    list[str] | None,
    Option("--arrow", help="A move or any two squares, such as b2-d4. May be repeated."),
]
Caption = Annotated[str | None, Option("--caption", help="Text under the board.", show_default="the players")]
Size = Annotated[int | None, Option("--size", help="The width in pixels.")]
Flip = Annotated[bool, Option("--flip", help="Turn the board round.")]
Plain = Annotated[bool, Option("--plain", help="Leave out the coordinates, and the last move of a still.")]


def show(
    reading: files.Reading,
    file: files.File = None,
    output: Output = None,
    variant: options.Variant = None,
    fen: options.Fen = None,
    ply: options.Ply = None,
    animate: Animate = False,
    pace: Pace = None,
    arrows: Arrows = None,
    caption: Caption = None,
    size: Size = None,
    flip: Flip = False,
    plain: Plain = False,
) -> None:
    """Draw a position as SVG, or a game as an animation."""
    from halma import svg

    if animate and arrows:
        raise ArgumentError("--arrow is for a single position, so it cannot go with --animate")
    if pace is not None and not animate:
        raise ArgumentError("--pace is for an animation, so it needs --animate")
    if output not in (None, "-"):
        paths.picture_path(str(output))
    loaded = files.open_game(file, variant, fen, reading)
    record = files.cut_at(loaded.record, ply)
    game = record.game
    if caption is None:
        caption = _players(record.tags, game.rules.players)

    if animate:
        seconds = checks.seconds("--pace", 1 if pace is None else pace, 3600)
        picture = svg.animation(
            game, seconds_per_move=seconds, coordinates=not plain, flipped=flip, caption=caption, size=size
        )
    else:
        wanted = [_arrow(game, text) for text in arrows or []]
        picture = svg.board(
            game, arrows=wanted, last_move=not plain, coordinates=not plain, flipped=flip, caption=caption, size=size
        )

    if output is None and sys.stdout.isatty():  # SVG text is of no use to the eye
        print(game)
        print("halma: for the picture, name a file: -o board.svg", file=sys.stderr)
    elif output is None or output == "-":
        print(picture.encode("ascii", "xmlcharrefreplace").decode())  # sound in any encoding that a pipe may have
    else:
        write_text(output, picture + "\n")


def _players(tags: dict[str, str], players: int) -> str:
    return " · ".join(f"{letter}: {tags[letter]}" for letter in "ABCDEF"[:players] if tags.get(letter))


def _arrow(game: Game, text: str) -> str | tuple[str, str]:
    ends = re.fullmatch(r"\s*([a-z][0-9]+)\W*([a-z][0-9]+)\s*", text, re.IGNORECASE)
    return (ends[1], ends[2]) if ends and not game.is_legal(text) else text
