import concurrent.futures as futures
import itertools
import json
import multiprocessing
import os
import socket
import subprocess
import sys
import threading

import psutil
import pytest

import halma
from halma._support import _executors
from halma._support._executors import open_executor, run_jobs


def test_each_result_comes_once_although_workers_die(tmp_path):
    def square(number):
        mark = tmp_path / str(number)
        if number % 10 == 3 and not mark.exists():
            mark.touch()
            os._exit(1)
        return number**2

    with open_executor(workers=2) as executor:
        assert sorted(run_jobs(executor, square, enumerate(range(20)))) == [(n, n**2) for n in range(20)]
    assert (tmp_path / "13").exists()


def test_a_job_that_always_kills_its_worker_is_an_error():
    with open_executor(workers=1) as executor, pytest.raises(halma.StateError, match="workers died 5 times"):
        list(run_jobs(executor, os._exit, [(0, 1)]))


def test_jobs_may_be_endless_and_their_errors_come_through():
    with open_executor(workers=1) as executor:
        results = run_jobs(executor, lambda number: 6 // number, enumerate(itertools.count(3, -1)))
        assert list(itertools.islice(results, 3)) == [(0, 2), (1, 3), (2, 6)]
        with pytest.raises(ZeroDivisionError):
            next(results)


def test_an_executor_that_cannot_replace_a_worker_says_so():
    pool = futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with pool, pytest.raises(halma.StateError, match="cannot replace"):
        list(run_jobs(pool, os._exit, [(0, 1)]))


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("match", "engine", "engine", "--scheduler=anywhere")
    assert (ran.status, ran.err) == (2, "halma: a scheduler needs Dask: pip install distributed\n")


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(_executors, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = cli("match", "engine", "engine", f"--scheduler=tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert ran.status == 2
    assert "cannot reach a Dask scheduler" in ran.err


@pytest.fixture
def cluster(tmp_path, eventually):
    """A real scheduler and two worker processes on loopback. No nanny brings a worker back."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}
    ) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--host=127.0.0.1"]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        environment = {**os.environ, "HOLD": str(tmp_path / "hold")}
        workers = [subprocess.Popen([*command, f"--local-directory={tmp_path}"], env=environment) for _ in range(2)]
        try:
            eventually(lambda: len(local.scheduler.workers) == 2)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_dask_worker_is_killed_in_mid_game_and_every_game_counts_once(cluster, eventually, bot, cli, play, tmp_path):
    local, workers = cluster
    variant, out, hold = "halma,size=5,pieces=3,max_moves=20", tmp_path / "out", tmp_path / "hold"

    def kill_a_worker():
        try:
            eventually(lambda: len(list(out.glob("*.halma"))) >= 4)
            hold.touch()
            held = eventually(lambda: list(tmp_path.glob("held-*")))[0]
            bot_process = psutil.Process(int(held.name.removeprefix("held-")))
            victim = next(w for w in workers if bot_process in psutil.Process(w.pid).children(recursive=True))
            victim.kill()
            victim.wait()
        finally:
            hold.unlink(missing_ok=True)

    with futures.ThreadPoolExecutor(1) as thread:
        killing = thread.submit(kill_a_worker)
        settings = [f"--variant={variant}", "--games=24", "--time=0.01", "--timeout=60", f"--out={out}", "--json"]
        ran = cli("match", bot("held_slow"), bot("greedy"), f"--scheduler={local.scheduler_address}", *settings)
        killing.result()

    assert len(local.scheduler.workers) == 1
    expected = play([bot("greedy")] * 2, variant, 24)
    result = json.loads(ran.out)
    assert [result[key] for key in ("wins", "draws", "losses")] == [expected.wins, expected.draws, expected.losses]
    saved = [json.loads(line) for line in (out / "match.jsonl").read_text().splitlines()[1:]]
    assert sorted((game["number"], game["moves"]) for game in saved) == [
        (game.number, " ".join(game.moves)) for game in expected.games
    ]


def test_a_tournament_on_a_cluster_is_the_one_played_here(cluster, bot):
    settings = {"players": [bot("greedy"), bot("anything"), bot("cheats")], "games": 2, "clock": halma.Clock(600)}
    there, here = (
        halma.play_tournament(variant="halma,size=5,pieces=3,max_moves=20", **settings, **venue)
        for venue in ({"scheduler": cluster[0].scheduler_address}, {"workers": 1})
    )
    assert [game.moves for game in there.games] == [game.moves for game in here.games]
    assert (len(there.games), there.crosstable) == (6, here.crosstable)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_pool_maps_in_order_and_serves_again(workers):
    with _executors.Workers(workers=workers) as pool:
        for count in (3000, 0, 5):
            assert list(pool.map(str, range(count))) == list(map(str, range(count)))


def test_a_slow_item_holds_back_the_reading_of_the_rest():
    read, released = itertools.count(), threading.Event()

    def work(number):
        if number == 0:
            released.wait(60)
        elif number == 7:  # the last that may be read while the first is not done
            threading.Timer(0.2, released.set).start()
        return number

    with futures.ThreadPoolExecutor(2) as threads, _executors.Workers(threads) as pool:
        threads.jobs_in_flight = 2
        assert next(pool.map(work, read)) == 0
        assert next(read) == 8
