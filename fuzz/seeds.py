"""Writes sound inputs for each target to start from: `python fuzz/seeds.py FOLDER`."""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import halma
from halma import _core

DATA = Path(__file__).resolve().parents[1] / "tests" / "data"
VARIANTS = [
    *halma.variants(),
    "halma,size=4,pieces=3,win=filled,max_moves=9",
    "halma,size=5,pieces=1,players=4,play_on=true,vacate=3,first=C",
    "halma,size=6,pieces=3,directions=4,backward=false,forced_jump=true",
    "halma,size=5,pieces=3,players=1,lock_goal=true,leave_first=true",
    "halma,size=5x12,camp=5-5",
    "chinese-checkers,point=2,homes=0-2",
]


def games(plies: int) -> Iterator[halma.Game]:
    chance = random.Random(plies)
    for variant in VARIANTS:
        game = halma.Game(variant)
        while len(game.moves) < plies and (moves := game.legal_moves()):
            game.push(chance.choice(moves))
        yield game


def moves() -> Iterator[str]:
    for game in games(40):
        chains = ["-".join(game.path(game.pop())) or "pass" for _ in game.moves[-4:]]
        yield "\n".join([str(game.rules), game.fen(), *reversed(chains)])


def sessions() -> Iterator[str]:
    yield "ugi\nisready\nuginewgame\nposition startpos moves b1-d3\nquery p1turn\nquery result\nstop\nquit"
    yield "go movetime 5 searchmoves b1-d3 a4-a5\ngo p1time 900 p2time 900 p1inc 5 movestogo 9\ngo infinite"
    for option in ("Threads", "Hash", "MultiPV", "Level", "MoveOverhead"):
        yield f"setoption name {option} value 2\ngo depth 2"
    for game in games(30):
        yield f"setoption name Variant value {game.rules}\nposition fen {game.fen()}\ngo depth 2"


def tables() -> Iterator[bytes]:
    yield (DATA / "table_v1.table").read_bytes()
    for variant in ("size=4,pieces=1", "size=5,pieces=1,directions=4,win=filled", "size=4,pieces=2,backward=false"):
        with tempfile.TemporaryDirectory() as folder:
            yield halma.solve(f"halma,{variant}", Path(folder) / "seed.table").path.read_bytes()


def proofs() -> Iterator[bytes]:
    yield (DATA / "proof_v1.proof").read_bytes()
    for variant in ("size=4,pieces=1", "size=7,pieces=1,vacate=3", "size=4,pieces=2,equal_moves=true"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "seed.proof"
            halma.prove(halma.Game(f"halma,{variant}"), path=path)
            yield path.read_bytes()


def books() -> Iterator[bytes]:
    yield (DATA / "book_v1.book").read_bytes()
    for variant in ("halma,size=4,pieces=1", "halma,size=5,pieces=1,backward=false", "ugolki", "chinese-checkers"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "seed.book"
            halma.build_book(path, variant, searches=40, nodes=100, weight=1, workers=1)
            yield path.read_bytes()


def weights() -> Iterator[bytes]:
    yield (DATA / "winther-4x4-6-v1.weights").read_bytes()
    for variant in ("halma,size=5,pieces=1,players=4", "halma,size=6,pieces=3", "halma-8x8", "chinese-checkers-3p"):
        yield _core.first_weights(_core.Rules(variant), b"", 32, False, 1)
    yield _core.first_weights(_core.Rules("halma"), b"", 32, True, 1)


def main(folder: Path) -> None:
    files = [file.read_bytes() for file in (DATA / "records").rglob("*.*") if file.suffix != ".pickle"]
    files += [halma.dumps(game).encode() for game in games(4)]
    seeds = {
        "book": books(),
        "fen": [f"{game.rules}\n{game.fen()}" for plies in (0, 60) for game in games(plies)],
        "files": files,
        "move": moves(),
        "proof": proofs(),
        "record": files,
        "table": tables(),
        "ugi": sessions(),
        "variant": VARIANTS,
        "weights": weights(),
    }
    for target, inputs in seeds.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(inputs):
            (folder / target / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
