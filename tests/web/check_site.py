"""What only the static site does. `.ci/javascript` builds it into HALMA_SITE, and names this file."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import halma
from browsers import serving_files
from pages import expect_plies, open_game, type_move


def test_the_first_visit_is_small_and_the_next_needs_no_network(browser):
    """Russian has the longest texts, and Halma the largest weights."""
    site, asked = Path(os.environ["HALMA_SITE"]), []
    page = browser.new_page(reduced_motion="reduce", locale="ru")
    with serving_files(site.parent, asked) as address:  # in a folder, as on GitHub Pages
        page.goto(f"{address}{site.name}/")
        page.click("#welcome [href='#halma']")
        type_move(page, "b2-d4")
        expect_plies(page, 2)
        page.evaluate("navigator.serviceWorker.ready")
    files = [site.parent / (f"{path}index.html" if path.endswith("/") else path)[1:] for path in set(asked)]
    assert {"halma.wasm", "halma.weights", "ru.json"} <= {file.name for file in files}
    size = sum(file.stat().st_size for file in files if file.exists())
    print(f"the first visit takes {size:,} bytes, without compression")
    assert size < 1_500_000

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect_plies(page, 2)
    type_move(page, "e1-f1")
    expect_plies(page, 4)
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#status")).to_have_text("Ваш ход")

    with page.expect_navigation():
        page.select_option("nav .language", "en")
    open_game(page, halma.Record(halma.Game("ugolki"), {"B": "Engine (level 2)"}))
    type_move(page, "c3-c4")
    expect_plies(page, 2)
    expect(page.locator("#notice")).to_contain_text("plays more weakly")
    page.close()


@pytest.mark.parametrize("first", ["", "other.html"])
def test_another_project_at_the_same_address_gets_its_own_files(browser, tmp_path, first):
    folder, page = tmp_path / "served", browser.new_page()
    shutil.copytree(os.environ["HALMA_SITE"], folder)
    with serving_files(folder) as address:
        page.goto(address)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        for text in ("one", "two"):
            (folder / "notes.txt").write_text(text)
            assert page.evaluate("async () => (await fetch('notes.txt', { cache: 'no-store' })).text()") == text

        shutil.rmtree(folder)
        (folder / "js").mkdir(parents=True)
        (folder / "js" / "main.js").write_text("document.title = 'another project'")
        for name in ("index.html", "other.html"):
            (folder / name).write_text("<script src='js/main.js'></script>")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(address + first)
        expect(page).to_have_title("another project")
        left = "async () => [...(await navigator.serviceWorker.getRegistrations()), ...(await caches.keys())].length"
        assert page.evaluate(left) == 0
    page.close()


def test_it_says_what_needs_the_server(visit):
    page = visit()
    page.click("#analyse")
    expect(page.locator("#analysis .if-static")).to_be_visible()
    page.click("#open")
    expect(page.locator("#opening p.if-static")).to_be_visible()
    page.keyboard.press("Escape")
    page.click("#to-basilinda")
    expect(page.locator("#basilinda > :visible")).to_contain_text("halma serve")
