"""The browser board, on `halma serve` and on the static site in the folder HALMA_SITE."""

import os
import time

import pytest
from playwright.sync_api import expect

import halma
from browsers import chromium, serving_files
from pages import open_game
from web_server import serving

PLIES = 170
WATCH = """() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
        longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
}"""


@pytest.mark.parametrize("backend", ["server", "static"])
def test_a_review_takes_under_30_seconds_and_never_holds_up_the_page(backend):
    game, engine = halma.Game(), halma.Engine(level=2, seed=1)
    while len(game.moves) < PLIES:
        game.push(engine.search(game, nodes=2000).move)
    with (
        serving() if backend == "server" else serving_files(os.environ["HALMA_SITE"]) as address,
        chromium() as browser,
    ):
        page = browser.new_page()
        page.goto(address)
        expect(page.locator("#halma")).to_be_visible()
        open_game(page, game)
        page.evaluate(WATCH)
        start = time.perf_counter()
        page.click("#review")
        expect(page.locator("#accuracy strong").first).to_contain_text("%", timeout=120_000)
        seconds, longest = time.perf_counter() - start, page.evaluate("longest")
        print(f"{seconds:.1f} s, {page.locator('#moves b').count()} marks; the longest task over 50 ms: {longest} ms")
    assert seconds < 30
    assert longest < 200
