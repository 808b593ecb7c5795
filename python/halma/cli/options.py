"""The flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import halma
from halma.cli.parser import Option

Variant = Annotated[str | None, Option(help="A preset with options, such as halma,vacate=40.", show_default="halma")]
Fen = Annotated[str | None, Option(help="The position.", show_default="the start")]
Threads = Annotated[int, Option(help="How many threads to use.")]
AllThreads = Annotated[int | None, Option(help="How many threads to use.", show_default="one a core")]
Seed = Annotated[int | None, Option(help="Makes every random choice repeatable.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Depth = Annotated[int | None, Option(help="Search this many plies deep.")]
Nodes = Annotated[int | None, Option(help="Search this many positions.")]
Ply = Annotated[
    str | None, Option(metavar="N|last", help="The file's position after N plies; -1 is one before the end.")
]
CheckpointEvery = Annotated[float, Option(help="Seconds between checkpoints.")]
Clock = Annotated[
    str | None,
    Option(
        metavar="[MOVES/]SECONDS[+INC]",
        help="Each player's time for the game, such as 60+0.5 or 5:00. Whoever runs out loses.",
    ),
]
PLAYER_FORMS = (
    "Each is engine, ugi:COMMAND, csci561:COMMAND or FILE.py:FUNCTION, then any settings, as in"
    " engine,level=5,time=0.01."
)


@dataclass(frozen=True)
class Thinking:
    """The engine's flags in `analyse` and `play`."""

    time: Annotated[float | None, Option(help="Seconds to think.")] = None
    depth: Depth = None
    nodes: Nodes = None
    threads: Threads = 1
    hash_mb: Annotated[int, Option(help="The size of the hash table, in MB.")] = 64
    evaluation: Annotated[
        str, Option(help="learned, classic, trained (what halma train has kept) or a weights file.")
    ] = "learned"
    table: Annotated[
        str | None, Option(metavar="FILE", help="A solved table.", show_default="the cached one, if there is one")
    ] = None
    no_table: Annotated[bool, Option("--no-table", help="Use no solved table.")] = False
    proof: Annotated[str | None, Option(metavar="FILE", help="A proof that halma prove has saved.")] = None


@dataclass(frozen=True)
class Contest:
    """The flags of `match` and `tournament`, under the names of the library's keywords."""

    variant: Variant = None
    fen: Fen = None
    clock: Clock = None
    time: Annotated[float | None, Option(help="Seconds a move.", show_default="0.1")] = None
    depth: Depth = None
    nodes: Nodes = None
    timeout: Annotated[
        float | None, Option(help="Seconds after which a silent player forfeits.", show_default="2 × time + 5")
    ] = None
    opening_moves: Annotated[int, Option(help="Random or book moves for each seat at the start.")] = 2
    openings: Annotated[
        str | None, Option(metavar="FILE|BOOK", help="Start from these games or FENs, or from a book's level lines.")
    ] = None
    seed: Seed = 0
    workers: Annotated[int | None, Option(help="Games at a time.", show_default="one a core")] = None
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None
    out: Annotated[Path | None, Option(metavar="FOLDER", help="Save each game in this folder, and resume from it.")] = (
        None
    )

    def keywords(self) -> dict[str, Any]:
        given = vars(self) | {"clock": clock_of(self.clock)}
        return {name: value for name, value in given.items() if value is not None}


def clock_of(text: str | None) -> "halma.Clock | None":
    return None if text is None else halma.Clock.parse(text)
