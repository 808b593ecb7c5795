"""The score over a game, in characters."""

import itertools
import math
from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from halma.cli.output import can_print

_ROWS = 4  # on each side of the axis
_MARGIN = 7
_AHEAD, _BEHIND = "#e2620e", "#3d85e0"


def score_plot(leads: Sequence[float], numbers: Sequence[int], marked: Mapping[int, str], out: Console) -> list[Text]:
    """A bar for each ply, from the lead after it and its move number. `marked` gives some plies a letter.

    A proved result reaches the outermost row, and nothing else does.
    """
    full, lower, upper, axis = "█▄▀─" if can_print("█▄▀─") else "#,'-"
    room = max(out.width - _MARGIN - 1, 10)
    columns = len(leads) * min(3, room // len(leads)) or room
    starts = [column * len(leads) // columns for column in range(columns + 1)]
    spans = [range(start, max(end, start + 1)) for start, end in itertools.pairwise(starts)]
    largest = max([1.0, *(abs(lead) for lead in leads if math.isfinite(lead))])
    step = math.ceil(2 * largest / (_ROWS - 1)) / 2
    halves = [round(2 * max(-_ROWS, min(_ROWS, leads[span[-1]] / step))) for span in spans]

    def row(level: int, sign: int) -> Text:
        label = f"{sign * level * step:+g}" if level < _ROWS else "won" if sign > 0 else "lost"
        shapes = (" ", lower if sign > 0 else upper, full)
        bars = "".join(shapes[max(0, min(2, sign * half - 2 * (level - 1)))] for half in halves)
        return Text.assemble(f"{label:>{_MARGIN - 1}} ", (bars.rstrip(), _AHEAD if sign > 0 else _BEHIND))

    letters = (
        next((marked[ply] for ply in span if ply in marked and (column == 0 or span != spans[column - 1])), axis)
        for column, span in enumerate(spans)
    )
    scale = ""
    for column, span in enumerate(spans):
        number = numbers[span[-1]]
        if column == 0 or (
            column >= len(scale) + 4 and column < columns - 2 and number != numbers[spans[column - 1][-1]]
        ):
            scale = f"{scale:<{column}}{number}"
    return [
        *(row(level, 1) for level in range(_ROWS, 0, -1)),
        Text(f"{0:>{_MARGIN - 1}} {''.join(letters)}"),
        *(row(level, -1) for level in range(1, _ROWS + 1)),
        Text(f"{'move':>{_MARGIN - 1}} {scale}"),
    ]
