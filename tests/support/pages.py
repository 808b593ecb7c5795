"""What a player does on the browser board."""

import base64
import os
import zlib

import pytest
from playwright.sync_api import expect

import halma

CHAIN = halma.Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
MARKUP = '<img src=x onerror="document.title=1">'
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}

needs_the_server = pytest.mark.skipif("HALMA_SITE" in os.environ, reason="the static site leaves this to halma serve")


def open_game(page, game):
    page.click("#open")
    page.fill("#opening-text", halma.dumps(game))
    page.click("#opening [type=submit]")
    expect(page.locator("#opening")).to_be_hidden()


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_move(page, move, press=None, board="#board"):
    press = press or page.mouse.click
    press(*centre(page, f"{board} [data-square={move.start}]"))
    press(*centre(page, f"{board} [data-target={move.end}]"))


def type_move(page, text):
    page.fill("#typed-move", text)
    page.keyboard.press("Enter")


def expect_plies(page, count):
    expect(page.locator("#moves button")).to_have_count(count)


def expect_position(page, game, board="#board"):
    for seat, letter in zip(range(game.rules.players), "ABCDEF", strict=False):
        squares = ",".join(f"{board} [data-seat={letter}][data-square={square}]" for square in game.pieces(seat))
        expect(page.locator(squares)).to_have_count(len(game.pieces(seat)))


def saved(page, kind):
    page.click("#save")
    with page.expect_download() as download:
        page.click(f"#saving [value={kind}]")
    return download.value.path()


def exported(page):
    (record,) = halma.read_records(saved(page, "record"))
    return record


def link(data):
    return "#game1=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def stored_games(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('halma.games.')).length")


def played(variant, *moves, fen=None):
    game = halma.Game(variant, fen)
    for move in moves:
        game.push(move)
    return game
