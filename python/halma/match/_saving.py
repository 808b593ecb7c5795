"""A played game as a record."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from halma import records
from halma.match._openings import Openings
from halma.match._results import PlayedGame, replayed
from halma.outcome import seat_letter


def save_record(folder: Path, openings: Openings, names: Sequence[str], played: PlayedGame) -> None:
    game = replayed(played._after_opening(openings.start), played.moves)
    tags = {seat_letter(seat): names[player] for seat, player in enumerate(played.seating)}
    tags |= {"Game": str(played.number), "Date": datetime.date.today().isoformat()}
    remark = "end of the opening" if openings.listed else "end of the random opening"
    comments = {len(played.opening): remark} if played.opening else {}
    forfeit = played.forfeit
    result = records.Result.forfeit(game, forfeit.seat, str(forfeit)) if forfeit else None
    records.save(
        records.Record(game, tags, comments, result), folder / f"game-{played.number:04}.halma", overwrite=True
    )
