import pickle
from pathlib import Path

import pytest

import halma

SAMPLE = Path(__file__).parents[1] / "data" / "book_v1.book"


def sealed(content):
    checksum = 0xCBF29CE484222325
    for byte in content:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return content + checksum.to_bytes(8, "little")


def opened(content, tmp_path):
    (tmp_path / "a.book").write_bytes(content)
    return halma.Book(tmp_path / "a.book")


def test_the_sample_of_format_1_opens(tmp_path):
    book = halma.Book(SAMPLE)
    rows = [
        (
            str(one.move),
            one.score and (one.score.lead, one.score.plies_to_end),
            one.games,
            one.wins,
            one.draws,
            one.losses,
        )
        for one in book.moves(halma.Game(book.rules))
    ]
    assert (str(book.rules), book.positions, book.searches, book.games) == ("winther-4x4-6,pieces=2", 6, 6, 3)
    assert rows == [
        ("b1-c2", (0.63, None), 0, 0, 0, 0),
        ("a1-a2", (0.45, None), 1, 0, 1, 0),
        ("a1-c1", (0.33, None), 2, 1, 0, 1),
        ("a1-b2", (0.26, None), 0, 0, 0, 0),
        ("b1-a2", (0.11, None), 0, 0, 0, 0),
        ("b1-c1", (-0.03, None), 0, 0, 0, 0),
        ("b1-b2", (-0.24, None), 0, 0, 0, 0),
    ]
    book.save(tmp_path / "copy.book")
    assert halma.Book(tmp_path / "copy.book").moves(halma.Game(book.rules)) == book.moves(halma.Game(book.rules))


def test_any_changed_byte_and_any_cut_is_refused(tmp_path):
    content = SAMPLE.read_bytes()
    for at in range(len(content)):
        for damaged in content[:at], content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]:
            with pytest.raises(halma.FileError, match=r"a\.book is (damaged|not a halma book|in book format)"):
                opened(damaged, tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda content: content[:8] + b"\2" + content[9:], "format 2, but this release of halma reads format 1"),
        (lambda content: content.replace(b"winther", b"nothing"), "is for 'nothing-4x4-6.*has no books"),
        (lambda content: content + b"\0", "goes on after its last position"),
        (lambda content: content[:-1], "cut short"),
    ],
)
def test_a_sound_checksum_is_not_enough(change, message, tmp_path):
    with pytest.raises(halma.FileError, match=message):
        opened(sealed(change(SAMPLE.read_bytes()[:-8])), tmp_path)


def test_what_is_no_book(tmp_path):
    with pytest.raises(halma.FileError, match="the shipped books are chinese-checkers, halma, ugolki"):
        halma.Book("halma-8x8")
    with pytest.raises(halma.FileError, match="not a halma book: it is empty"):
        opened(b"", tmp_path)
    with pytest.raises(halma.FileError):
        halma.Book(tmp_path)
    with (tmp_path / "huge.book").open("wb") as huge:
        huge.truncate(2**28 + 1)
    with pytest.raises(halma.FileError, match="at most 256 MiB"):
        halma.Book(tmp_path / "huge.book")


def test_a_path_object_is_always_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    halma.Book(SAMPLE).save("halma")
    own = pickle.loads(pickle.dumps(halma.Book(Path("halma"))))
    assert (own.path, own.rules) == (tmp_path / "halma", halma.Book(SAMPLE).rules)
    assert halma.Book("halma").path is None
