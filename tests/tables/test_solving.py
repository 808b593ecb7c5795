"""The run itself: refusals, progress, interruptions and company."""

import itertools
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import halma

VARIANT = "winther-4x4-6"
ALWAYS = 1e-9  # seconds between checkpoints

# Solves, but holds still at its third checkpoint until it reads a line.
PAUSING_SOLVER = """
import sys, halma
saves = 0
def pause(progress):
    global saves
    saves += progress.stage == "saving"
    if progress.stage == "saving" and saves == 3:
        print("paused", flush=True)
        sys.stdin.readline()
halma.solve(sys.argv[1], sys.argv[2], checkpoint_every=1e-9, on_progress=pause)
"""


class Stop(Exception):
    pass


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tables" / "solved.table"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return halma.solve(VARIANT, tmp_path_factory.mktemp("tables") / "whole.table").path.read_bytes()


def files_beside(path):
    return sorted(file.name.removeprefix(".").removeprefix(path.name) for file in path.parent.iterdir())


def stop_after_one_checkpoint(variant, path, seconds=ALWAYS, threads=2):
    """Returns the table if it was finished first."""
    saved = False

    def watch(progress):
        nonlocal saved
        if saved and progress.stage != "saving":
            raise Stop
        saved = saved or progress.stage == "saving"

    try:
        return halma.solve(variant, path, threads=threads, checkpoint_every=seconds, on_progress=watch)
    except Stop:
        return None


@pytest.fixture
def paused_solver(path):
    command = [sys.executable, "-c", PAUSING_SOLVER, VARIANT, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "paused\n"
        yield process
        process.kill()


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        ("halma", r"its 1.22e\+56 positions take 1.22e\+56 bytes of memory and .* of disk, but .* are available"),
        ("winther-7x7-6", "its 85.3 trillion positions take 85.3 TB of memory and 172 TB of disk, but"),
        ("winther-4x4-6,vacate=10", "under vacate a verdict would depend on the move number"),
        ("halma,size=4,pieces=1,players=3", "more than two players"),
        ("halma,size=4,pieces=1,equal_moves=true", "under equal_moves only one seat has a last reply"),
        ("halma,size=4,pieces=1,count_at_limit=true", "under count_at_limit a verdict would depend on the move number"),
        ("halma-teams", "more than two players"),
        ("halma,size=4,pieces=1,players=1", "halma transfer solves the puzzle for one"),
        ("chinese-checkers", r"its 6.52e\+27 positions take"),
        ("chinese-checkers-73", "positions take .* of memory are available"),
        ("chinese-checkers,point=2,homes=0-2", "these homes do not face each other"),
    ],
)
def test_refusals(variant, reason, path):
    with pytest.raises(halma.VariantError, match=f"^cannot solve {variant}: .*{reason}"):
        halma.solve(variant, path)
    assert not path.parent.exists()


@pytest.mark.parametrize(
    "arguments",
    [{"threads": 0}, {"threads": 1.5}, {"checkpoint_every": 0}, {"checkpoint_every": "1"}, {"on_progress": 1}],
)
def test_bad_arguments(arguments):
    with pytest.raises(halma.ArgumentError, match=next(iter(arguments))):
        halma.solve(VARIANT, **arguments)


def test_progress(path):
    seen = []
    halma.solve(VARIANT, path, on_progress=seen.append)
    assert [stage for stage, _ in itertools.groupby(one.stage for one in seen)] == ["counting", "solving", "writing"]
    solving = [(one.plies, one.fraction) for one in seen if one.stage == "solving"]
    assert solving == sorted(solving)
    assert solving[-1] == (32, pytest.approx(0.4996, abs=1e-3))  # the rest are draws
    assert files_beside(path) == [""]


def test_stopping_at_every_checkpoint_gives_the_same_file(path, tmp_path):
    variant = "winther-4x4-6,pieces=3,win=filled"
    runs = 1
    while stop_after_one_checkpoint(variant, path, threads=1 + runs % 3) is None:
        assert files_beside(path) == [".checkpoint"]
        runs += 1
        assert runs < 1000
    assert runs > 30
    assert files_beside(path) == [""]
    assert path.read_bytes() == halma.solve(variant, tmp_path / "whole").path.read_bytes()


