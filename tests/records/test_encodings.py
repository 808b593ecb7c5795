"""Unicode is recognised, and a code page is a guess that is stated and never stored over its source."""

import random

import pytest

import halma
from halma import FileError
from halma.records import scan

SAID = {
    "cp1251": "Хороший ход, но рано",
    "koi8-r": "Хороший ход, но рано",
    "gbk": "这一步走得很好",
    "big5": "這一步走得很好",
    "shift_jis": "これは良い手ですが、少し早すぎると思います。",
    "cp1250": "Bardzo dobry ruch, ale za wcześnie, żeby skoczyć",
    "cp1252": "Ein schöner Zug, aber zu früh.",
}


@pytest.fixture
def russian(samples, tmp_path):
    file = tmp_path / "game.halma"
    file.write_bytes((samples / "cases" / "windows-1251.halma").read_bytes())
    return file


@pytest.mark.parametrize("encoding", SAID)
def test_a_code_page_is_a_stated_guess(encoding):
    content = f"b2-d4 {{{SAID[encoding]}}}".encode(encoding)
    (guessed,), (told,) = scan(content), scan(content, encoding=encoding)
    assert guessed.record.comments == told.record.comments == {1: SAID[encoding]}
    assert SAID[encoding][5:15] in guessed.assumptions[0]
    assert (guessed.encoding_assumed, told.encoding_assumed, told.assumptions) == (True, False, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_any_comment_survives_in_unicode(encoding):
    chance = random.Random(encoding)
    for length in range(60):
        comment = "ë" + "".join(chance.choices("aZ é’€§¶†ÿÉß~+<>=跳棋Иван😀", k=length)) + "."
        (entry,) = scan(f"b2-d4 {{{comment}}}".encode(encoding))
        assert (entry.record.comments, entry.assumptions) == ({1: comment}, [])


@pytest.mark.parametrize("said", ["+AGEAYgBj-", "~{<:Ky~}", '<meta charset="koi8-r"> é', "# coding: latin-1 é"])
def test_a_comment_does_not_choose_the_encoding(said):
    record = halma.Record(halma.Game(), {"Event": said})
    (entry,) = scan(halma.dumps(record).encode())
    assert (entry.record, entry.assumptions) == (record, [])


@pytest.mark.parametrize("encoding", ["klingon", "hex", "", 1251])
def test_a_bad_encoding(encoding):
    with pytest.raises(halma.ArgumentError, match="encoding"):
        halma.loads(b"b2-d4", encoding=encoding)


def test_the_wrong_encoding(russian):
    with pytest.raises(FileError, match=r"line 2: .*not valid utf-8"):
        halma.load(russian, encoding="utf-8")


@pytest.mark.parametrize("how", [{}, {"index": 0}])
def test_a_guess_is_not_saved_over_its_source(russian, how):
    held, (entry,) = russian.read_bytes(), scan(russian)
    with pytest.raises(FileError, match="only a guess"):
        halma.save(entry.record, russian, **how)
    assert russian.read_bytes() == held
    halma.save(entry.record, russian, encoding="cp1251", **how)
    assert '[A "Первый игрок"]' in russian.read_text("utf-8")


@pytest.mark.parametrize("command", ["analyse FILE --depth 1 --annotate FILE", "convert FILE FILE --force"])
def test_nor_by_a_command(cli, russian, command):
    held, arguments = russian.read_bytes(), [russian if word == "FILE" else word for word in command.split()]
    done = cli(*arguments)
    assert (done.status, russian.read_bytes()) == (2, held)
    assert "'Первый игрок'; --encoding" in done.err
    assert cli(*arguments, "--encoding", "cp1251").status == 0
    assert '[A "Первый игрок"]' in russian.read_text("utf-8")


def test_a_game_goes_on_in_another_file(cli, russian, tmp_path, monkeypatch):
    monkeypatch.setenv("HALMA_GAMES", str(tmp_path / "games"))
    held = russian.read_bytes()
    assert cli("play", russian, "--depth", 1, typed="\u04413:\u04414\n").status == 0
    (saved,) = (tmp_path / "games").iterdir()
    assert (russian.read_bytes(), str(halma.load(saved).moves[4])) == (held, "c3-c4")
