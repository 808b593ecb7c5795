"""A folder with a record of each game, and the journal from which a run resumes: match.jsonl or tournament.jsonl.

The first line of the journal holds the settings, and each further line one finished game.
"""

import contextlib
import dataclasses
import datetime
import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from halma import records
from halma._support import _atomic
from halma._support._locks import locked
from halma.errors import FileError, HalmaError
from halma.files import printable
from halma.match._results import Forfeit, PlayedGame, TimeUsed, replayed
from halma.match._schedule import Schedule
from halma.outcome import Reason, seat_letter

FORMAT = 1


@contextlib.contextmanager
def claim(folder: Path, kind: str) -> Iterator[None]:
    """Makes the folder, and keeps other matches out of it, since their games would mix with ours."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror or error
        raise FileError(f"cannot keep a {kind} in the folder {folder}: {cause}") from error
    with locked(folder / "match", f"a {kind} is running in {folder}; wait for it to end, or choose another folder"):
        yield


def stored_settings(folder: Path, kind: str) -> dict[str, Any]:
    """Those of the games that the folder holds, if any. `Journal` reports whatever is wrong with them."""
    with contextlib.suppress(OSError, ValueError, RecursionError):
        lines = _numbered_lines((folder / f"{kind}.jsonl").read_bytes())
        if len(lines) > 1 and isinstance(header := json.loads(lines[0][1]), dict):
            return header
    return {}


def _numbered_lines(content: bytes) -> list[tuple[int, str]]:
    text = content.decode(json.detect_encoding(content), errors="replace")
    return [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


class Journal:
    def __init__(self, folder: Path, kind: str, settings: dict[str, Any], schedule: Schedule) -> None:
        """Opens or begins the journal. It refuses one that holds games played under other settings."""
        self._kind, self._path = kind, folder / f"{kind}.jsonl"
        self._one_round, self._openings = schedule.one_round, schedule.openings
        self.games: dict[int, PlayedGame] = {}
        try:
            content = self._path.read_bytes() if self._path.exists() else b""
        except OSError as error:
            raise FileError(f"cannot read {self._path}: {error.strerror or error}") from error
        if not content and any(folder.glob("game-*.halma")):
            raise FileError(f"{folder} holds games but no {self._path.name}, and they would be overwritten")
        self._load(content, settings)
        lines = [{"kind": f"halma {kind}", "format": FORMAT, **settings}, *map(_entry, self.games.values())]
        _atomic.write_text(self._path, "".join(map(_line, lines)))  # without a line that a kill cut short

    def append(self, game: PlayedGame, names: list[str]) -> None:
        # The record comes first: a game that the journal lacks is played and saved again.
        records.save(self._record(game, names), self._path.with_name(f"game-{game.number:04}.halma"), overwrite=True)
        try:
            with self._path.open("ab") as stream:
                stream.write(_line(_entry(game)).encode())
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise FileError(f"cannot write {self._path}: {error.strerror or error}") from error

    def _record(self, played: PlayedGame, names: list[str]) -> records.Record:
        game, forfeit = replayed(played._after_opening(self._openings.start), played.moves), played.forfeit
        tags = {seat_letter(seat): names[player] for seat, player in enumerate(played.seating)}
        tags |= {"Game": str(played.number), "Date": datetime.date.today().isoformat()}
        remark = "end of the opening" if self._openings.listed else "end of the random opening"
        result = records.Result.forfeit(game, forfeit.seat, str(forfeit)) if forfeit else None
        return records.Record(game, tags, {len(played.opening): remark} if played.opening else {}, result)

    def _load(self, content: bytes, settings: dict[str, Any]) -> None:
        lines = _numbered_lines(content)
        if not lines:
            return
        stored = self._header(lines[0][1])
        for number, line in lines[1:]:
            try:
                game = self._game(json.loads(line))
            except (ValueError, TypeError, LookupError, RecursionError, HalmaError) as error:
                is_cut_short = number == lines[-1][0] and isinstance(error, json.JSONDecodeError)
                if is_cut_short:
                    break
                self._compare(stored, settings)
                raise FileError(
                    f"line {number} of {self._path} is damaged; delete it to play that game again"
                ) from error
            self.games.setdefault(game.number, game)
        if self.games:
            self._compare(stored, settings)

    def _header(self, line: str) -> dict[str, Any]:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("kind") != f"halma {self._kind}":
            raise FileError(f"{self._path} is not the state of a {self._kind}")
        if header.get("format") != FORMAT:
            raise FileError(f"{self._path} is not in format {FORMAT}; it may come from a newer release of halma")
        return header

    def _compare(self, stored: dict[str, Any], settings: dict[str, Any]) -> None:
        for key, value in settings.items():
            if key == "arguments":  # which the first folders lack
                if stored.get(key, value) != value:
                    raise FileError(
                        f"{self._path.parent} holds the games of a bot with other arguments or attributes; repeat"
                        " them to resume it, or choose another folder"
                    )
            elif stored.get(key) != value:
                raise FileError(
                    f"{self._path.parent} holds another {self._kind}, with {key} {json.dumps(stored.get(key))} and not"
                    f" {json.dumps(value)}; repeat its settings to resume it, or choose another folder"
                )

    def _game(self, entry: dict[str, Any]) -> PlayedGame:
        game = PlayedGame(
            number=entry["number"],
            seating=tuple(entry["seating"]),
            opening=tuple(str.split(entry["opening"])),
            moves=tuple(str.split(entry["moves"])),
            winners=tuple(entry["winners"]),
            reason="forfeit" if entry["forfeit"] else Reason(entry["reason"]).value,
            forfeit=None if entry["forfeit"] is None else Forfeit(**entry["forfeit"]),
            times=tuple(TimeUsed(int(moves), float(total), float(most)) for moves, total, most in entry["times"]),
            fen=entry.get("fen"),
        )
        named_seats = [*game.winners, *([game.forfeit.seat] if game.forfeit else [])]
        fault = game.forfeit.kind + game.forfeit.detail if game.forfeit else ""
        if (
            any(type(number) is not int for number in (game.number, *game.seating, *named_seats))
            or not isinstance(game.fen, str | None)
            or game.number < 1
            or game.seating != self._one_round[(game.number - 1) % len(self._one_round)]
            or len(game.times) != len(game.seating)
            or not all(0 <= used.longest <= used.total < math.inf for used in game.times)
            or printable(fault) != fault
            or not all(0 <= seat < len(game.seating) for seat in named_seats)
        ):
            raise ValueError("the game does not belong to this match")
        if game._after_opening(self._openings.start).outcome():
            raise ValueError("no opening is a finished game")
        return game


def _entry(game: PlayedGame) -> dict[str, object]:
    return {
        "number": game.number,
        "seating": game.seating,
        "winners": game.winners,
        "reason": game.reason,
        "forfeit": game.forfeit and dataclasses.asdict(game.forfeit),
        "times": [dataclasses.astuple(used) for used in game.times],
        "opening": " ".join(game.opening),
        "moves": " ".join(game.moves),
        **({"fen": game.fen} if game.fen else {}),
    }


def _line(entry: object) -> str:
    return json.dumps(entry) + "\n"
