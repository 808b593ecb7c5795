"""A walk through every screen of the browser board, in whatever language."""

import os

from playwright.sync_api import expect

import halma
from pages import open_game, played, type_move

LONE = "halma,size=9,pieces=1"


def dawdled():
    """A is one step from winning. It has gone backward once, and B is four steps from its goal."""
    own = ["a2-b3", "b3-a2", "a2-b3", "b3-c4", "c4-d5", "d5-e6", "e6-f7", "f7-g8", "g8-h9"]
    other = ["i8-i7", "i7-i6", "i6-i5", "i5-i4", "i4-i3", "i3-h2", "h2-g1", "g1-f1", "f1-e1"]
    moves = [move for pair in zip(own, other, strict=True) for move in pair]
    return halma.Record(played(LONE, *moves, fen="9/8B/9/9/9/9/9/A8/9 A 1"), {"B": "Engine (level 2)"})


def screens(page):
    """Yields each screen's name once it shows. The page has to be that of a first visit."""

    def shown(selector):
        expect(page.locator(selector).first).to_be_visible()

    def dialog(button, name, *presses):
        page.click(button)
        for selector in presses:
            page.click(selector)
        shown({"setup": "#setup-rules li", "saving": "#saving-local", "shelf": "#trend"}.get(name, f"#{name}"))
        yield name
        page.keyboard.press("Escape")

    shown("#welcome")
    yield "welcome"
    page.click("#welcome [href='#chinese-checkers']")
    page.wait_for_function("() => location.hash === '#play'")
    page.click("#explore")
    shown("#book li")
    yield "game"
    page.click("#explore")
    yield from dialog("#new", "setup", "#setup summary")
    yield from dialog("#open", "opening", "#opening summary")
    yield from dialog("#save", "saving", "#saving [value=game-link]")
    yield from dialog("#help", "helping")
    yield from dialog("#edit", "editing")
    yield from dialog("#comment", "commenting")

    open_game(page, halma.Record(halma.Game("ugolki"), {"B": "Engine (level 10)"}))
    page.click("#analyse")
    shown("#lines li")
    type_move(page, "a1-d1")
    shown("#notice")
    yield "analysis"
    page.click("#analyse")

    open_game(page, dawdled())
    page.click("#coach")
    type_move(page, "h9-g8")
    shown("#take-back")
    yield "coach"
    page.click("#take-back")
    page.click("#coach")
    type_move(page, "h9-i9")
    shown("#ending-worst button")
    yield "ending"
    page.click("#ending-worst button")
    shown("#review-words")
    yield "review"
    yield from dialog("#games", "shelf")

    page.click("#to-puzzles")
    shown("#puzzle-board [data-seat]")
    page.click("#puzzle-show")
    yield "puzzles"
    page.click("#to-basilinda")
    shown("#basilinda > .if-static" if "HALMA_SITE" in os.environ else "#tray button")
    yield "basilinda"
