"""One training run, from its first weights to its last."""

import contextlib
import itertools
import os
import time as clock
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from halma import _core
from halma._support import _checks, _executors
from halma._support._weights import read_weights, trained_path
from halma.errors import ArgumentError, FileError
from halma.rules import Rules
from halma.training import _replay
from halma.training._folder import Folder, State
from halma.training._games import SAMPLE, Samples

DEFAULT_SECONDS = 3600
DEFAULT_DEPTH = 2
DEFAULT_RATE = 0.003
_MOST_DEPTH = 12
_MOST_VARIANTS = 200
# Small enough that the games are played by nearly the newest weights.
_SAMPLES_IN_A_JOB = 32_768
# The deeper the search, the dearer a sample, and the more often it is used.
_MOST_USES = 4
_LEAST_SHARE_OF_RATE = 0.02
_SECONDS_BETWEEN_SAVES = 10


@dataclass(frozen=True)
class Progress:
    """The state of a training run. `error` is the root-mean-square error of the predicted lead, in moves.

    `game_length` refers to the first variant. `weights` is the unfinished file, or the output once the run has ended.
    """

    weights: Path
    samples: int
    share_done: float
    error: float
    game_length: float


@dataclass(frozen=True)
class _Job:
    variants: tuple[str, ...]
    weights: bytes
    depth: int
    seed: int
    share_done: float


def train(
    variants: str | Rules | Sequence[str | Rules] = "halma",
    out: str | os.PathLike[str] | None = None,
    *,
    time: float | None = None,
    samples: int | None = None,
    start: str | os.PathLike[str] | None = None,
    width: int | None = None,
    channels: int | None = None,
    depth: int = DEFAULT_DEPTH,
    rate: float = DEFAULT_RATE,
    general: bool = False,
    games: str | os.PathLike[str] | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    seed: int = 0,
    on_progress: Callable[[Progress], object] | None = None,
) -> Progress:
    """Trains a network, and writes it to `out`, or to where `Engine(evaluation="trained")` finds it.

    The arguments are those of `halma train`, in docs/training.md. Nothing is written there until the run has
    finished. After Ctrl-C or a kill, the same call goes on.
    """
    given = [variants] if isinstance(variants, (str, Rules)) else variants
    mixed = {str(rules): rules for rules in map(Rules, _checks.items("variants", given, "variants", _MOST_VARIANTS))}
    if not mixed:
        raise ArgumentError("variants is empty, so there is nothing to train on")
    seconds = None if time is None else _checks.seconds("time", time)
    samples = None if samples is None else _checks.integer("samples", samples, 1, 10**15)
    if seconds is None and samples is None:
        seconds = DEFAULT_SECONDS
    depth = _checks.integer("depth", depth, 1, _MOST_DEPTH)
    workers = _checks.integer("workers", workers, 0, _executors.MAX_WORKERS)
    if not isinstance(rate, (int, float)) or not 0 < rate <= 0.1:
        raise ArgumentError(f"rate has to be above 0 and at most 0.1, not {_checks.shown(rate)}")
    width = None if width is None else _checks.integer("width", width, 1, 10**6)
    channels = None if channels is None else _checks.integer("channels", channels, 1, 10**6)
    seed = _checks.seed(seed) % 2**64
    _checks.callback("on_progress", on_progress)

    first = next(iter(mixed.values()))
    target = trained_path(first) if out is None else Path(_checks.path("out", out))
    settings: dict[str, object] = {
        "variants": list(mixed),
        "time": seconds,
        "samples": samples,
        "depth": depth,
        "rate": rate,
        "seed": seed,
        "weights": target.name,
    }
    folder = Folder(
        target.with_name(target.name + ".games") if games is None else Path(_checks.path("games", games)),
        target,
        keeps=games is not None,
        kept=_replay.CAPACITY // _SAMPLES_IN_A_JOB,
    )
    with folder.claimed():
        state, weights = _beginning(folder, settings, start, width, improves=out is None)
        weights = _core.first_weights(first._core, weights, width, channels, bool(general), seed)
        for rules in mixed.values():
            _core.self_play(rules._core, weights, 0, depth, seed, 0)  # refuses weights for another board

        with contextlib.ExitStack() as stack:
            executor = None
            if workers or scheduler is not None:
                executor = stack.enter_context(_executors.open_executor(None if scheduler else workers, scheduler))
            run = _Run(mixed, weights, folder, state, seed)
            run.save()  # now, so that a bad path does not cost a training run
            stack.callback(run.save)
            for progress in run.steps(executor, depth, rate, samples, seconds):
                if on_progress is not None:
                    on_progress(progress)
        folder.finish(state)
    return replace(progress, weights=target)


