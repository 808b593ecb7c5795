"""Saving never loses what a file holds."""

import os
import shutil

import pytest

import halma
from halma import FileError, Game, Record
from halma.records import Result


def game_of(moves):
    return halma.loads(moves + " *", "halma-8x8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.halma"


def test_a_game_is_saved_again_as_it_goes_on_or_back(file):
    for moves in ("", "a2-c4", "a2-c4 h8-f6", "a2-c4"):
        halma.save(game_of(moves), file)
        assert halma.load(file) == game_of(moves)


@pytest.mark.parametrize(
    ("held", "loss"),
    [
        ("a2-c4 *\nb1-d3 *", "several games"),
        ("b1-d3", "another game"),
        ("# variant halma\n*", "another game"),
        ("a2-c4 {mine}", "a comment, 'mine',"),
        ("a2-c4 h8-f6 {taken back}", "a comment, 'taken back',"),
        ('[Event "final"]\na2-c4', "a tag, 'Event',"),
        ("a2-c4 1-0", "a result"),
        ("a2-c4 {damaged", "something that does not read as a game"),
    ],
)
def test_a_save_that_would_lose_something_is_refused(file, held, loss):
    file.write_text(held)
    with pytest.raises(FileError, match=f"holds {loss}.*overwrite=True"):
        halma.save(game_of("a2-c4"), file)
    assert file.read_text() == held
    halma.save(game_of("a2-c4"), file, overwrite=True)
    assert halma.load(file) == game_of("a2-c4")


def test_a_new_game_does_not_pass_for_the_old_one_taken_back(file):
    halma.save(game_of("a2-c4"), file)
    with pytest.raises(FileError, match="another game"):
        halma.save(game_of(""), file)


def test_a_record_that_was_read_saves_over_its_file(file):
    file.write_text('[A "x"]\n{first} a2-c4 {second}')
    (record,) = halma.read_records(file, "halma-8x8")
    record.game.push("h8-f6")
    record.result = Result.resignation(record.game, 0)
    halma.save(record, file)
    assert list(halma.read_records(file)) == [record]


def test_one_game_of_several_is_replaced(file, samples):
    shutil.copy(samples / "format_1.halma", file)
    records = list(halma.read_records(file))
    records[3].game.push(records[3].game.legal_moves()[0])
    halma.save(records[3], file, index=3)
    with pytest.raises(FileError, match="a comment"):
        halma.save(records[0].game, file, index=0)
    with pytest.raises(FileError, match="no index 5"):
        halma.save(Game(), file, index=5)
    assert list(halma.read_records(file)) == records
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_appending_keeps_every_byte(file, encoding):
    held = "b2-d4 # très bien".encode(encoding)
    file.write_bytes(held)
    added = Record(game_of("a2-c4"), {"A": "跳棋"})
    halma.save(added, file, append=True)
    halma.save(added, file, append=True)
    first, *rest = halma.read_records(file, encoding=encoding)
    assert file.read_bytes().startswith(held)
    assert (first.comments, rest) == ({1: "très bien"}, [added, added])


def test_appending_to_a_long_file_suits_an_encoding_that_shows_late(file):
    file.write_bytes(("b2-d4 {" + "x" * 70_000 + "é}").encode("cp1252"))
    added = Record(game_of("a2-c4"), {"A": "Zoë"})
    halma.save(added, file, append=True)
    first, second = halma.read_records(file, encoding="cp1252")
    assert (first.comments[1][-1], second) == ("é", added)


@pytest.mark.parametrize("offset", [65_534, 65_535, 65_536, None])
def test_appending_to_utf_8_writes_utf_8(file, offset):
    comment = "x" * (offset - 7) + "é" if offset else "plain"
    file.write_bytes(f"b2-d4 {{{comment}}} *".encode())
    added = Record(game_of("a2-c4"), {"A": "José"})
    halma.save(added, file, append=True)
    first, second = halma.read_records(file)
    assert (first.comments, second) == ({1: comment}, added)
    assert "José" in file.read_text("utf-8")


@pytest.mark.parametrize("end", ['[Format "1"]\n1. b2-d4', "{not closed", '[Event "no moves"]', "b2-d4 (c2-e4"])
def test_nothing_is_appended_to_a_game_that_is_not_whole(file, end):
    file.write_text(held := halma.dumps(Game()) + "\n" + end)
    with pytest.raises(FileError, match="cannot append"):
        halma.save(game_of("a2-c4"), file, append=True)
    assert file.read_text() == held


@pytest.mark.parametrize("held", ["# variant ugolki\nc3-c4", "3x3>c3-d3", "b2-d4 // a remark", Game().fen()])
def test_appending_to_other_formats(file, held):
    file.write_text(held)
    before = [record.game for record in halma.read_records(file)]
    halma.save(game_of("a2-c4"), file, append=True)
    assert [record.game for record in halma.read_records(file)] == [*before, game_of("a2-c4")]


@pytest.mark.parametrize("name", ["input.txt", "grid.txt"])
@pytest.mark.parametrize("how", [{}, {"append": True}, {"index": 0}])
def test_a_position_file_is_left_alone(file, samples, name, how):
    shutil.copy(samples / name, file)
    with pytest.raises(FileError):
        halma.save(halma.load(samples / "input.txt"), file, **how)
    assert file.read_bytes() == (samples / name).read_bytes()


@pytest.mark.parametrize("how", [{}, {"append": True}, {"index": 0}, {"overwrite": True}])
def test_a_full_disk_leaves_the_file_whole(file, monkeypatch, how):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    halma.save(game_of("a2-c4"), file, **how)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"cannot write .*No space"):
        halma.save(game_of("a2-c4 h8-f6"), file, **how)
    assert file.read_bytes() == halma.dumps(game_of("a2-c4")).encode()


def test_bad_arguments(file):
    with pytest.raises(halma.ArgumentError, match="a Game or a Record"):
        halma.save(file, Game())
    with pytest.raises(halma.ArgumentError, match="only one of"):
        halma.save(Game(), file, append=True, index=0)
    with pytest.raises(FileError, match="cannot write"):
        halma.save(Game(), file / "nowhere" / "game.halma", append=True)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "kept.halma"
    path.write_text("b1-d3")
    path.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda file, _: bool(file.stat().st_mode & 0o200))  # root may write anything
    with pytest.raises(FileError, match="read-only"):
        halma.save(Game(), path, overwrite=True)
    assert path.read_text() == "b1-d3"


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_redirected_stream_is_added_to_and_not_replaced(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text("earlier\n")
    with path.open("a") as stream:
        halma.save(Game(), f"/dev/fd/{stream.fileno()}", overwrite=True)
    assert path.read_text() == "earlier\n" + halma.dumps(Game())
