"""Nothing is lost: the list of games, what earlier releases stored, and links."""

import base64
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import halma
from pages import MARKUP, expect_plies, expect_position, exported, open_game, played, type_move

DATA = Path(__file__).parents[1] / "data"
OPENING = played("halma-8x8", "b1-d3", "g8-e6")


def link(data):
    return "#game1=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_games_are_listed_renamed_reopened_exported_and_deleted(visit):
    page = visit()
    open_game(page, OPENING)
    open_game(page, played("ugolki", "c3-c4"))
    page.reload()
    page.click("#games")
    expect(page.locator("#shelf-games small")).to_contain_text(["ugolki", "halma-8x8"])
    older = page.locator("#shelf-games li", has_text="halma-8x8")
    older.locator("input").fill(MARKUP)
    with page.expect_download() as download:
        older.get_by_text("Export").click()
    assert [(one.game, one.tags["Event"]) for one in halma.read_records(download.value.path())] == [(OPENING, MARKUP)]
    older.get_by_text("Open").click()
    expect(page.locator("#variant-name")).to_have_text(MARKUP)
    expect_position(page, OPENING)

    page.click("#games")
    for name in ("ugolki", "halma-8x8"):
        page.locator("#shelf-games li", has_text=name).get_by_text("Delete").click()
    expect(page.locator("#shelf-games input")).to_have_count(0)
    page.get_by_text("Bring back").last.click()
    page.reload()
    page.click("#games")
    expect(page.locator("#shelf-games input")).to_have_value(MARKUP)


def test_two_tabs_on_one_game_keep_both_of_their_moves(visit):
    page = visit()
    open_game(page, OPENING)
    other = page.context.new_page()
    other.goto(page.url)
    expect_plies(other, 2)
    for tab, move in ((page, "d1-e1"), (other, "a4-a5")):
        type_move(tab, move)
        expect_plies(tab, 3)
    expect(other.locator("#notice")).to_contain_text("as a copy")
    other.click("#games")
    other.click("#shelf-games li:not([aria-current]) >> text=Open")
    expect(other.locator("#moves button").last).to_have_text("d1-e1")
    other.click("#games")
    with other.expect_download() as download:
        other.click("#shelf-export")
    assert {str(one.game.moves[-1]) for one in halma.read_records(download.value.path())} == {"d1-e1", "a4-a5"}


@pytest.mark.parametrize(("key", "sample"), [("halma.game", "browser_v1.json"), ("halma.games.1-2", "browser_v2.json")])
def test_each_stored_format_opens_whole(visit, key, sample):
    page = visit()
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, (DATA / sample).read_text("utf-8")])
    for _ in range(2):
        page.reload()
        page.click("#games")
    page.click("#shelf-games >> text=Open")
    expect(page.locator("#moves .comment")).to_have_text(["before", "after"])
    record = exported(page)
    assert (record.game, record.tags["A"], record.tags["B"]) == (OPENING, "Zoë", "Engine (level 3)")
    assert str(record.result) == "B wins (A resigns)"


@pytest.mark.parametrize("text", ['{"format": 99}', "{", '{"format": 2, "state": {"tree": [{}, {"parent": 1}]}}'])
def test_what_cannot_be_read_is_left_alone(visit, text):
    page = visit()
    page.evaluate("(text) => Object.assign(localStorage, { 'halma.game': text, 'halma.games.1-2': text })", text)
    page.reload()
    expect(page.locator("#notice")).to_contain_text("could not be restored")
    open_game(page, OPENING)
    page.click("#games")
    expect(page.locator("#shelf-games li")).to_contain_text(["halma-8x8", "cannot be opened"])
    assert page.evaluate("[localStorage['halma.game'], localStorage['halma.games.1-2']]") == [text, text]


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_without_storage_the_games_can_still_be_exported(visit, fault):
    scripts = {
        "full": "for (let n = 2 ** 22; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n); } catch {}",
        "blocked": """for (const name of ['localStorage', 'sessionStorage'])
            Object.defineProperty(window, name, { get() { throw new Error(); } })""",
    }
    page = visit(script=scripts[fault])
    open_game(page, OPENING)
    open_game(page, played("ugolki", "c3-c4"))
    expect(page.locator("#notice")).to_contain_text("full or blocked")
    with page.expect_download() as download:
        page.click("#notice >> text=Export all")
    assert [len(one.game.moves) for one in halma.read_records(download.value.path())] == [1, 2]


def test_a_bad_link_is_explained_and_the_game_stays(visit):
    page = visit()
    open_game(page, OPENING)
    whole = link(halma.dumps(played("halma", "b2-d4")).encode())
    for fragment, cause in [
        (whole[:-5], "damaged"),
        (link(b"b2-d4 b2-d4"), "illegal move"),
        (whole[:20] + "é" + whole[21:], "damaged"),
        (link(b" " * 50_000_000), "more than 2 MB"),
        (whole.replace("game1", "game2"), "later release"),
    ]:
        page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
        expect(page.locator("#notice")).to_contain_text(cause)
        expect_position(page, OPENING)
    page.evaluate("(fragment) => { location.hash = fragment; }", whole + ").")
    expect_plies(page, 1)


def test_a_link_to_a_position_and_one_with_markup(visit):
    page = visit(link(halma.dumps(halma.Record(OPENING, {"A": MARKUP}, {1: MARKUP})).encode()))
    expect(page.locator("#moves .comment")).to_have_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)
    page.click("#save")
    page.click("#saving [value=position-link]")
    expect(page.locator("#saving-link")).to_be_visible()
    elsewhere = visit("#" + page.input_value("#saving-link").partition("#")[2])
    assert exported(elsewhere).game == halma.Game("halma-8x8", OPENING.fen())
