"""Limits, threads and checkpoints."""

import gzip
import subprocess
import sys

import pytest

import halma
from halma import FileError, Game, Proof
from specimens import DATA

START = Game("winther-5x5-6")
# Some hundred thousand positions of work.
HARD = Game("winther-5x5-6", "2AB1/2AAB/B3B/1AAB1/2B1A B 1")


def test_it_is_undecided_when_the_time_is_up():
    reports = []
    assert halma.prove(Game("halma-8x8"), 0.05, on_progress=reports.append) is None
    assert {report.stage for report in reports} == {"searching"}


def test_it_is_undecided_when_the_memory_is_full():
    reports = []
    assert halma.prove(Game("winther-7x7-6"), memory_mb=4, threads=1, on_progress=reports.append) is None
    assert reports[-1].stage == "out_of_memory"
    assert 16 * max(report.stored for report in reports) < 4 * 2**20


def test_a_full_table_is_swept_and_the_proof_still_holds(tmp_path):
    reports = []
    found = halma.prove(HARD, memory_mb=4, threads=1, path=tmp_path / "proof", on_progress=reports.append)
    assert 16 * reports[-1].nodes > 4 * 2**20
    assert found.result == Proof(tmp_path / "proof").check().result == "loss"


@pytest.mark.parametrize(
    ("game", "result"), [(HARD, "loss"), (Game("halma,size=4,pieces=3"), "draw")], ids=["loss", "draw"]
)
@pytest.mark.parametrize("threads", [2, 5])
def test_threads_build_one_proof(game, result, threads, tmp_path):
    found = halma.prove(game, threads=threads, path=tmp_path / "proof")
    assert found.result == Proof(tmp_path / "proof").check(threads=threads).result == result


def test_short_runs_add_up(tmp_path):
    path, reports, runs = tmp_path / "proof", [], 1
    while (found := halma.prove(START, 1e-6 * 4**runs, threads=1, path=path, on_progress=reports.append)) is None:
        assert [file.name for file in tmp_path.iterdir()] == ["proof.checkpoint"]
        runs += 1
    searched = [report.nodes for report in reports if report.stage in ("searching", "saving")]
    assert runs > 1
    assert searched == sorted(searched)
    assert found.result == Proof(path).check().result == "win"
    assert [file.name for file in tmp_path.iterdir()] == ["proof"]


LINGERER = """
import sys, time, halma

def linger(progress):
    if progress.stage == "searching" and "saving" in stages:
        print(progress.nodes, flush=True)
        time.sleep(1000)
    stages.add(progress.stage)

stages, game = set(), halma.Game("winther-5x5-6", sys.argv[2])
halma.prove(game, path=sys.argv[1], checkpoint_every=0.001, threads=1, on_progress=linger)
"""


def test_it_goes_on_after_a_kill(tmp_path):
    path, reports = tmp_path / "proof", []
    with subprocess.Popen([sys.executable, "-c", LINGERER, path, HARD.fen()], stdout=subprocess.PIPE) as child:
        try:
            saved = int(child.stdout.readline())
            with pytest.raises(FileError, match="another call is at work on it"):
                halma.prove(HARD, path=path)
        finally:
            child.kill()
    assert halma.prove(HARD, path=path, on_progress=reports.append).result == Proof(path).check().result == "loss"
    assert next(report.nodes for report in reports if report.stage == "searching") == saved > 0


def test_a_checkpoint_of_format_1_still_resumes(tmp_path):
    path, reports = tmp_path / "proof", []
    (tmp_path / "proof.checkpoint").write_bytes(gzip.decompress((DATA / "proof_v1.checkpoint.gz").read_bytes()))
    assert halma.prove(START, path=path, on_progress=reports.append).result == Proof(path).check().result == "win"
    assert next(report.nodes for report in reports if report.stage == "searching") == 4


def test_a_checkpoint_that_does_not_fit_is_kept(tmp_path):
    path, checkpoint = tmp_path / "proof", tmp_path / "proof.checkpoint"
    assert halma.prove(Game("winther-7x7-6"), memory_mb=8, threads=1, path=path) is None
    saved = checkpoint.read_bytes()
    with pytest.raises(FileError, match="the checkpoint of another position"):
        halma.prove(START, path=path)
    with pytest.raises(halma.ArgumentError, match="was made with more memory"):
        halma.prove(Game("winther-7x7-6"), memory_mb=4, path=path)
    assert checkpoint.read_bytes() == saved
    checkpoint.write_bytes(saved[:-2000])
    with pytest.raises(FileError, match=r"cut short.*delete it and prove again"):
        halma.prove(Game("winther-7x7-6"), path=path)
