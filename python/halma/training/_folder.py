"""The folder in which a run keeps its games, and how far it has come."""

import dataclasses
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from halma._support import _atomic
from halma.errors import FileError
from halma.training._games import Samples, read_games, write_games

FORMAT = 1


@dataclass
class Tally:
    jobs: int = 0  # handed out, so that a resumed run plays new games
    samples: int = 0
    seconds: float = 0


class Folder:
    """Unless it `keeps` all games, it holds only the latest `kept` files, and goes away when the run is over."""

    def __init__(self, path: Path, settings: Mapping[str, object], *, keeps: bool, kept: int) -> None:
        self._path, self._state = path, path / "run.json"
        self._settings, self._keeps, self._kept = dict(settings), keeps, kept

    def unfinished(self) -> Tally | None:
        """How far a run with these settings came, if one was cut off."""
        try:
            state = json.loads(self._state.read_bytes())
            if state["format"] != FORMAT:
                raise FileError(f"{self._state} is in format {state['format']}, which takes a newer release of halma")
            if state["settings"] != self._settings:
                return None
            return Tally(int(state["jobs"]), int(state["samples"]), float(state["seconds"]))
        except FileError:
            raise
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise FileError(f"cannot read {self._state}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise FileError(f"{self._state} is damaged; delete it, and go on from the weights with --start") from error

    def create(self) -> None:
        try:
            self._path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"cannot make the folder {self._path}: {error.strerror}") from error

    def save(self, tally: Tally) -> None:
        state = {"format": FORMAT, "settings": self._settings, **dataclasses.asdict(tally)}
        _atomic.write_text(self._state, json.dumps(state))

    def latest_games(self) -> Iterator[dict[str, Samples]]:
        return (read_games(self._file(number)) for number in self._numbers()[-self._kept :])

    def add(self, games: Mapping[str, Samples]) -> None:
        numbers = self._numbers()
        write_games(self._file(max(numbers, default=0) + 1), games)
        for number in [] if self._keeps else numbers[: -self._kept]:
            self._file(number).unlink()

    def finish(self) -> None:
        self._state.unlink()
        if not self._keeps:
            for number in self._numbers():
                self._file(number).unlink()
            if not any(self._path.iterdir()):
                self._path.rmdir()

    def _file(self, number: int) -> Path:
        return self._path / f"games-{number:07}.npz"

    def _numbers(self) -> list[int]:
        names = (re.fullmatch(r"games-([0-9]{7})\.npz", file.name) for file in self._path.iterdir())
        return sorted(int(name[1]) for name in names if name)
