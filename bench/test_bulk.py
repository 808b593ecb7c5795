"""Analysis in bulk: its overhead, how it scales, its memory, and what a kill does. Run it with -s."""

import contextlib
import itertools
import subprocess
import sys
import time

import psutil
import pytest

import halma

NODES = 2000


@pytest.fixture
def positions(tmp_path):
    """Writes a file of so many positions, which are those of 30 whole games, over and over."""

    def write(count, variant="halma"):
        fens = [row["fen"] + "\n" for row in halma.self_play(variant, 30, nodes=200, workers=1)]
        halma.files.write_text(tmp_path / "positions.fen", itertools.islice(itertools.cycle(fens), count))
        return tmp_path / "positions.fen"

    return write


def seconds_to_save(file, out, **where):
    began = time.perf_counter()
    rows = halma.analyse_many(file, nodes=NODES, **where)
    rows.save(out)
    assert rows.count > rows.errors == 0
    return time.perf_counter() - began


def command(file, out, *flags):
    return psutil.Popen([sys.executable, "-m", "halma", "analyse", file, "--all", f"--out={out}", *flags])


def test_overhead(positions, tmp_path, monkeypatch):
    """From a file to Parquet, against the time of the same searches as a caller sees it, and as the core reports it."""
    file, search, searching = positions(100_000), halma.Engine.search, {"Engine.search": 0, "the core": 0}

    def timed(*arguments):
        began = time.perf_counter()
        found = search(*arguments)
        searching["Engine.search"] += time.perf_counter() - began
        searching["the core"] += found.time
        return found

    monkeypatch.setattr(halma.Engine, "search", timed)
    whole = seconds_to_save(file, tmp_path / "scores.parquet", workers=1)
    for name, seconds in searching.items():
        print(f"\n{whole:.1f} s in all, {seconds:.1f} s in {name}: {whole / seconds - 1:+.1%}", end="")


def test_two_workers(positions, tmp_path):
    """The local workers' start is counted, and the cluster's is not."""
    import distributed

    file = positions(50_000)
    seconds = {f"{n} local": seconds_to_save(file, tmp_path / f"local-{n}.csv", workers=n) for n in (1, 2)}
    for count in (1, 2):
        with distributed.LocalCluster(
            n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster:
            out = tmp_path / f"dask-{count}.csv"
            seconds[f"{count} Dask"] = seconds_to_save(file, out, scheduler=cluster.scheduler_address)
    assert len({out.read_bytes() for out in tmp_path.glob("*.csv")}) == 1
    for name, taken in seconds.items():
        print(f"\n{name}: {taken:.1f} s, {seconds['1 local'] / taken:.2f} times one local worker", end="")
    print(f"\n2 Dask: {seconds['1 Dask'] / seconds['2 Dask']:.2f} times one Dask worker")


@pytest.mark.parametrize("count", [100_000, 1_000_000])
def test_memory(positions, tmp_path, count):
    """The command and its two workers together. Small searches on a small board keep it short."""
    file = positions(count, "halma,size=6,pieces=3")
    run, family, peak = command(file, tmp_path / "scores.parquet", "--depth=1", "--workers=2"), [], 0
    for sample in itertools.takewhile(lambda _: run.poll() is None, itertools.count()):
        with contextlib.suppress(psutil.NoSuchProcess):
            family = family if sample % 20 else [run, *run.children(recursive=True)]  # which takes long
            peak = max(peak, sum(one.memory_info().rss for one in family if one.is_running()))
        time.sleep(0.05)
    assert run.returncode == 0
    print(f"\n{count:,} positions: {peak / 1e6:.0f} MB")


def test_kills(positions, tmp_path):
    """A worker is killed, then the whole run, three times over."""
    file, out, flags = positions(20_000), tmp_path / "scores.parquet", [f"--nodes={NODES}", "--workers=2"]
    journal = tmp_path / "scores.parquet.unfinished"

    def await_more_rows(run):
        size = journal.stat().st_size if journal.exists() else 0
        while not journal.exists() or journal.stat().st_size < size + 300_000:
            assert run.poll() is None
            time.sleep(0.01)

    for _ in range(3):
        run = command(file, out, *flags)
        await_more_rows(run)
        max(run.children(), key=lambda child: child.cpu_times().user).kill()
        await_more_rows(run)
        run.kill()
        run.wait()
    subprocess.run(run.args, check=True)
    seconds_to_save(file, tmp_path / "undisturbed.parquet", workers=1)
    assert out.read_bytes() == (tmp_path / "undisturbed.parquet").read_bytes()
    print("\nidentical, byte for byte")
