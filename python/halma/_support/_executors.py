"""Numbered jobs on local processes or a Dask cluster, each done exactly once whatever happens to the workers."""

from __future__ import annotations

import concurrent.futures as futures
import contextlib
import functools
import itertools
import logging
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from halma._support import _checks
from halma._support._processes import kill_descendants
from halma.errors import ArgumentError, StateError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 1024
_CONNECT_SECONDS = 10
# A job that is lost this often, with no result from any other in between, is what kills the workers.
_MAX_LOSSES = 5
# For an executor whose size is unknown or may grow.
_JOBS_IN_FLIGHT = 256
# A cluster works up to that, since the first jobs go out before anybody knows how much to put in one.
_FEWEST_AT_FIRST = 8
# Long enough to hide the cost of sending a job, and short enough for the workers to finish together.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 512
# While one job holds up the order, so many times the jobs in flight may be done behind it.
_LOOK_AHEAD = 4


def available_cores() -> int:
    import loky  # type: ignore[import-untyped]

    return int(loky.cpu_count())


class Workers:
    """Where work is done: on an executor, on local processes or on a Dask cluster. They start with the first job.

    >>> with Workers(workers=2) as pool:
    ...     list(pool.map(str.upper, ["step", "hop"]))
    ['STEP', 'HOP']
    """

    def __init__(
        self, executor: futures.Executor | None = None, workers: int | None = None, scheduler: str | None = None
    ) -> None:
        if sum(choice is not None for choice in (executor, workers, scheduler)) > 1:
            raise ArgumentError("give only one of workers, a scheduler and an executor")
        if executor is not None and not isinstance(executor, futures.Executor):
            raise _checks.WrongTypeError.of("executor", "a concurrent.futures.Executor", executor)
        self._workers = None if workers is None else _checks.integer("workers", workers, 1, MAX_WORKERS)
        self._given, self._executor, self._scheduler = executor, executor, scheduler
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *error: object) -> None:
        self._executor = self._given
        self._stack.close()

    def map(self, function: Callable[[Job], Result], items: Iterable[Job]) -> Generator[Result, None, None]:
        """Yields `function(item)` in the order of the items, which are read only a bounded way ahead."""
        if self._workers == 1:
            yield from map(function, items)
            return
        waiting, done, seconds = iter(items), 0, 0.0

        def batches() -> Iterator[list[Job]]:
            sent = 0
            while True:
                size = min(_LARGEST_BATCH, sent // 4, _BATCH_SECONDS * done / max(seconds, 1e-9))
                if not (batch := list(itertools.islice(waiting, max(1, int(size))))):
                    return
                sent += len(batch)
                yield batch

        if self._executor is None:
            self._executor = self._stack.enter_context(open_executor(self._workers, self._scheduler))
        run_batch = functools.partial(_run_batch, function)
        with contextlib.closing(run_jobs(self._executor, run_batch, enumerate(batches()), in_order=True)) as finished:
            for _, (results, taken) in finished:
                done, seconds = done + len(results), seconds + taken
                yield from results


def _run_batch(function: Callable[[Job], Result], batch: list[Job]) -> tuple[list[Result], float]:
    began = time.perf_counter()
    return list(map(function, batch)), time.perf_counter() - began


@contextlib.contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[futures.Executor]:
    """Local processes, by default one a core, or the Dask cluster at an address. Leaving abandons unfinished jobs.

    >>> with open_executor(workers=1) as executor:
    ...     sorted(run_jobs(executor, lambda word: word.upper(), enumerate(["step", "hop"])))
    [(0, 'STEP'), (1, 'HOP')]
    """
    if scheduler is not None:
        if workers is not None:
            raise ArgumentError("give workers or a scheduler, not both: a cluster has its own workers")
        client = _connect(_checks.text("scheduler", scheduler))
        try:
            cluster = client.get_executor(pure=False)
            cluster.jobs_at_first = max(_FEWEST_AT_FIRST, 2 * sum(client.nthreads().values()))
            cluster.jobs_in_flight = max(_JOBS_IN_FLIGHT, cluster.jobs_at_first)
            yield cluster
        finally:
            _disconnect(client)
        return
    pool = _LocalPool(available_cores() if workers is None else _checks.integer("workers", workers, 1, MAX_WORKERS))
    try:
        yield pool
    finally:
        pool.shutdown()


def run_jobs(
    executor: futures.Executor,
    function: Callable[[Job], Result],
    jobs: Iterable[tuple[int, Job]],
    *,
    in_order: bool = False,
) -> Generator[tuple[int, Result], None, None]:
    """Yields `(number, function(job))` for each `(number, job)`, once, as they finish or `in_order`.

    A job whose worker dies is run again, so it should have no effect but its result. An error that `function` raises
    is raised here. `jobs` is read only as far as keeps the workers busy, and may be endless.
    """
    waiting, ceiling = iter(jobs), getattr(executor, "jobs_in_flight", _JOBS_IN_FLIGHT)
    most = getattr(executor, "jobs_at_first", ceiling)
    running: dict[futures.Future[Result], tuple[int, Job]] = {}
    finished: queue.SimpleQueue[futures.Future[Result]] = queue.SimpleQueue()
    losses: Counter[int] = Counter()
    order: deque[int] = deque()
    early: dict[int, futures.Future[Result]] = {}

    def submit(number: int, job: Job) -> None:
        try:
            future = executor.submit(functools.partial(function, job))  # Dask would search the arguments for its keys
        except futures.BrokenExecutor as error:
            raise StateError("a worker died, and this executor cannot replace it") from error
        running[future] = number, job
        future.add_done_callback(finished.put)

    try:
        while True:
            for number, job in itertools.islice(waiting, min(most - len(running), _LOOK_AHEAD * most - len(order))):
                submit(number, job)
                if in_order:
                    order.append(number)
            if not running:
                return
            try:
                future = finished.get(timeout=0.1)  # Windows lets Ctrl-C through only between waits
            except queue.Empty:
                continue
            number, job = running.pop(future)
            if future.cancelled():
                raise StateError("the work was cancelled from outside; the cluster's scheduler may have gone")
            if _is_lost(future.exception()):
                losses[number] += 1
                if losses[number] == _MAX_LOSSES:
                    raise StateError(f"workers died {_MAX_LOSSES} times in a row without finishing anything")
                submit(number, job)
                continue
            losses.clear()
            most = min(most + 1, ceiling)
            early[number] = future
            while early and (not in_order or order[0] in early):
                number = order.popleft() if in_order else number
                yield number, early.pop(number).result()
    finally:
        for future in running:
            future.cancel()


def _is_lost(error: BaseException | None) -> bool:
    # Dask is optional, so its error is known by name.
    return isinstance(error, futures.BrokenExecutor) or type(error).__name__ == "KilledWorker"


def _connect(address: str) -> Any:
    if not address.strip():  # Dask would start a cluster of its own
        raise ArgumentError("the scheduler's address is empty")
    try:
        from distributed import Client
    except ImportError as error:
        raise ArgumentError("a scheduler needs Dask: pip install distributed") from error
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ArgumentError(f"cannot reach a Dask scheduler at {_checks.shown(address)}: {error}") from error


def _disconnect(client: Any) -> None:
    """Without the tracebacks that Dask logs when it gives up on a lost scheduler."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        client.close()
    finally:
        logger.disabled = was_disabled


class _LocalPool(futures.Executor):
    """A process pool that starts afresh after a worker's death, and whose workers never outlive this process.

    It is loky's and not the standard library's, because that one cannot send a lambda or a notebook's function, and
    runs the user's script again in every worker.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self.jobs_in_flight = 2 * workers
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)
        self._pool = self._start()

    def _start(self) -> Any:
        import loky

        return loky.ProcessPoolExecutor(self._workers, initializer=_prepare_worker, initargs=(self._lifeline,))

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> futures.Future[Result]:
        try:
            future: futures.Future[Result] = self._pool.submit(fn, *args, **kwargs)
        except futures.BrokenExecutor:
            self._pool.shutdown(kill_workers=True)
            self._pool = self._start()
            future = self._pool.submit(fn, *args, **kwargs)
        # loky's manager thread fails on a cancelled future when the pool breaks, so none can be cancelled.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, kill_workers=True)
        self._held_end.close()
        self._lifeline.close()


def _prepare_worker(lifeline: Connection) -> None:
    def leave_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv_bytes()
        kill_descendants(os.getpid())
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends the workers
    threading.Thread(target=leave_with_parent, daemon=True).start()
