"""`halma prove`: who wins from one position, and the check of a saved proof."""

import sys
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import halma
from halma import ArgumentError, seat_letter
from halma.cli import files, options, output
from halma.cli.parser import Argument, Option
from halma.files import printable

if TYPE_CHECKING:
    from halma.proofs import Progress

_STAGES = {
    "resuming": "reading the checkpoint",
    "searching": "likely a {likely}; {nodes:,} positions searched, memory",
    "saving": "saving a checkpoint",
    "writing": "writing the proof",
    "measuring": "proved a {likely}; looking for the exact distance",
    "out_of_memory": "out of memory",
    "given_up": "giving up",
}
_LIMITS = {"out_of_memory": "memory", "given_up": "waiting"}
_UNDECIDED = {
    "time": "when the time ran out",
    "memory": "when the memory ran out",
    "waiting": "since a win would need a waiting move, which a repetition might spoil",
}
_SECONDS_BETWEEN_LINES = 60


def prove(
    reading: files.Reading,
    name: Annotated[
        str | None,
        Argument(metavar="VARIANT|FILE", help="A variant's start, or a file's last position."),
    ] = None,
    variant: options.Variant = None,
    fen: options.Fen = None,
    time: Annotated[float | None, Option(help="Give up after so many seconds.", show_default="never")] = None,
    memory_mb: Annotated[int, Option(help="The most memory to use, in MB.")] = 1024,
    threads: options.AllThreads = None,
    path: Annotated[
        Path | None,
        Option("--proof", metavar="FILE", help="Save the proof here, and until then a checkpoint beside it."),
    ] = None,
    checkpoint_every: options.CheckpointEvery = 300.0,
    check: Annotated[bool, Option(help="Check the proof in --proof by the rules.")] = False,
    evaluation: Annotated[str, Option(help="What guides the search: learned, trained or weights.")] = "learned",
    as_json: options.Json = False,
    ply: options.Ply = None,
) -> None:
    """Prove whether a position of a game for two is a win, a loss or a draw."""
    if check and path is None:
        raise ArgumentError("--check needs a saved proof: give --proof FILE")
    if name is not None and files.names_variant(name) and not Path(name).is_file():
        if variant is not None:
            raise ArgumentError("give VARIANT or --variant, not both")
        name, variant = None, name
    if name is None and variant is None and path is not None and (check or path.exists()):
        saved = halma.Proof(path)
        variant, fen = str(saved.rules), saved.fen if fen is None else fen
    elif name is None and variant is None and fen is None:
        raise ArgumentError("name the position to prove, as in: halma prove winther-5x5-6")
    loaded = files.open_game(name, variant, fen, reading)
    game = files.cut_at(loaded.record, ply).game

    with output.Progress("starting", total=1) as bar:
        reports: list[Progress] = []
        log = _Log()

        def show(progress: "Progress") -> None:
            words = _STAGES[progress.stage].format(**vars(progress))
            bar.update(completed=progress.memory, description=words)
            if progress.stage == "searching":
                log.offer(f"{progress.seconds:,.0f} s: {words} {progress.memory:.0%}")
            reports[:] = [progress]

        def show_check(share: float) -> None:
            bar.update(completed=share)
            log.offer(f"checked {share:.1%}")

        try:
            verdict = halma.prove(
                game,
                time,
                memory_mb=memory_mb,
                threads=threads,
                path=path,
                checkpoint_every=checkpoint_every,
                evaluation=evaluation,
                on_progress=show,
            )
        except KeyboardInterrupt:
            bar.stop()
            if path is not None:
                print("halma: stopped; the same command goes on from the last checkpoint, if any", file=sys.stderr)
            raise
        proof = None if path is None or verdict is None else halma.Proof(path)
        if check and proof is not None:
            bar.update(completed=0, description="checking")
            proof.check(threads=threads, on_progress=show_check)
    report = _Report(game, verdict, reports[-1], path, proof, check and proof is not None)
    if as_json:
        output.print_json(report.as_json())
    else:
        report.show()


class _Log:
    """A line of progress now and then, where no bar can be shown."""

    def __init__(self) -> None:
        self._last = monotonic()

    def offer(self, words: str) -> None:
        if monotonic() - self._last >= _SECONDS_BETWEEN_LINES and not sys.stderr.isatty():
            self._last = monotonic()
            print(f"halma: {words}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class _Report:
    game: halma.Game
    verdict: "halma.Verdict | None"
    last: "Progress"
    path: Path | None
    proof: "halma.Proof | None"
    checked: bool

    @property
    def limit(self) -> str:
        return _LIMITS.get(self.last.stage, "time")

    def as_json(self) -> dict[str, object]:
        def fields(one: "halma.Verdict") -> dict[str, object]:
            return {"result": one.result, "plies": one.plies, "exact": one.exact}

        game, proof = self.game, self.proof
        return {
            "variant": str(game.rules),
            "fen": game.fen(),
            "verdict": self.verdict and fields(self.verdict),
            "limit": None if self.verdict else self.limit,
            "likely": self.last.likely,
            "nodes": self.last.nodes,
            "time": self.last.seconds,
            "proof": proof and str(self.path),
            "positions": proof and proof.positions,
            "moves": proof and {str(move): fields(one) for move, one in proof.verdicts(game).items()},
            "checked": self.checked,
        }

    def show(self) -> None:
        game, last, proof = self.game, self.last, self.proof
        words = self.verdict or f"undecided {_UNDECIDED[self.limit]}; it looks like a {last.likely}"
        print(f"{game.fen()}: {words} for {seat_letter(game.turn)}")
        for move, one in proof.verdicts(game).items() if proof else ():
            print(f"  {move!s:8}{one}")
        if last.nodes:
            print(f"searched {last.nodes:,} positions in {last.seconds:,.2f} s")
        if proof is not None:
            print(f"proof: {printable(str(self.path))}, with {proof.positions:,} positions")
        elif self.path is not None and self.limit != "waiting":
            print(f"the same command goes on from here, with more --{'time' if self.limit == 'time' else 'memory-mb'}")
        if self.checked:
            print("checked: every position follows from the rules and the race bound")
