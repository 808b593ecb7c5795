"""What the front ends need of files, and so may anyone."""

import copy
import dataclasses

import pytest

import halma
from halma import files, records


def test_text_is_written_whole_or_not_at_all(tmp_path):
    def parts():
        yield "new"
        raise KeyboardInterrupt

    file = tmp_path / "notes.txt"
    assert not files.has_content(file)
    files.write_text(file, ["é", "\n"])
    with pytest.raises(KeyboardInterrupt):
        files.write_text(file, parts())
    assert files.has_content(file)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\xc3\xa9\n"]


def test_games_are_added_all_or_none(tmp_path):
    file, games = tmp_path / "club.halma", [halma.loads("b2-d4"), halma.Game("ugolki")]
    records.extend(file, games)
    with pytest.raises(halma.ArgumentError):
        records.extend(file, [*games, "no game"])
    assert [record.game for record in halma.read_records(file)] == games


def test_a_scan_tells_what_the_record_does_not():
    game = halma.loads("b2-d4", "csci561")
    (entry,) = records.scan(records.csci561_input(game, "GAME", 12.5).encode())
    assert (entry.kind, entry.mode, entry.seconds, entry.record.game.key()) == ("csci561", "GAME", 12.5, game.key())
    grid = halma.dumps(halma.Game("halma-8x8"), "grid").partition("#")[0].encode()
    for as_flags, option in (False, "turn="), (True, "--turn"):
        (entry,) = records.scan(grid, as_flags=as_flags)
        assert option in entry.assumptions[-1]


def test_replace_keeps_a_copy_of_the_tree():
    (record,) = halma.read_records(b"1. b2-d4! (1. c2-e4 {or this}) o15-m13 *")
    twin = dataclasses.replace(record, tags={"A": "level 3"})
    assert halma.dumps(twin).splitlines()[-1] == halma.dumps(record).splitlines()[-1]
    twin.root.children[1].remove()
    assert len(record.root.children) == 2
    assert list(dataclasses.asdict(record)) == ["game", "tags", "comments", "result"]


def test_only_a_deep_copy_has_a_main_line_of_its_own():
    (record,) = halma.read_records(b"1. b2-d4! (1. c2-e4 {or this}) o15-m13 *")
    text, twin = halma.dumps(record), copy.deepcopy(record)
    twin.root.children[1].promote()
    assert (twin.game.moves, halma.dumps(record)) == ((halma.Move("c2", "e4"),), text)
    assert dataclasses.replace(record).game is copy.copy(record).game is record.game
