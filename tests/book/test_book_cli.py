import json
import runpy
from pathlib import Path

import pytest

import halma

ROOT = Path(__file__).parents[2]
QUICK = ("--nodes", 300, "--workers", 1)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_build_resumes_and_says_when_there_is_nothing_to_do(cli):
    command = ("book", "build", "my.book", "--variant", "halma-8x8", *QUICK, "--searches")
    assert "12 searches" in cli(*command, 12).out
    assert "--searches above 12" in cli(*command, 12).out
    assert "30 searches" in cli("book", "build", "my.book", "--searches", 30, "--workers", 1).out
    assert halma.Book("my.book").nodes < 30 * 5000


def test_a_copy_of_a_shipped_book_grows_below_a_line(cli):
    shipped = halma.Book("ugolki").searches
    line = ("c1-d1", "h6-h5", "d1-e1")
    assert "no move here" in cli("book", "show", "ugolki", *line).out
    done = cli(
        "book", "build", "my.book", "--copy", "ugolki", "--below", " ".join(line), "--searches", shipped + 9, *QUICK
    )
    assert done.status == 0, done.err
    assert json.loads(cli("book", "show", "my.book", *line, "--json").out)["main_line"]


def test_add_takes_a_match_folder_and_a_list_of_moves(cli):
    result = halma.play_match(["engine,hash_mb=1"] * 2, "halma-8x8", games=4, depth=1, workers=1, out="match")
    Path("moves.txt").write_text("b1-d3 g8-e6")
    assert "4 games" in cli("book", "add", "club.book", "match").out
    assert "5 games" in cli("book", "add", "club.book", "moves.txt", "--variant", "halma-8x8").out
    rows = json.loads(cli("book", "show", "club.book", "--json").out)["moves"]
    totals = [sum(row[key] for row in rows if not row["is_mirror_image"]) for key in ("games", "wins")]
    assert totals == [5, sum(game.winners == (0,) for game in result.games)]
    assert "lead" not in cli("book", "show", "club.book").out


def test_show_names_the_openings_and_pairs_mirror_images(cli):
    shown = cli("book", "show", "chinese-checkers").out.splitlines()
    assert [line.split()[:3] for line in shown if line.endswith("sidewinder")] == [["a4-e5", "or", "d4-i5"]]
    assert shown[-1].endswith(" ".join(map(str, halma.Book("chinese-checkers").main_line())))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("show halma a1-a9", "illegal move a1-a9"),
        ("show halma --variant ugolki", "the book is for halma, not for ugolki"),
        ("show missing.book", "the shipped books are"),
        ("build new.book", "needs a variant"),
        ("build nowhere/new.book --variant halma", "there is no folder"),
        ("build halma", "is a shipped book"),
        ("build new.book --variant halma --nodes 0", "nodes has to be from 1"),
        ("build new.book --copy halma --nodes 0", "nodes has to be from 1"),
        ("add new.book .", "has no file"),
    ],
)
def test_refusals(arguments, message, cli):
    done = cli("book", *arguments.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert not list(Path().iterdir())


def test_the_page_of_openings_is_that_of_the_shipped_books():
    text, _ = runpy.run_path(str(ROOT / "scripts" / "describe_books.py"))["page"]()
    assert text == (ROOT / "docs" / "openings.md").read_text("utf-8"), "run scripts/describe_books.py"
