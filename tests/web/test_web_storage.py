"""Nothing is lost: the list of games, what earlier releases stored, and links."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import halma
from browsers import BROWSER
from pages import MARKUP, expect_plies, expect_position, exported, link, open_game, played, stored_games, type_move

DATA = Path(__file__).parents[1] / "data"
OPENING = played("halma-8x8", "b1-d3", "g8-e6")


def test_games_are_listed_renamed_reopened_exported_and_deleted(visit):
    page = visit()
    open_game(page, OPENING)
    open_game(page, played("ugolki", "c3-c4"))
    page.reload()
    page.click("#games")
    expect(page.locator("#shelf-games input").first).to_have_attribute("placeholder", "Ugolki (Corners)")
    older = page.locator("#shelf-games [data-variant=halma-8x8]")
    older.locator("input").fill(MARKUP)
    with page.expect_download() as download:
        older.get_by_text("Export").click()
    assert [(one.game, one.tags["Event"]) for one in halma.read_records(download.value.path())] == [(OPENING, MARKUP)]
    older.get_by_text("Open").click()
    expect(page.locator("#variant-name")).to_have_text(MARKUP)
    expect_position(page, OPENING)

    page.click("#games")
    for name in ("ugolki", "halma-8x8"):
        page.locator(f"#shelf-games [data-variant={name}]").get_by_text("Delete").click()
    expect(page.locator("#shelf-games input")).to_have_count(0)
    page.reload()
    page.click("#games")
    page.locator("#bin li", has_text=MARKUP).get_by_text("Bring back").click()
    expect(page.locator("#shelf-games input")).to_have_value(MARKUP)


def test_two_tabs_show_one_game(visit):
    page = visit()
    open_game(page, OPENING)
    other = page.context.new_page()
    other.goto(page.url)
    expect_plies(other, 2)
    for plies, (tab, move) in enumerate([(page, "d1-e1"), (other, "h5-h4"), (page, "a4-a5")], 3):
        type_move(tab, move)
        expect_plies(page, plies)
        expect_plies(other, plies)
    assert stored_games(page) == 1


def test_two_tabs_that_write_at_once_keep_both_of_their_moves(visit):
    page, crossing = visit(), "([key, text]) => localStorage.setItem(key, text.replace('g8-e6', 'h7-f5'))"
    open_game(page, OPENING)
    (seen,) = page.evaluate("Object.entries(localStorage).filter(([key]) => key.startsWith('halma.games.'))")
    type_move(page, "d1-e1")
    expect_plies(page, 3)
    other = page.context.new_page()
    other.goto(page.url)
    other.evaluate(crossing, seen)  # as a tab does that the last move has not reached
    for tab in (page, other):
        expect(tab.locator("#moves button")).to_contain_text(["b1-d3", "h7-f5", "g8-e6", "d1-e1"])
    assert stored_games(page) == 1


def test_an_untouched_tab_neither_forks_a_game_nor_plays_in_it(visit):
    page = visit()
    page.click("#new")
    page.select_option("#setup-clock", "300+3")
    page.click("#setup [type=submit]")
    expect(page.locator("#clocks time")).to_have_count(2)
    type_move(page, "b2-d4")
    other = page.context.new_page()
    other.goto(page.url)
    expect_plies(page, 2)
    other.reload()
    type_move(page, "e1-f1")
    expect_plies(other, 4)
    expect(other.locator("#clocks .running")).to_have_count(0)
    other.close(run_before_unload=True)
    type_move(page, "a5-a6")
    expect_plies(page, 6)
    assert stored_games(page) == 1


def test_a_game_deleted_from_its_first_move_is_in_the_bin(visit):
    page, record = visit(), halma.Record(OPENING, {"Date": "2026-01-31"}, {2: "mine"})
    record.root.children[0].add("h5-h4").mark = "!?"
    open_game(page, record)
    page.click("#moves >> text=b1-d3")
    expect(page.locator("#moves [aria-current]")).to_contain_text("b1-d3")
    page.keyboard.press("Delete")
    expect_plies(page, 0)
    page.click("#hint")
    page.click("#new")
    page.click("#setup [type=submit]")
    expect(page.locator("#setup")).to_be_hidden()
    page.reload()
    page.click("#games")
    expect(page.locator("#bin li strong")).to_contain_text("3 moves from b1-d3 on")
    page.click("#bin >> text=Bring back")
    page.click("#shelf-games >> text=Open")
    expect_plies(page, 3)
    assert exported(page) == record


@pytest.mark.skipif(BROWSER == "firefox", reason="there Playwright's double click is two single ones")
def test_a_double_click_deletes_one_game_and_only_emptying_the_bin_is_final(visit):
    page = visit()
    for name in ("third", "second", "first"):
        open_game(page, halma.Record(OPENING, {"Event": name}))
    page.click("#games")
    page.locator("#shelf-games li").nth(1).get_by_text("Delete").dblclick(delay=50)
    expect(page.locator("#bin li strong")).to_have_text(["second"])
    expect(page.locator("#shelf-games li")).to_have_count(2)
    page.click("#bin-empty")  # its question is dismissed
    assert stored_games(page) == 3
    page.once("dialog", lambda question: question.accept())
    page.click("#bin-empty")
    expect(page.locator("#bin")).to_be_hidden()
    assert stored_games(page) == 2


def test_a_typed_comment_is_kept_and_a_replaced_one_is_in_the_bin(visit):
    page = visit()
    open_game(page, OPENING)
    page.click("#comment")
    page.keyboard.type("typed")
    page.keyboard.press("Escape")
    expect(page.locator("#moves .comment")).to_have_text("typed")
    page.click("#comment")
    page.fill("#commenting-text", "other")
    page.reload()
    page.click("#games")
    page.click("#bin li:has-text('“typed”') button")
    page.keyboard.press("Escape")
    assert exported(page).comments == {2: "typed\nother"}


def all_exported(page):
    with page.expect_download() as download:
        page.click("#shelf-export")
    return download.value.path()


@pytest.mark.parametrize("size", [1, 900_000], ids=["small", "larger than a request"])
def test_all_that_is_exported_is_imported_in_one_step(visit, size):
    page = visit()
    for number, game in enumerate([OPENING, played("ugolki", "c3-c4"), played("chinese-checkers")]):
        record = halma.Record(game, {"Event": f"game {number}", "A": "Zoë"}, {0: "x" * size})
        page.click("#open")
        page.set_input_files("#opening-file", {"name": "a", "mimeType": "", "buffer": halma.dumps(record).encode()})
        expect(page.locator("#variant-name")).to_have_text(f"game {number}")
    page.click("#games")
    file, elsewhere = all_exported(page), visit()
    elsewhere.click("#games")
    for news in ("Imported 3 games.", "Imported 0 games. 3 had been here already."):
        elsewhere.set_input_files("#shelf-file", file)
        expect(elsewhere.locator("#shelf-news")).to_have_text(news)
    assert all_exported(elsewhere).read_bytes() == file.read_bytes()


def test_the_open_dialog_imports_all_too(visit):
    page = visit()
    page.click("#open")
    page.fill("#opening-text", "b2-d4 *\ne1-f1 *")
    page.click("#opening [type=submit]")
    page.click("#opening-all")
    expect(page.locator("#shelf-news")).to_have_text("Imported 2 games. Assuming that the variant is halma.")
    expect(page.locator("#opening")).to_be_hidden()


@pytest.mark.parametrize("agrees", [True, False])
def test_it_asks_for_lasting_storage_and_says_if_there_is_none(visit, agrees):
    page = visit(script=f"navigator.storage.persist = async () => (window.asked = true) && {str(agrees).lower()}")
    assert page.evaluate("window.asked") is None
    open_game(page, OPENING)
    assert page.evaluate("window.asked")
    expect(page.locator("#clearable-export")).to_be_visible(visible=not agrees)


@pytest.mark.parametrize(("key", "sample"), [("halma.game", "browser_v1.json"), ("halma.games.1-2", "browser_v2.json")])
def test_each_stored_format_opens_whole(visit, key, sample):
    page = visit()
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, (DATA / sample).read_text("utf-8")])
    for _ in range(2):
        page.reload()
        page.click("#games")
    expect(page.locator("#shelf-games .standing")).to_have_text("B (level 3) wins")
    page.click("#shelf-games >> text=Open")
    expect_the_sample(page)


def test_a_link_of_format_1_opens_whole(visit):
    expect_the_sample(visit((DATA / "link_v1.txt").read_text("utf-8").strip()))


def expect_the_sample(page):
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
    expect(page.locator("#shelf-games li")).to_contain_text(["Not finished", "cannot be opened"])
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
