"""No command deletes or changes a file that it did not make."""

import pytest

TINY = ("--variant", "halma,size=4,pieces=1")
ENDINGS = (".lock", ".draft", ".checkpoint.draft", ".tmp", "/match.lock", ".games/games-0000000.txt")
COMMANDS = {
    "prove": ("prove", *TINY, "--proof", "k"),
    "solve": ("solve", TINY[1], "--table", "k"),
    "train": ("train", "k", "--variant", "halma,size=7,pieces=6", "--samples", 1, "--depth", 1, "--workers", 0),
    "match": ("match", "engine,nodes=10", "engine,nodes=20", *TINY, "--games", 2, "--workers", 1, "--out", "k"),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_files_beside_the_output_stay(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    own = [tmp_path / f"k{ending}" for ending in ENDINGS if command == "match" or ending[0] != "/"]
    for file in own:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    done = cli(*COMMANDS[command])
    assert (done.status, (tmp_path / "k").exists()) == (0, True), done.err
    assert [file.read_text() for file in own] == ["mine"] * len(own)
    assert not list(tmp_path.rglob(".*"))
