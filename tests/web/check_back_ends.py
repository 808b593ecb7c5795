"""The static site in HALMA_SITE answers the page just as the server does. `.ci/javascript` names this file."""

import json
import os

import httpx
import pytest

import halma
from browsers import serving_files
from specimens import DATA
from web_cases import VARIANTS, random_game
from web_server import serving

# JSON drops what is undefined, as it does on its way from the server.
ASK = """async ([call, body]) => {
    const { ask } = await import("./js/api.js");
    const answer = ask(call, Array.isArray(body) ? new Blob([new Uint8Array(body)]) : body);
    return JSON.stringify(await answer.catch((error) => ({ error: error.message })));
}"""


@pytest.fixture(scope="module")
def both(browser):
    """Gives the answer, once it has proved the same from both. Bytes are sent as a file."""
    with (
        serving() as server,
        httpx.Client(base_url=f"{server}api/", trust_env=False, timeout=60) as client,
        serving_files(os.environ["HALMA_SITE"]) as site,
    ):
        page = browser.new_page()
        page.goto(site)

        def ask(call, body=None, but=(), may_refuse=False):
            is_file = isinstance(body, bytes)
            sent = {"content" if is_file else "json": body}
            served = client.request("GET" if body is None else "POST", call, **sent).json()
            local = json.loads(page.evaluate(ASK, [call, list(body) if is_file else body]))
            if not (may_refuse and "error" in local):
                assert local | dict.fromkeys(but) == served | dict.fromkeys(but), call
            return served

        yield ask
        page.close()


def test_info(both):
    assert both("info", but=["limits"])["version"] == halma.__version__


@pytest.mark.parametrize("variant", VARIANTS)
def test_rules_boards_and_positions(both, variant):
    game = random_game(variant, 25)
    assert both("rules", {"variant": variant})["variant"] == str(game.rules)
    for options in ({}, {"flipped": True, "coordinates": False}):
        assert tuple(both("board", {"variant": variant, **options})["squares"]) == game.rules.squares
    position = both("position", {"variant": variant, "moves": list(map(str, game.moves))})
    assert position["fen"] == game.fen()
    both("compose", {"variant": variant, **{name: position[name] for name in ("pieces", "turn", "move_number")}})
    for path in [one["path"][:2] for one in position["legal"] if len(one["path"]) > 2][:2]:
        assert "squares" in both("onward", {"variant": variant, "fen": game.fen(), "path": path})


def test_trees_and_reviews(both):
    (record,) = halma.read_records(DATA / "records" / "format_2.halma")
    reviewed = halma.review(random_game("halma-8x8", 12), nodes=500).to_record()
    reviewed.end.clock, reviewed.end.comment = 61.025, 'a "quote" and an é'
    for text in map(halma.dumps, (record, reviewed)):
        loaded = both("load?tree=true", text.encode())
        game = {name: loaded["record"][name] for name in ("variant", "fen")} | {"tree": loaded["tree"]}
        assert len(both("tree", game)["steps"]) == len(loaded["tree"])
        notes = {name: loaded["record"][name] for name in ("tags", "result")}
        review = loaded["review"]["moves"] if loaded["review"] else []
        assert both("save", game | notes | {"review": review})["text"] == text
    assert any(move["mark"] for move in review)


@pytest.mark.parametrize("variant", ["halma,win=filled", "chinese-checkers,win=filled", "ugolki,first=B"])
def test_books(both, variant):
    first = both("book", {"variant": variant})["moves"][0]["move"]
    assert both("book", {"variant": variant, "moves": [first]})["moves"]
    assert both("book", {"variant": "halma-8x8"})["moves"] is None


def test_refusals(both):
    assert "chess" in both("rules", {"variant": "chess"})["error"]
    assert "illegal move" in both("tree", {"tree": [{}, {"parent": 0, "move": "a1-d1"}]})["error"]
    assert "empty" in both("load?tree=true", b"")["error"]


CASES = DATA / "records" / "cases"


@pytest.mark.parametrize(
    "case",
    [
        "colons.txt",
        "cyrillic-files.txt",
        "game-without-moves.halma",
        "variant-by-title.halma",
        "variations.halma",
        "windows-1251.halma&encoding=cp1251",
    ],
)
def test_files_as_people_write_them(both, case):
    name, _, hints = case.partition("&")
    assert both(f"load?tree=true&{hints}", (CASES / name).read_bytes())["count"]


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda path: path.name)
def test_the_site_refuses_a_file_or_reads_it_as_the_server_does(both, path):
    both("load?tree=true", path.read_bytes(), may_refuse=True)
