"""The folder in which a run keeps all its work until it has finished."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from halma._support import _atomic
from halma._support._locks import locked
from halma._support._weights import read_weights
from halma.errors import FileError
from halma.training._games import Samples, read_games, write_games

FORMAT = 2  # in format 1 the unfinished weights were in the output itself


@dataclass
class State:
    settings: dict[str, object]
    replaces: str | None  # the digest of what the output held when the run began
    own_games_from: int | None  # the number of the first file that the run may delete; None if it keeps them all
    jobs: int = 0  # handed out, so that a resumed run plays new games
    samples: int = 0
    seconds: float = 0


class Folder:
    """Unless it `keeps` all games, it holds only the latest `kept` files, and goes away when the run is over."""

    def __init__(self, path: Path, target: Path, *, keeps: bool, kept: int) -> None:
        self.path, self.target, self.weights = path, target, path / "unfinished.weights"
        self._state_file, self._keeps, self._kept = path / "run.json", keeps, kept

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps other runs from both the output and the folder."""
        _make(self.target.parent)
        with locked(self.target, f"another run is training {self.target}; wait for it to end, or give another name"):
            is_ours = not self.path.exists() or not self._keeps
            _make(self.path)
            try:
                with locked(self._state_file, f"another run is using {self.path}; wait for it, or give another folder"):
                    yield
            finally:
                if is_ours:
                    with contextlib.suppress(OSError):  # unless it is empty
                        self.path.rmdir()

    def unfinished(self) -> tuple[State, Path] | None:
        """The run that was cut off here, and its weights."""
        try:
            stored = json.loads(self._state_file.read_bytes())
            if stored["format"] not in (1, FORMAT):
                raise FileError(
                    f"{self._state_file} is in format {stored['format']}, which takes a newer release of halma"
                )
            tally = (int(stored["jobs"]), int(stored["samples"]), float(stored["seconds"]))
            if stored["format"] == 1:
                return State(stored["settings"], _digest(self.target), None if self._keeps else 1, *tally), self.target
            first = stored["own_games_from"]
            return State(stored["settings"], stored["replaces"], first and int(first), *tally), self.weights
        except FileError:
            raise
        except FileNotFoundError:
            if self.weights.exists():
                raise FileError(f"{self.weights} would be written over; move it out of its folder") from None
            return None
        except OSError as error:
            raise FileError(f"cannot read {self._state_file}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            advice = f"move the folder, and go on from its {self.weights.name} with --start"
            raise FileError(f"{self._state_file} is damaged; {advice}") from error

    def new_state(self, settings: Mapping[str, object], earlier: State | None) -> State:
        first = (earlier and earlier.own_games_from) or max(self._numbers(), default=0) + 1
        return State(dict(settings), _digest(self.target), None if self._keeps else first)

    def save(self, state: State, weights: bytes) -> None:
        _atomic.write_text(self._state_file, json.dumps({"format": FORMAT, **asdict(state)}))
        with _atomic.replacing(self.weights) as file:
            file.write(weights)

    def latest_games(self) -> Iterator[dict[str, Samples]]:
        return (read_games(self._file(number)) for number in self._numbers()[-self._kept :])

    def add(self, state: State, games: Mapping[str, Samples]) -> None:
        numbers = self._numbers()
        write_games(self._file(max(numbers, default=0) + 1), games)
        self._discard(state, numbers[: -self._kept])

    def require_target_unchanged(self, state: State) -> None:
        if _digest(self.target) not in (state.replaces, None, _digest(self.weights)):
            raise FileError(
                f"{self.target} has changed since this run began, so it is not written over; move it away and repeat"
                f" the command, or take the run's weights from {self.weights}"
            )

    def finish(self, state: State) -> None:
        self.require_target_unchanged(state)
        with _atomic.replacing(self.target) as file:
            file.write(read_weights(self.weights))
        self._discard(state, self._numbers())
        self.weights.unlink()
        self._state_file.unlink()

    def _discard(self, state: State, numbers: list[int]) -> None:
        for number in numbers:
            if state.own_games_from and number >= state.own_games_from and not self._keeps:
                self._file(number).unlink()

    def _file(self, number: int) -> Path:
        return self.path / f"games-{number:07}.npz"

    def _numbers(self) -> list[int]:
        names = (re.fullmatch(r"games-([0-9]{7})\.npz", file.name) for file in self.path.iterdir())
        return sorted(int(name[1]) for name in names if name)


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder {folder}: {error.strerror}") from error


def _digest(file: Path) -> str | None:
    return hashlib.sha256(read_weights(file)).hexdigest() if file.exists() else None
