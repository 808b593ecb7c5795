"""Learning an evaluation by self-play."""

import itertools
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from halma import _core
from halma._executors import run_jobs
from halma.rules import Rules

# Small enough that the games are played by nearly the newest weights.
_SAMPLES_IN_A_JOB = 32_768
_LEAST_SHARE_OF_RATE = 0.02


@dataclass(frozen=True)
class Progress:
    weights: bytes
    samples: int
    share_done: float
    error: float  # root mean square, in moves
    game_length: float


@dataclass(frozen=True)
class _Job:
    variants: tuple[str, ...]
    weights: bytes
    seed: int


def _play(job: _Job) -> tuple[bytes, float]:
    share = _SAMPLES_IN_A_JOB // len(job.variants)
    played = [_core.self_play(_core.Rules(variant), job.weights, share, job.seed) for variant in job.variants]
    return b"".join(samples for samples, _ in played), played[0][1]


def train(
    variants: Sequence[Rules],
    weights: bytes,
    *,
    samples: int | None,
    seconds: float | None,
    rate: float,
    seed: int,
    executor: Executor | None,
) -> Iterator[Progress]:
    """Improves the weights until either limit is reached, with a rate that falls to nearly nothing by then.

    Without an executor the games are played in this process, and a limit on samples makes the result repeatable.
    """
    learner = _core.Learner(weights, seed)
    names = tuple(map(str, variants))
    # Read lazily, so that each job takes the weights as they are then.
    jobs = ((number, _Job(names, learner.weights(), (seed + (number << 32)) % 2**64)) for number in itertools.count())
    results = ((number, _play(job)) for number, job in jobs) if executor is None else run_jobs(executor, _play, jobs)
    start, share_done = time.monotonic(), 0.0
    for done, (_, (experience, game_length)) in enumerate(results, 1):
        error = learner.learn(experience, rate * max(_LEAST_SHARE_OF_RATE, 1 - share_done))
        seen = done * _SAMPLES_IN_A_JOB
        share_done = max(seen / samples if samples else 0, (time.monotonic() - start) / seconds if seconds else 0)
        yield Progress(learner.weights(), seen, min(share_done, 1), error, game_length)
        if share_done >= 1:
            return
