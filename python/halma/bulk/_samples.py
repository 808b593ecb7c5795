"""The samples of a training run as rows."""

import os
from collections.abc import Iterator
from pathlib import Path

from halma._support import _checks
from halma._support._executors import Workers
from halma.bulk._games import COLUMNS, SEATS
from halma.bulk._rows import OnProgress, Rows
from halma.bulk._sources import files_in
from halma.bulk._tables import Values
from halma.errors import FileError, HalmaError
from halma.game import Game
from halma.records._reading import name_of
from halma.rules import Rules


def training_rows(path: str | os.PathLike[str], *, on_progress: OnProgress | None = None) -> Rows:
    """Decodes the positions in a file of `halma train --games`, or in its folder, into the columns of `self_play`.

    A sample keeps the pieces as one seat sees them, the `lead` and the `result`. So that seat is A here, the move
    number is 1, and the other columns are empty. With more than two players it does not say whose the other pieces
    are, so the row has an `error`.
    """
    files = files_in(_checks.path("path", path), (".npz",))
    tasks = ((os.fspath(file), count / len(files)) for count, file in enumerate(files, 1))
    return Rows(COLUMNS, tasks, _decoded, {"run": "training samples"}, Workers(workers=1), on_progress)


def _decoded(file: str) -> list[Values]:
    known = {"source": name_of(file)}
    return [list(map((known | row).get, COLUMNS)) for row in _positions(Path(file))]


def _positions(file: Path) -> Iterator[dict[str, object]]:
    import numpy as np  # here, because it takes longer to import than all the rest

    from halma.training import read_games

    for variant, samples in read_games(file).items():
        rules = Rules(variant)
        squares = np.array(rules.squares)
        for sample in samples[::2]:  # the second of a pair has the same position, from another seat
            turn, points = 0 if sample["moves_next"] else 1, int(sample["half_points"]) / 2
            row = {"variant": variant, "lead": int(sample["lead"]) / 100, "result": 1 - points if turn else points}
            bits = (np.unpackbits(sample[army], count=len(squares), bitorder="little") for army in ("own", "others"))
            try:
                if rules.players > 2:
                    raise FileError("a sample of more than two players does not say whose the other pieces are")
                armies = [squares[army == 1].tolist() for army in bits][: rules.players]
                yield row | {"fen": Game.from_pieces(rules, armies, turn).fen(), "seat": SEATS[turn]}
            except HalmaError as error:
                yield {"variant": variant, "error": str(error)}
