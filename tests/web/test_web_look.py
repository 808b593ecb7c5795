"""The look of the browser board: its themes, its manifest, and what a phone has to show."""

import json
import struct

import pytest
from playwright.sync_api import expect

import halma
from pages import PHONE, open_game
from web_cases import random_game


def test_the_manifest_has_icons_of_the_sizes_that_it_names(visit):
    page = visit()
    fetch = "async (address) => [...new Uint8Array(await (await fetch(address)).arrayBuffer())]"
    manifest = json.loads(bytes(page.evaluate(fetch, page.get_attribute("[rel=manifest]", "href"))))
    icons = {icon["sizes"]: bytes(page.evaluate(fetch, icon["src"])) for icon in manifest["icons"]}
    assert icons.pop("any").startswith(b"<svg")
    assert {name: struct.unpack(">II", png[16:24]) for name, png in icons.items()} == {
        "192x192": (192, 192),
        "512x512": (512, 512),
    }


def test_a_dark_page_has_a_dark_board(visit):
    page = visit()
    expect(page.locator(":root").first).to_have_css("color-scheme", "light dark")
    for scheme, paper in (("light", "rgb(250, 246, 236)"), ("dark", "rgb(44, 40, 36)")):
        page.evaluate("(scheme) => { document.documentElement.style.colorScheme = scheme; }", scheme)
        expect(page.locator("#board .board")).to_have_css("background-color", paper)


def test_the_stars_holes_are_named_on_request_and_each_players_last_move_is_shown(visit):
    page = visit()
    expect(page.locator("#coordinates")).to_be_hidden()
    open_game(page, random_game("chinese-checkers-3p", 5))
    expect(page.locator("#board .trail .chain")).to_have_count(3)
    name = page.locator("#board [data-part=names] text").first
    expect(name).to_be_hidden()
    page.focus("#typed-move")
    expect(name).to_be_visible()
    page.click("#coordinates")
    page.reload()
    expect(name).to_be_visible()
    page.click("#coordinates")
    expect(name).to_be_hidden()


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers"])
def test_a_small_phone_shows_the_board_the_whole_status_and_a_reviews_buttons_together(visit, variant):
    page = visit(**PHONE | {"viewport": {"width": 360, "height": 600}, "locale": "ru"})
    open_game(page, halma.review(random_game(variant, 8), nodes=500).to_record())
    page.tap("#review-offers button")
    expect(page.locator("#review-offers button")).to_have_count(2)
    expect(page.locator("#resume")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    for part in page.locator("#status, #board, #review-offers button, #steps button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")
    board = page.locator("#board").bounding_box()
    assert board["y"] + board["height"] <= page.locator("#review-offers").bounding_box()["y"]
