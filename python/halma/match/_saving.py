"""A played game as a record."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from halma import records
from halma.game import Game
from halma.match._results import PlayedGame
from halma.outcome import seat_letter


def save_record(folder: Path, start: Game, names: Sequence[str], played: PlayedGame) -> None:
    game = start.copy()
    for move in (*played.opening, *played.moves):
        game.push(move)
    tags = {seat_letter(seat): names[player] for seat, player in enumerate(played.seating)}
    tags |= {"Game": str(played.number), "Date": datetime.date.today().isoformat()}
    comments = {len(played.opening): "end of the random opening"} if played.opening else {}
    forfeit = played.forfeit
    result = records.Result.forfeit(game, forfeit.seat, str(forfeit)) if forfeit else None
    records.save(
        records.Record(game, tags, comments, result), folder / f"game-{played.number:04}.halma", overwrite=True
    )
