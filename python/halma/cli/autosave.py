"""Keeps a game in progress on disk, and never writes over anything else."""

import contextlib
import datetime
import os
from pathlib import Path

import platformdirs

import halma
from halma import FileError, Record, Rules
from halma.cli.paths import stamp
from halma.records import scan


def games_folder() -> Path:
    return Path(os.environ.get("HALMA_GAMES") or platformdirs.user_data_path("halma", appauthor=False) / "games")


def latest_unfinished(rules: Rules | None) -> Path:
    files = [(seen, file) for file in games_folder().glob("*.halma") if (seen := stamp(file))]
    for _, file in sorted(files, reverse=True):
        with contextlib.suppress(FileError):
            first = next((entry.record for entry in scan(file)), None)
            if first and first.result is None and (rules is None or first.game.rules in (rules, rules.for_match())):
                return file
    wanted = f"game of {rules}" if rules else "game"
    raise FileError(f"there is no unfinished {wanted} in {games_folder()}; to resume another, name its file")


class Autosave:
    """The file of one game. With no path, the first write makes one in the games folder."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._seen = stamp(path) if path else None

    def write(self, record: Record) -> str | None:
        """Saves the game, in the games folder if its own file cannot take it. Returns what the player should know."""
        fault = None
        if self.path and stamp(self.path) not in (self._seen, None):
            fault = f"another program has changed {self.path}"
        elif self.path:
            try:
                self.move_to(self.path, record)
            except FileError as error:
                fault = str(error)
            else:
                return None
        fresh = _new_file()
        try:
            self.move_to(fresh, record)
        except FileError:
            fresh.unlink(missing_ok=True)
            raise
        return fault and f"The game is now kept in {fresh}: {fault}."

    def move_to(self, path: Path, record: Record) -> None:
        halma.save(record, path, overwrite=True)
        self.path, self._seen = path, stamp(path)

    def branch(self) -> None:
        """Leaves the file as it is, and goes on in a new one."""
        self.path = None


def _new_file() -> Path:
    """Creates an empty file, so that two games begun at once cannot take the same name."""
    folder, stem = games_folder(), f"{datetime.datetime.now():%Y-%m-%d-%H%M}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        number = 1
        while True:
            path = folder / (f"{stem}.halma" if number == 1 else f"{stem}-{number}.halma")
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
            number += 1
    except OSError as error:
        raise FileError(f"cannot write in {folder}: {error.strerror or error}") from error
