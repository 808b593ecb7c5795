"""Uses each part of the core, above all those with AVX2 code, and prints results that no x86-64 build may change."""

import contextlib
import hashlib
import io
import tempfile
from pathlib import Path

import halma
from halma.cli import run


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def main(scratch: Path) -> None:
    for variant in halma.variants():
        game = halma.Game(variant)
        batch = halma.envs.Batch(variant, games=8, seed=1)
        steps = [batch.step(batch.random_actions()) for _ in range(30)]
        print(variant, game.perft(3, threads=2), digest(*(array.tobytes() for step in steps for array in step)))
    for variant, _, fen in halma.Engine.BENCH_POSITIONS:
        print(variant, halma.Engine(hash_mb=1).search(halma.Game(variant, fen), nodes=100_000))

    game, engine = halma.Game("halma-8x8,win=filled"), halma.Engine(hash_mb=1)
    while not game.outcome():  # a whole game has races and a finish
        game.push(engine.search(game, nodes=2000).move)
    print(game.fen())

    print(halma.transfer("halma,size=7,pieces=4", seed=1, time=1000))
    print(halma.solve("halma,size=4,pieces=3", scratch / "table").counts)
    weights = scratch / "weights"
    with contextlib.redirect_stdout(io.StringIO()):  # it names the file
        run(["train", str(weights), "--variant=halma-8x8", "--samples=1", "--width=32", "--workers=0"])
    print(digest(weights.read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
