"""Random clicks, double clicks, keys, reloads and a second tab, held against a plain model of what was entered."""

import collections
import itertools
import random

import pytest
from playwright.sync_api import expect

import halma
from pages import open_game, played

BUTTONS = "#moves button, #steps button, #notice button, #undo, #promote, #delete, #review, #hint, #resign, #flip"
KEYS = ["Delete", "Delete", "Home", "End", "ArrowLeft", "ArrowRight", "ArrowUp", "Escape", *"uvgrxth"]
SHOWN = """() => {
    const tab = JSON.parse(sessionStorage['halma.tab']).state;
    const game = JSON.parse(localStorage[`halma.games.${tab.id}`] ?? '{}').state;
    const moves = [];
    for (let at = tab.at; game && at; at = game.tree[at].parent) moves.unshift(game.tree[at].move);
    return game && !game.levels.some(Boolean) && [game.name, game.variant, moves];
}"""


class Player:
    def __init__(self, page, seed):
        self.page, self.other, self.chance, self.count = page, None, random.Random(seed), itertools.count()
        self.names, self.lines, self.words = [], set(), set()

    def settle(self):
        """Changes take effect in order, so all before this one have."""
        page = self.page
        while page.locator("dialog[open]").count():
            page.keyboard.press("Escape")
        pressed = page.get_attribute("#sound", "aria-pressed")
        page.dispatch_event("#sound", "click")
        expect(page.locator("#sound")).not_to_have_attribute("aria-pressed", pressed)

    def shown(self):
        self.settle()
        return self.page.evaluate(SHOWN)

    def press(self, selector):
        """With the bare mouse, so that the second click of two hits whatever has come to lie there."""
        if buttons := [one for one in self.page.locator(selector).element_handles() if one.is_visible()]:
            box = self.chance.choice(buttons).evaluate(
                "(one) => (one.scrollIntoView({ block: 'nearest' }), one.getBoundingClientRect().toJSON())"
            )
            clicks = self.chance.choice([1, 2])
            self.page.mouse.click(
                box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, click_count=clicks, delay=20
            )

    def open(self):
        name, moves = f"game {next(self.count)}", ("b1-d3", "g8-e6", "a2-c4")
        open_game(self.page, halma.Record(played("halma-8x8", *moves), {"Event": name}))
        self.names.append(name)
        self.lines.add((name, moves))

    def move(self):
        if not (shown := self.shown()):
            return
        name, variant, moves = shown
        move = str(self.chance.choice(played(variant, *moves).legal_moves()))
        self.page.fill("#typed-move", move)
        self.page.keyboard.press("Enter")
        self.settle()
        if not self.page.input_value("#typed-move"):  # or the game is over, and the page has said so
            self.lines.add((name, (*moves, move)))
        self.page.locator("#typed-move").blur()

    def comment(self):
        if not (shown := self.shown()):
            return
        word = f"<{next(self.count)}>"
        self.page.dispatch_event("#comment", "click")
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(word)
        self.words.add((shown[0], tuple(shown[2]), word))
        self.chance.choice([self.reload, lambda: self.press("#commenting [type=submit]"), self.settle])()

    def click(self):
        self.press(BUTTONS)

    def keys(self):
        for key in self.chance.choices(KEYS, k=3):
            self.page.keyboard.press(key)

    def new_game(self):
        self.page.click("#new")
        self.press("#setup [type=submit]")

    def games(self):
        self.page.click("#games")
        for _ in range(2):
            self.press("#shelf-games [data-key^=delete], #shelf-games [data-key^=open], #bin button")

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#halma")).to_be_visible()

    def change_tabs(self):
        if not self.other:
            self.other = self.page.context.new_page()
            self.other.goto(self.page.url)
            expect(self.other.locator("#halma")).to_be_visible()
        self.page, self.other = self.other, self.page

    def everything(self):
        """With the bin brought back, all the games as they are exported."""
        self.page.click("#games")
        entries = self.page.locator("#bin-entries button")
        for count in range(entries.count(), 0, -1):
            entries.nth(self.chance.randrange(count)).press("Enter")
            expect(entries).to_have_count(count - 1)
        with self.page.expect_download() as download:
            self.page.click("#shelf-export")
        return list(halma.read_records(download.value.path()))


ACTIONS = {"move": 5, "comment": 3, "click": 5, "keys": 4, "games": 2, "change_tabs": 2}
ACTIONS |= {"open": 1, "new_game": 1, "reload": 1}


@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_was_entered_vanishes(visit, seed):
    player = Player(visit(), seed)
    for action in ["open", *player.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=50)]:
        getattr(player, action)()
        player.settle()

    records, comments = player.everything(), collections.defaultdict(str)
    for record in records:
        waiting = [((), record.root)]
        for path, node in waiting:
            comments[record.tags.get("Event", ""), path] += node.comment or ""
            waiting += [((*path, str(child.move)), child) for child in node.children]
    assert player.lines <= set(comments)
    assert [(name, path, word) for name, path, word in player.words if word not in comments[name, path]] == []
    assert sorted(record.tags["Event"] for record in records if "Event" in record.tags) == sorted(player.names)