def _beginning(
    folder: Folder, settings: dict[str, object], start: str | os.PathLike[str] | None, width: object, *, improves: bool
) -> tuple[State, bytes]:
    """The state to go on from, and the weights, if any. With `improves`, those are by default the latest."""
    target = folder.target
    if target.exists() and not os.access(target, os.W_OK):
        raise FileError(f"cannot write {target}: it is read-only")
    earlier, latest = folder.unfinished() or (None, target)
    if earlier and earlier.settings == settings and latest.exists():
        folder.require_target_unchanged(earlier)
        return earlier, read_weights(latest)

    if not (earlier and earlier.samples and latest.exists()):
        latest = target
    if improves and start is None and width is None and latest.exists():
        start = latest
    weights = b"" if start is None else read_weights(start)
    if latest.exists() and not (start is not None and latest.samefile(start)):
        if latest == target:
            raise FileError(f"{target} exists: give another name, or go on from it with --start")
        raise FileError(
            f"an unfinished run with other settings exists in {folder.path}: repeat its command, go on from it with"
            f" --start {latest}, or delete that folder"
        )
    if earlier and latest != target:
        folder.require_target_unchanged(earlier)
    return folder.new_state(settings, earlier), weights


def _play(job: _Job) -> tuple[dict[str, Samples], float]:
    share = _SAMPLES_IN_A_JOB // len(job.variants)
    played = [
        _core.self_play(_core.Rules(name), job.weights, share, job.depth, job.seed, job.share_done)
        for name in job.variants
    ]
    games = {name: np.frombuffer(samples, SAMPLE) for name, (samples, _) in zip(job.variants, played, strict=True)}
    return games, played[0][1]


class _Run:
    def __init__(self, variants: dict[str, Rules], weights: bytes, folder: Folder, state: State, seed: int) -> None:
        self._variants, self._folder, self._state, self._seed = variants, folder, state, seed
        self._learner = _core.Learner(weights, seed)
        self._replay = _replay.Replay(list(variants), seed + state.jobs)
        for games in folder.latest_games():
            self._replay.add(games)

    def save(self) -> None:
        self._folder.save(self._state, self._learner.weights())

    def steps(
        self, executor: Executor | None, depth: int, rate: float, samples: int | None, seconds: float | None
    ) -> Iterator[Progress]:
        """Plays and fits until either limit is reached, with a rate that falls to nearly nothing by then."""
        state = self._state

        def share_done() -> float:
            return min(1, max(state.samples / samples if samples else 0, state.seconds / seconds if seconds else 0))

        jobs = self._jobs(depth, share_done)
        if executor is None:
            results = ((number, _play(job)) for number, job in jobs)
        else:
            results = _executors.run_jobs(executor, _play, jobs)
        saved_at = clock.monotonic()
        began = saved_at - state.seconds
        for _, (games, game_length) in results:
            self._folder.add(state, games)
            self._replay.add(games)
            uses = min(depth, _MOST_USES)
            error = self._fit(uses * _SAMPLES_IN_A_JOB, rate * max(_LEAST_SHARE_OF_RATE, 1 - share_done()))
            state.samples += sum(map(len, games.values()))
            state.seconds = clock.monotonic() - began
            if clock.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                self.save()
                saved_at = clock.monotonic()
            yield Progress(self._folder.weights, state.samples, share_done(), error, game_length)
            if share_done() == 1:
                return

    def _jobs(self, depth: int, share_done: Callable[[], float]) -> Iterator[tuple[int, _Job]]:
        """Read lazily, so that each job takes the weights as they are then."""
        for number in itertools.count(self._state.jobs):
            self._state.jobs = number + 1
            seed = (self._seed + (number << 32)) % 2**64
            yield number, _Job(tuple(self._variants), self._learner.weights(), depth, seed, share_done())

    def _fit(self, samples: int, rate: float) -> float:
        batches = self._replay.batches(samples)
        errors = [self._learner.learn(self._variants[variant]._core, batch, rate) for variant, batch in batches]
        return float(np.sqrt(np.mean(np.square(errors))))