def test_stopping_before_a_checkpoint_leaves_nothing(path):
    def stop_when_writing(progress):
        if progress.stage == "writing":
            raise Stop

    with pytest.raises(Stop):
        halma.solve(VARIANT, path, on_progress=stop_when_writing)
    assert files_beside(path) == []


def test_resuming_after_a_kill(paused_solver, path, expected):
    paused_solver.kill()
    paused_solver.wait()
    assert {".checkpoint", ".checkpoint.halma-draft"} <= set(files_beside(path))
    seen = []
    halma.solve(VARIANT, path, on_progress=seen.append)
    assert (seen[0].stage, seen[1].stage) == ("resuming", "counting")
    assert seen[1].fraction > 0
    assert (files_beside(path), path.read_bytes()) == ([""], expected)


def test_a_second_process_waits_and_takes_over(paused_solver, path, expected):
    stages = []

    def end_the_first(progress):
        stages.append(progress.stage)
        if len(stages) == 3:
            paused_solver.kill()

    halma.solve(VARIANT, path, on_progress=end_the_first)
    assert [stage for stage, _ in itertools.groupby(stages)][:2] == ["waiting", "resuming"]
    assert (files_beside(path), path.read_bytes()) == ([""], expected)


def test_of_several_callers_one_solves_and_the_rest_share(path, expected):
    writers = set()

    def note(progress):
        if progress.stage == "writing":
            writers.add(threading.get_ident())

    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda _: halma.solve(VARIANT, path, on_progress=note), range(4)))
    assert len(writers) == len({table.counts for table in tables}) == 1
    assert (files_beside(path), path.read_bytes()) == ([""], expected)


def test_ctrl_c_reaches_a_caller_without_a_callback(paused_solver, path):
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        halma.solve(VARIANT, path)
    assert ".checkpoint.halma-draft" in files_beside(path)  # the other process's work is untouched


def test_a_damaged_checkpoint_is_an_error(path):
    stop_after_one_checkpoint(VARIANT, path)
    checkpoint = path.with_name(path.name + ".checkpoint")
    data = bytearray(checkpoint.read_bytes())
    data[-2000] ^= 1
    checkpoint.write_bytes(data)
    with pytest.raises(halma.FileError, match=r"the checkpoint .* is damaged: block .*; delete it and solve again"):
        halma.solve(VARIANT, path)
    assert files_beside(path) == [".checkpoint"]


def test_another_variants_checkpoint_is_kept(path):
    stop_after_one_checkpoint(VARIANT, path)
    with pytest.raises(halma.FileError, match="a checkpoint of another variant"):
        halma.solve("halma,size=4,pieces=6", path)
    assert files_beside(path) == [".checkpoint"]


@pytest.mark.skipif(sys.platform != "linux", reason="it sets resource limits")
@pytest.mark.parametrize(
    ("limit", "variant", "message"),
    [
        ("RLIMIT_FSIZE, (10**5,) * 2", VARIANT, "cannot write .*: File too large"),
        ("RLIMIT_AS, (2 * 10**9,) * 2", "winther-5x5-6", "4.84 GB of memory .* but .* of memory are available"),
    ],
)
def test_limits_of_the_process(path, limit, variant, message):
    path.parent.mkdir()
    code = f"import halma, resource, sys; resource.setrlimit(resource.{limit}); halma.solve(*sys.argv[1:])"
    run = subprocess.run([sys.executable, "-c", code, variant, path], capture_output=True, text=True, check=False)
    assert re.search(f"halma.errors.*{message}", run.stderr)
    assert files_beside(path) == []


def test_too_little_disk_is_refused_before_solving(tmp_path):
    # A mount that only this command sees, and that goes away with it.
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*small_disk, "true"], check=False).returncode:
        pytest.skip("this system cannot make a small private disk")
    command = [*small_disk, sys.executable, "-m", "halma", "solve", VARIANT, "--table", tmp_path / "solved.table"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 2
    assert re.fullmatch(r"halma: cannot solve .* and 3\.\d+ MB of disk, but 1\.05 MB are free in .*\n", run.stderr)
