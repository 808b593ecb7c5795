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
