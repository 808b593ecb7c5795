"""Tables of plain text."""

from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]], align: str = "<") -> list[str]:
    """`align` has < or > for each of the first columns, and the others are set to the right."""
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        return set_cell_size(cell, width) if side == "<" else " " * (width - cell_len(cell)) + cell

    return ["  ".join(map(padded, row, widths, align.ljust(len(widths), ">"))).rstrip() for row in rows]
