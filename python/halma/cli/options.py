"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

import halma

Variant = Annotated[
    str | None,
    typer.Option("--variant", help="A preset with options, such as halma,vacate=40.", show_default="halma"),
]
Fen = Annotated[str | None, typer.Option("--fen", help="The position.", show_default="the start")]
Threads = Annotated[int, typer.Option("--threads", help="How many threads to use.")]
Time = Annotated[float | None, typer.Option("--time", help="Seconds to think.")]
Seed = Annotated[int | None, typer.Option("--seed", help="Makes every random choice repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Depth = Annotated[int | None, typer.Option("--depth", help="Search this many plies deep.")]
Nodes = Annotated[int | None, typer.Option("--nodes", help="Search this many positions.")]
HashMb = Annotated[int, typer.Option("--hash-mb", help="The size of the hash table, in MB.")]
Evaluation = Annotated[
    str,
    typer.Option("--evaluation", help="learned, classic, trained (what halma train has kept) or a weights file."),
]
Ply = Annotated[
    str | None,
    typer.Option("--ply", metavar="N|last", help="The file's position after N plies; -1 is one before the end."),
]
TablePath = Annotated[
    str | None,
    typer.Option("--table", metavar="FILE", help="A solved table.", show_default="the cached one, if there is one"),
]
ProofPath = Annotated[
    str | None, typer.Option("--proof", metavar="FILE", help="A proof that halma prove has saved.", show_default=False)
]
AllThreads = Annotated[
    int | None, typer.Option("--threads", help="How many threads to use.", show_default="one a core")
]
CheckpointEvery = Annotated[float, typer.Option("--checkpoint-every", help="Seconds between checkpoints.")]
NoTable = Annotated[bool, typer.Option("--no-table", help="Use no solved table.")]
Clock = Annotated[
    str | None,
    typer.Option(
        "--clock",
        metavar="[MOVES/]SECONDS[+INC]",
        help="Each player's time for the game, such as 60+0.5 or 5:00. Whoever runs out loses.",
    ),
]

# Of matches and tournaments.
PLAYER_FORMS = (
    "Each is engine, ugi:COMMAND, csci561:COMMAND or FILE.py:FUNCTION, then any settings, as in"
    " engine,level=5,time=0.01."
)
MoveTime = Annotated[float | None, typer.Option("--time", help="Seconds a move.", show_default="0.1")]
Timeout = Annotated[
    float | None,
    typer.Option("--timeout", help="Seconds after which a silent player forfeits.", show_default="2 × time + 5"),
]
OpeningMoves = Annotated[int, typer.Option("--opening-moves", help="Random moves for each seat at the start.")]
Openings = Annotated[
    str | None, typer.Option("--openings", metavar="FILE", help="Start from these games or FENs, and not at random.")
]
Workers = Annotated[int | None, typer.Option("--workers", help="Games at a time.", show_default="one a core")]
Scheduler = Annotated[str | None, typer.Option("--scheduler", help="Play on this Dask cluster.", metavar="ADDRESS")]
Out = Annotated[
    Path | None, typer.Option("--out", help="Save each game in this folder, and resume from it.", metavar="FOLDER")
]


def clock_of(text: str | None) -> halma.Clock | None:
    return None if text is None else halma.Clock.parse(text)
