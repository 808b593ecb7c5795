"""Table files: where they live, and that no fault in one becomes a wrong verdict."""

import os
import sys
from pathlib import Path

import pytest

import halma
from block_files import BLOCK, patched, resealed
from halma import FileError, Game, Rules, Table, Verdict
from halma.tables import Counts

SAMPLE = Path(__file__).parents[1] / "data" / "table_v1.table"
VARIANT = "winther-4x4-6,pieces=2"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX files")


@pytest.fixture
def path(tmp_path):
    copy = tmp_path / "copy.table"
    copy.write_bytes(SAMPLE.read_bytes())
    return copy


def test_format_1_still_opens():
    table = Table(SAMPLE)
    assert (str(table.rules), table.counts) == (VARIANT, halma.solve(VARIANT).counts)
    assert table.counts == Counts(wins=7132, losses=3655, draws=42, already_won=91)
    assert table.probe(Game(VARIANT)) == Verdict("win", 11)
    table.verify(samples=20_000)


def test_the_documented_checksums_are_the_real_ones():
    assert resealed(SAMPLE.read_bytes()) == SAMPLE.read_bytes()


def test_a_change_anywhere_is_noticed(path):
    data = path.read_bytes()
    for offset in [*range(80), *range(80, len(data), 61), len(data) - 1]:
        path.write_bytes(patched(data, offset, bytes([data[offset] ^ 1 << offset % 8])))
        with pytest.raises(FileError, match=r"is damaged|is not a halma table|reads format 1"):
            Table(path).verify(samples=0)


def test_opening_reads_only_the_header_and_a_probe_checks_its_block(path):
    path.write_bytes(patched(path.read_bytes(), BLOCK + 500, b"\xff"))
    table = Table(path)
    with pytest.raises(FileError, match="block 0 does not match its checksum; delete it and solve again"):
        table.probe(Game(VARIANT))
    elsewhere = Game(VARIANT, "AA2/4/4/2BB A 1")
    assert table.probe(elsewhere) == Table(SAMPLE).probe(elsewhere)


def test_blocks_are_tied_to_their_place_and_their_table(path):
    data = path.read_bytes()
    other = halma.solve(VARIANT + ",win=filled").path.read_bytes()
    for block in (data[2 * BLOCK : 3 * BLOCK], other[-BLOCK:], bytes(BLOCK)):
        path.write_bytes(data[:-BLOCK] + block)
        with pytest.raises(FileError, match="does not match its checksum"):
            Table(path).verify(samples=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "is not a halma table: it is empty"),
        (lambda data: b"1. b1-c2 c4-b3\n", "is not a halma table$"),
        (lambda data: data[:100], "cut short, within its header"),
        (lambda data: data[:BLOCK], "cut short, with 1024 bytes instead of 12288"),
        (lambda data: data[:-1], "cut short, with 12287 bytes instead of 12288"),
        (lambda data: data + b"\n", "too long, with 12289 bytes"),
        (lambda data: patched(data, 8, b"\2"), "in format 2, but this release of halma reads format 1"),
        (lambda data: resealed(data.replace(b"winther-4x4", b"winther-5x5")), "not that of a table of winther-5x5-6"),
        (lambda data: resealed(data.replace(b"4x4-6,pieces=2", b"10x10-15      ")), "not that of a table of"),
        (lambda data: resealed(data.replace(b"winther", b"reversi")), "which this release of halma does not know"),
        (lambda data: resealed(patched(data, 32, b"\2")), "its header makes no sense"),
        # More positions in which both have arrived than losses; a layer out of order; one with too many positions.
        *((lambda data, at=at: resealed(patched(data, at, b"\xf0")), "header makes no sense") for at in (65, 80, 89)),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(path, change, message):
    content = change(path.read_bytes())
    path.write_bytes(content)
    for use in (Table, lambda path: halma.solve(VARIANT, path)):
        with pytest.raises(FileError, match=message):
            use(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(("code", "message"), [(b"\1", "does not follow from the moves"), (b"\xf0", "unknown verdict")])
def test_verify_finds_wrong_verdicts_under_right_checksums(path, code, message):
    path.write_bytes(resealed(patched(path.read_bytes(), 5 * BLOCK, code * 20)))
    with pytest.raises(FileError, match=message):
        Table(path).verify(samples=20_000)


@posix_only
def test_damage_after_opening(path):
    table, game = Table(path), Game(VARIANT)
    table.probe(game)
    with path.open("r+b") as file:
        file.seek(BLOCK)
        file.write(b"\0" * 100)
    with pytest.raises(FileError, match="does not match its checksum"):
        table.probe(game)
    path.write_bytes(b"")
    with pytest.raises(FileError, match="cut short while in use"):
        table.probe(game)


@posix_only
def test_an_open_table_outlives_its_file(path):
    table = Table(path)
    path.unlink()
    assert table.probe(Game(VARIANT)) == Table(SAMPLE).probe(Game(VARIANT))


def test_another_variants_table_is_never_replaced(path):
    with pytest.raises(FileError, match=f"already holds a table of {VARIANT}, not of winther-4x4-6$"):
        halma.solve("winther-4x4-6", path)
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_paths_that_name_no_table(tmp_path, path):
    with pytest.raises(FileError, match=r"cannot read .*missing"):
        Table(tmp_path / "missing")
    with pytest.raises(FileError, match="it is a folder"):
        halma.solve(VARIANT, tmp_path)
    with pytest.raises(FileError, match="cannot write"):
        halma.solve(VARIANT, path / "inside")
    for bad in ("", "a\0b", 3, None):
        with pytest.raises(halma.ArgumentError, match=r"name of a file|path has to be"):
            Table(bad)


@posix_only
def test_a_pipe_does_not_block(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileError, match="not a regular file"):
        Table(tmp_path / "pipe")


@posix_only
def test_a_link_stays_a_link(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("large disk/real.table")
    halma.solve(VARIANT, link)
    assert link.is_symlink()
    assert Table(tmp_path / "large disk" / "real.table").rules == Rules(VARIANT)


def test_a_relative_path_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = halma.solve(VARIANT, "új mappa/表.table")
    assert list((tmp_path / "új mappa").iterdir()) == [table.path]


def test_the_cache_holds_one_table_for_all_spellings(tmp_path):
    assert Table.cached(Rules(VARIANT)) is None
    path = halma.solve(VARIANT + ",first=B,max_moves=9").path
    assert path == tmp_path / "cache" / "halma,size=4,pieces=2,backward=false,forced_jump=true.table"
    assert Table.cached(Rules("winther-5x5-6,size=4,pieces=2")).path == path
    assert halma.solve(VARIANT, on_progress=lambda progress: pytest.fail("it was solved again")).path == path
    for variant in ("winther-4x4-6", VARIANT + ",vacate=9", "chinese-checkers-6p"):
        assert Table.cached(Rules(variant)) is None


def test_a_misnamed_table_in_the_cache_is_an_error():
    halma.solve("halma,size=4,pieces=1").path.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(FileError, match=f"holds a table of {VARIANT}, not of halma,size=4,pieces=1"):
        Table.cached(Rules("halma,size=4,pieces=1"))


def test_the_default_cache_is_the_users(tmp_path, monkeypatch):
    monkeypatch.delenv("HALMA_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name, appauthor: str(tmp_path / "user" / name))
    assert halma.solve(VARIANT).path.parent == tmp_path / "user" / "halma"
