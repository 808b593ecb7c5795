import csv
import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest

import halma
from halma import bulk
from specimens import DATA


def run(source, **settings):
    return halma.analyse_many(source, **{"nodes": 50, "workers": 1} | settings)


def interrupted(source, out, after, **settings):
    def on_progress(rows, share):
        if rows >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(source, on_progress=on_progress, **settings).save(out)
    assert not out.exists()
    return out.with_name(f"{out.name}.unfinished")


@pytest.fixture
def searches(monkeypatch):
    """The positions that are searched from here on."""
    searched, search = [], halma.Engine.search
    monkeypatch.setattr(halma.Engine, "search", lambda *given: searched.append(given[1].fen()) or search(*given))
    return searched


@pytest.mark.parametrize("review", [False, True])
@pytest.mark.parametrize("suffix", ["parquet", "csv", "jsonl"])
def test_saved_rows_read_back_with_their_types(tmp_path, played, suffix, review):
    if suffix == "parquet":
        pytest.importorskip("pyarrow")
    source, out = ["bad", *played, halma.Record(played[0].game, {"A": "\ud800"})], tmp_path / f"rows.{suffix}"
    run(source, review=review).save(out)
    assert repr(list(bulk.read_rows(out))) == repr(list(run(source, review=review)))
    assert list(tmp_path.iterdir()) == [out]
    assert [row["fen"] for row in run(out)] == [row["fen"] for row in bulk.read_rows(out)]


@pytest.mark.parametrize("suffix", ["parquet", "csv", "jsonl"])
def test_no_rows_make_a_sound_file_and_a_damaged_file_is_named(tmp_path, suffix):
    if suffix == "parquet":
        pytest.importorskip("pyarrow")
    run([]).save(out := tmp_path / f"rows.{suffix}")
    assert list(bulk.read_rows(out)) == []
    out.write_bytes(b"lead\n\xff,x")
    with pytest.raises(halma.FileError, match=f"rows.{suffix}"):
        list(bulk.read_rows(out))


