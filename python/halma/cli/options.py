"""The flags that several commands share."""

from typing import Annotated

import typer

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
Ply = Annotated[
    str | None,
    typer.Option("--ply", metavar="N|last", help="The file's position after N plies; -1 is one before the end."),
]
TablePath = Annotated[
    str | None,
    typer.Option("--table", metavar="FILE", help="A solved table.", show_default="the cached one, if there is one"),
]
NoTable = Annotated[bool, typer.Option("--no-table", help="Use no solved table.")]
