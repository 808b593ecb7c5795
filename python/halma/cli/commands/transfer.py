"""`halma transfer`."""

import enum
from pathlib import Path
from time import perf_counter
from typing import Annotated

import halma
from halma import ArgumentError, FileError, Game, Transfer, solitaire
from halma.cli import describe, options, output
from halma.cli.parser import Option
from halma.files import has_content


class Mode(str, enum.Enum):
    AUTO = "auto"
    EXACT = "exact"
    ANYTIME = "anytime"


def transfer(
    variant: options.Variant = None,
    fen: options.Fen = None,
    time: Annotated[float, Option(help="The most seconds to search.")] = 60,
    mode: Annotated[Mode, Option(help="exact works on the proof, anytime on the line, auto on both.")] = Mode.AUTO,
    target: Annotated[int | None, Option(metavar="MOVES", help="Stop at a line this short.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="A saved line to improve on.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the best line here as it improves.")] = None,
    memory: Annotated[int, Option(metavar="MB", help="The most memory for the search.")] = 1024,
    threads: options.Threads = 1,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Take one army, alone on the board, to its goal in the fewest moves. Ctrl-C prints the best line so far."""
    loaded = None if load is None else _load_line(load, variant, fen)
    start = solitaire("halma" if variant is None else variant, fen) if loaded is None else _start_of(loaded)
    keeper = _Keeper(save, start)
    began = perf_counter()
    try:
        with output.Progress("searching", total=None) as bar:

            def on_progress(found: Transfer) -> None:
                keeper.keep(found)
                bar.update(description=_summary(found))

            halma.transfer(
                start.rules,
                start.fen(),
                time=time,
                mode=mode.value,
                target=target,
                known=None if loaded is None else loaded.moves,
                memory_mb=memory,
                threads=threads,
                seed=seed,
                on_progress=on_progress,
            )
    finally:  # after Ctrl-C or a failed save, the line is still worth having
        if keeper.best is not None:
            _print(keeper.best, perf_counter() - began, as_json)


def _start_of(game: Game) -> Game:
    return solitaire(game.rules, game.first_fen())


def _is_transfer(game: Game) -> bool:
    outcome = game.outcome()
    return game.rules.players == 1 and outcome is not None and bool(outcome.winners)


def _load_line(path: Path, variant: str | None, fen: str | None) -> Game:
    if fen is not None:
        raise ArgumentError("--load brings its own position, so it cannot go with --fen")
    game = halma.load(path, None if variant is None else solitaire(variant, None).rules)
    if not _is_transfer(game):
        raise FileError(f"{path} is not a finished transfer: a game for players=1 that ends in the goal")
    return game


class _Keeper:
    """Holds the best line, and writes it to a file, where it replaces nothing but a longer line of the same puzzle."""

    def __init__(self, path: Path | None, start: Game) -> None:
        self.best: Transfer | None = None
        self._path = path
        self._start = start
        self._saved_length()  # refuses a wrong file before the search rather than after it

    def keep(self, found: Transfer) -> None:
        before, self.best = self.best, found
        if self._path is None or (before is not None and before.moves == found.moves):
            return
        saved = self._saved_length()
        if saved is None or len(found.moves) < saved:
            halma.save(found.game(), self._path, overwrite=True)

    def _saved_length(self) -> int | None:
        if self._path is None or not has_content(self._path):
            return None
        refusal = f"{self._path} holds something other than a line of this transfer, so it will not be replaced"
        try:
            records = list(halma.read_records(self._path))
        except FileError:
            raise FileError(refusal) from None
        if len(records) != 1 or not _is_transfer(records[0].game) or _start_of(records[0].game) != self._start:
            raise FileError(refusal)
        if records[0] != halma.Record(records[0].game):
            raise FileError(f"{self._path} has comments or tags or variations that would be lost; save elsewhere")
        return len(records[0].game.moves)


def _summary(found: Transfer) -> str:
    length = describe.count(len(found.moves), "move")
    return f"{length}, proved shortest" if found.optimal else f"{length}; at least {found.lower_bound} are needed"


def _print(found: Transfer, seconds: float, as_json: bool) -> None:
    if as_json:
        output.print_json(
            {
                "variant": str(found.rules),
                "fen": found.fen,
                "length": len(found.moves),
                "optimal": found.optimal,
                "lower_bound": found.lower_bound,
                "moves": [str(move) for move in found.moves],
                "time": round(seconds, 3),
            }
        )
        return
    for number, (_, _, chain) in enumerate(found.game().history(), 1):
        print(f"{number:>3}. {chain}")
    print(_summary(found))