@pytest.mark.parametrize(
    "form", ["FEN;Lead\n{};0,3\n;\n{};n/a", "Köln\nsep=,\nlead, fen\n1, {}\n \n2, {}", "fen\tlead\n{}\n{}\t1\t2"]
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_table_of_positions_as_a_spreadsheet_saves_it(tmp_path, fens, form, encoding):
    (tmp_path / "mine.csv").write_text(form.format(*fens), encoding)
    assert [(row["fen"], row["error"]) for row in run(tmp_path / "mine.csv")] == [(fens[0], None), (fens[1], None)]


def test_a_damaged_json_line_costs_no_other(tmp_path, fens):
    (tmp_path / "mine.jsonl").write_text(f'{{"fen": "{fens[0]}\n{{"fen": "{fens[1]}"}}')
    bad, good = run(tmp_path / "mine.jsonl")
    assert ("row 1 of" in bad["error"], good["fen"]) == (True, fens[1])


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    risky = [
        "=1+1",
        "+1",
        "-x",
        "@a",
        " =1",
        "'t Hooft",
        "007",
        "1-2",
        "1e5",
        "50%",
        "TRUE",
        "March 3",
        "3 May",
        "#N/A",
    ]
    plain = ["Ann", "level 3", "Борис", "May", "Marco 2000x", 'a,"b"', "3rd man", "O'Neil"]
    records = [halma.Record(halma.Game("halma"), {"A": name}) for name in (*risky, *plain, "a;=1")]
    run(records).save(tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["player"] for row in csv.DictReader(file)] == [*(f"'{name}" for name in risky), *plain, "a;'=1"]
    assert [row["player"] for row in bulk.read_rows(tmp_path / "rows.csv")][:-1] == risky + plain


def test_nothing_is_searched_for_a_file_that_cannot_be_written(tmp_path, fens, searches, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (tmp_path / "mine.csv").write_text("mine")
    (tmp_path / "b.csv.unfinished").write_text("mine")
    causes = {"a.xlsx": "ends in", "a.parquet": "pip install pyarrow", "mine.csv": "exists", "b.csv": "in the way"}
    for name, cause in (causes | {"no/a.csv": "No such file"}).items():
        with pytest.raises(halma.HalmaError, match=cause):
            run(fens).save(tmp_path / name)
    assert (searches, [file.read_text() for file in tmp_path.iterdir()]) == ([], ["mine"] * 2)


def test_rows_that_have_been_read_are_not_saved_in_part(tmp_path, fens):
    next(rows := run(fens))
    with pytest.raises(halma.StateError, match="taken already"):
        rows.save(tmp_path / "rows.csv")


def test_a_second_run_keeps_out(tmp_path, fens):
    with pytest.raises(halma.FileError, match="another run is writing"):
        run(fens, on_progress=lambda *_: run(fens).save(tmp_path / "a.csv")).save(tmp_path / "a.csv")


@pytest.mark.parametrize(("cut", "redone"), [(0, 15), (1, 39), (30, 39)])
def test_a_resumed_run_searches_only_the_rest(tmp_path, fens, searches, monkeypatch, cut, redone):
    monkeypatch.setattr("halma.bulk._journal._SECONDS_IN_A_LINE", 1000)
    journal = interrupted(fens, out := tmp_path / "rows.csv", after=25)
    journal.write_bytes(journal.read_bytes()[: -cut or None])
    searches.clear()
    run(iter(fens)).save(out)
    assert searches == fens[-redone:]
    run(fens).save(tmp_path / "whole.csv")
    assert out.read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_another_run_is_refused_and_the_first_can_still_resume(tmp_path, fens):
    journal = interrupted(fens, out := tmp_path / "rows.csv", after=25)
    before = journal.read_bytes()
    for source, settings, cause in [
        (fens, {"nodes": 51}, "nodes 50 and not 51"),
        (fens, {"review": True}, "run scores and not review"),
        (fens, {"engine": halma.Engine(evaluation="classic")}, "classic"),
        ([*fens[:20], *fens[:20]], {}, "other input"),
        (fens[:10], {}, "other input"),
    ]:
        with pytest.raises(halma.FileError, match=cause):
            run(source, **settings).save(out)
    assert journal.read_bytes() == before
    journal.write_bytes(before.replace(b'"format":1', b'"format":2'))
    with pytest.raises(halma.FileError, match="newer release"):
        run(fens).save(out)


def test_a_run_does_not_go_on_with_other_weights(tmp_path):
    weights, out, games = tmp_path / "a.weights", tmp_path / "rows.csv", [halma.Game("winther-4x4-6")] * 3
    shutil.copy(DATA / "winther-4x4-6-v1.weights", weights)
    interrupted(games, out, after=1, engine=halma.Engine(evaluation=weights))
    shutil.copy(DATA / "run_v1" / "w", weights)
    with pytest.raises(halma.FileError, match="checksum of the weights"):
        run(games, engine=halma.Engine(evaluation=weights)).save(out)


def test_an_unfinished_run_in_format_1_resumes(tmp_path, searches):
    shutil.copy(DATA / "rows_v1.unfinished", tmp_path / "rows.jsonl.unfinished")
    games = [halma.Game(variant) for variant in ("halma", "ugolki", "chinese-checkers")]
    run(games).save(tmp_path / "rows.jsonl")
    assert [row["fen"] for row in bulk.read_rows(tmp_path / "rows.jsonl")] == [game.fen() for game in games]
    assert searches == [games[2].fen()]


def test_a_killed_worker_and_a_killed_run_leave_no_trace(tmp_path, fens, cli):
    (tmp_path / "in.fen").write_text("\n".join(fens * 25))
    out, journal = tmp_path / "rows.csv", tmp_path / "rows.csv.unfinished"
    arguments = ["analyse", str(tmp_path / "in.fen"), "--nodes=5000", f"--out={out}"]

    def await_a_line():
        lines = max(1, journal.read_bytes().count(b"\n")) if journal.exists() else 1
        while not journal.exists() or journal.read_bytes().count(b"\n") <= lines:
            assert process.poll() is None
            time.sleep(0.005)

    with psutil.Popen([sys.executable, "-m", "halma", *arguments, "--workers=2"], stderr=subprocess.DEVNULL) as process:
        await_a_line()
        max(process.children(recursive=True), key=lambda child: child.cpu_times().user).kill()
        await_a_line()
        process.kill()
    assert not out.exists()
    assert cli(*arguments, "--workers=1").status == 0
    assert [row["pv"] for row in bulk.read_rows(out)] == [row["pv"] for row in run(fens, nodes=5000)] * 25
    assert [row["game"] for row in bulk.read_rows(out)] == list(range(1, 1001))


def test_a_dask_cluster_gives_the_same_rows(tmp_path, fens, played, cli):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "in.halma").write_text("\n".join([*map(halma.dumps, played), *fens]), "utf-8")
    settings = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(local_directory=tmp_path, **settings) as cluster:
        ran = cli("analyse", tmp_path / "in.halma", "--nodes=50", "--json", f"--scheduler={cluster.scheduler_address}")
    assert list(map(json.loads, ran.out.splitlines())) == list(run(tmp_path / "in.halma"))
