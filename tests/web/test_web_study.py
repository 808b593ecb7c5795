"""Playing a game, and studying it."""

import copy
import random
import re

import pytest
from playwright.sync_api import expect

import halma
from pages import PHONE, centre, click_move, expect_plies, expect_position, exported, open_game, played, type_move

BLUNDERED = played("halma,size=4,pieces=1", "c3-c4", "d1-c1", "c4-b4", "c1-b1", fen="4/2A1/4/3B A 1")
VARIANT = "winther-5x5-6"
BEFORE_THE_FOCUS = "(one) => one.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING"


class Pointer:
    def __init__(self, page, is_finger):
        self.page, self.is_finger = page, is_finger

    def press(self, selector):
        (self.page.tap if self.is_finger else self.page.click)(selector)

    def choose(self, selector, value):
        self.page.select_option(selector, value)

    def pick_game(self, name):
        self.press(f"#setup-games [value={name}]")

    def write(self, selector, text):
        self.page.fill(selector, text)

    def move(self, move):
        self.page.locator("#board").scroll_into_view_if_needed()
        click_move(self.page, move, self.page.touchscreen.tap if self.is_finger else None)
        there = self.page.locator(f"#stop:visible, #board [data-square={move.end}]")
        expect(there).to_have_count(1)
        if self.page.is_visible("#stop"):
            self.press("#stop")

    def step(self, where):
        self.press(f"#{where}")


class Keyboard:
    """It reaches everything by Tab, and never touches the mouse."""

    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    def reach(self, selector):
        expect(self.page.locator(selector)).to_be_visible()
        for _ in range(60):
            if self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            # Past the page's end, Firefox goes into its own toolbar.
            is_behind = self.page.eval_on_selector(selector, BEFORE_THE_FOCUS)
            self.keys.press("Shift+Tab" if is_behind else "Tab")
        pytest.fail(f"Tab does not reach {selector}")

    def press(self, selector):
        self.reach(selector)
        self.keys.press("Enter")

    def choose(self, selector, value):
        self.reach(selector)
        self.keys.press("Home")
        while self.page.input_value(selector) != value:
            self.keys.press("ArrowDown")

    def pick_game(self, name):
        while not self.page.is_checked(f"#setup-games [value={name}]"):
            self.keys.press("ArrowRight")

    def write(self, selector, text):
        self.reach(selector)
        self.keys.type(text)

    def move(self, move):
        self.keys.press("b")
        for square in (move.start, move.end):
            for _ in range(30):
                self.keys.press("n")
                if re.match(rf"{square}\b", self.page.text_content("#board .spoken")):
                    break
            self.keys.press("Enter")
        self.keys.press("Escape")

    def step(self, where):
        self.keys.press({"first": "Home", "previous": "ArrowLeft"}[where])


def shape(node):
    return (str(node.move), node.comment, [shape(child) for child in node.children])


@pytest.mark.parametrize("way", ["mouse", "finger", "keyboard"])
def test_from_a_game_on_the_clock_to_a_link(visit, way):
    page = visit(**PHONE if way == "finger" else {})
    hand = Keyboard(page) if way == "keyboard" else Pointer(page, way == "finger")
    hand.press("#new")
    hand.pick_game(VARIANT)
    expect(page.locator("#setup-rules")).to_contain_text("backward")
    hand.choose("#setup-clock", "300+3")
    hand.choose("#setup [aria-label='Who plays B']", "1")
    hand.press("#setup [type=submit]")
    expect(page.locator("#clocks time")).to_have_text(["5:00", "5:00"])

    game = halma.Game(VARIANT)
    while not game.outcome():
        if game.turn:
            game.push(page.get_attribute(f"[data-key=node-{len(game.moves) + 1}]", "title").split(",")[0] or "pass")
            continue
        move = halma.Engine(hash_mb=1).search(game, nodes=20_000).move
        hand.press("#pass") if move.is_pass else hand.move(move)
        game.push(move)
    title = {(0,): "You win!", (1,): "B (level 1) wins", (): "A draw"}[game.outcome().winners]
    expect(page.locator("#ending-title")).to_have_text(title)
    expect(page.locator("#clocks .running")).to_have_count(0)

    hand.press("#ending-review")
    expect(page.locator("#accuracy strong")).to_have_text([re.compile(r"\d+%")] * 2)

    expected = halma.Record(game)
    for move in [move for move in halma.Game(VARIANT).legal_moves() if move != game.moves[0]][:2]:
        hand.step("first")
        expect_position(page, halma.Game(VARIANT))
        hand.move(move)
        expect(page.locator("#moves .variation [aria-current]")).to_contain_text(str(move))
        variation = expected.root.add(move)
    hand.press("#comment")
    hand.write("#commenting-text", "What if {this}?")
    hand.press("#commenting [type=submit]")
    expect(page.locator("#moves .comment")).to_have_text("What if {this}?")
    variation.comment = "What if {this}?"

    page.reload()
    expect_plies(page, len(game.moves) + 2)
    expect(page.locator("#accuracy strong")).to_have_text([re.compile(r"\d+%")] * 2)
    hand.press("#save")
    with page.expect_download() as download:
        hand.press("#saving [value=record]")
    (record,) = halma.read_records(download.value.path())
    own = copy.deepcopy(record)
    own.remove_review()
    assert shape(own.root) == shape(expected.root)
    assert len(halma.Review.from_record(record).moves) == len(game.moves)
    assert 0 < record.end.clock < 300 + 3 * len(game.moves)
    assert (record.tags["B"], record.tags["TimeControl"]) == ("Engine (level 1)", "300+3")

    hand.press("#save")
    hand.press("#saving [value=game-link]")
    expect(page.locator("#saving-link")).to_be_visible()
    elsewhere = visit("#" + page.input_value("#saving-link").partition("#")[2])
    expect_position(elsewhere, game)
    expect(elsewhere.locator("#accuracy strong")).to_have_text(page.locator("#accuracy strong").all_text_contents())
    expect(elsewhere.locator("#clocks time")).to_have_count(2)
    assert exported(elsewhere) == record


def test_a_mistake_is_marked_and_tried_again(visit):
    page = visit()
    open_game(page, BLUNDERED)
    page.click("#review")
    expect(page.locator("[data-key=node-3] b")).to_have_text("??")
    expect(page.locator("#review-stop")).to_be_hidden()
    page.mouse.click(*centre(page, "#graph circle.blunder"))
    expect(page.locator("#review-words")).to_contain_text("c4-d4 was better")
    expect(page.locator(".chain.better")).to_have_count(1)

    page.click("text=Try again")
    expect(page.locator(".chain.better")).to_have_count(0)
    click_move(page, halma.Move("c4", "b3"))
    expect(page.locator("#review-words")).to_contain_text("c4-b3 is a blunder")
    page.click("text=Try again")
    expect(page.locator("#review-words")).to_contain_text("Find a better move")
    click_move(page, halma.Move("c4", "d4"))
    expect(page.locator("#review-words")).to_have_text("Yes, c4-d4 is the best move.")
    assert exported(page).game == BLUNDERED


def test_the_worst_mistakes_come_first_and_keep_to_the_chosen_seat(visit):
    game, chance = halma.Game("halma-8x8"), random.Random(1)
    for _ in range(30):
        game.push(chance.choice(game.legal_moves()))
    page = visit()
    open_game(page, game)
    page.click("#review")
    expect(page.locator("#accuracy tr")).to_have_text([re.compile(r"\d+%\d\.\d\d")] * 2)
    for seat in (1, 0):
        page.click(f"[data-key=reviewed-{seat}]")
        nodes = [int(one.get_attribute("data-key").split("-")[1]) for one in page.locator("#worst button").all()]
        assert 2 <= len(nodes) <= 5
        assert all(node % 2 != seat for node in nodes)
        glyphs = [len(text.rstrip("!")) - text.count("!") for text in page.locator("#worst b").all_inner_texts()]
        assert glyphs == sorted(glyphs, reverse=True)
        page.click(f"#moves [data-key=node-{nodes[0]}]")  # to stand on a mistake is not to have begun the list
        for node in nodes:
            page.keyboard.press("x")
            expect(page.locator("#moves [aria-current]")).to_have_attribute("data-key", f"node-{node}")
    for button in page.locator("#moves button:not(:has(b))").all()[:3]:
        button.click()
        move = button.inner_text()[:5]
        expect(page.locator("#review-words")).to_have_text(re.compile(rf"^{move} (is the best|loses .* was better)"))


def test_a_reviewed_record_reopens_with_its_review_and_own_marks_outlast_it(visit):
    record = halma.Record(BLUNDERED)
    record.root.children[0].mark = "??"  # as the review would mark it
    reviewed = halma.review(record, nodes=1000).to_record()
    page = visit()
    open_game(page, reviewed)
    expect_plies(page, 4)
    page.mouse.click(*centre(page, "#graph circle.blunder >> nth=-1"))
    expect(page.locator("#review-words")).to_contain_text("c4-d4 was better")
    expect(page.locator(".chain.better")).to_have_count(1)
    expect(page.locator("text=Try again")).to_be_visible()
    reviewed.tags = (again := exported(page)).tags
    assert again == reviewed

    page.click("#review")
    expect(page.locator("#review-stop")).to_be_hidden()
    again = exported(page)
    again.remove_review()
    record.tags = again.tags
    assert again == record


def test_a_review_fills_in_while_the_page_answers_and_can_be_stopped(visit):
    game, engine = halma.Game(), halma.Engine(hash_mb=1)
    for _ in range(120):
        game.push(engine.search(game, nodes=200).move)
    page = visit()
    open_game(page, game)
    page.keyboard.press("r")
    expect(page.locator("#review-progress")).to_have_text(re.compile(r"[1-9]\d* of 120"))
    page.keyboard.press("Home")
    expect_position(page, halma.Game())
    page.click("#review-stop")
    expect(page.locator("#graph .area")).to_have_count(2)
    expect(page.locator("#accuracy strong")).to_have_text(["–", "–"])


def test_variations_are_promoted_deleted_and_brought_back(visit):
    page = visit()
    open_game(page, played("halma-8x8", "b1-d3", "g8-e6"))
    page.click("#first")
    expect_position(page, halma.Game("halma-8x8"))
    for plies, move in enumerate(("d1-e1", "h5-h4"), 3):
        type_move(page, move)
        expect_plies(page, plies)
    page.click("#previous")
    expect(page.locator("#status")).to_contain_text("B to move")
    type_move(page, "e8-d8")
    expect_plies(page, 5)
    page.click("#promote")
    page.click("#promote")
    expect(page.locator("#promote")).to_be_disabled()
    record = exported(page)
    assert halma.dumps(record).endswith("1. d1-e1 (1. b1-d3 g8-e6) 1... e8-d8 (1... h5-h4) *\n")

    page.click("#moves >> text=d1-e1")
    expect(page.locator("#moves [aria-current]")).to_have_text("d1-e1")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#moves [aria-current]")).to_contain_text("b1-d3")
    page.keyboard.press("Delete")
    expect_plies(page, 3)
    page.click("text=Bring back")
    expect_plies(page, 5)
    assert exported(page) == record


def test_several_deletions_come_back_and_later_changes_stay(visit):
    page = visit()
    open_game(page, game := played("halma-8x8", "b1-d3", "g8-e6", "d1-e1"))
    for plies in (2, 1):
        page.keyboard.press("Delete")
        expect_plies(page, plies)
    page.keyboard.press("c")
    page.keyboard.type("kept")
    page.click("#commenting [type=submit]")
    page.click("text=Bring back")
    expect_plies(page, 3)
    assert (exported(page).game, exported(page).comments) == (game, {1: "kept"})


def test_a_result_that_leaves_the_main_line_stays_with_its_variation(visit):
    page = visit()
    open_game(page, played("halma-8x8", "b1-d3"))
    page.click("#resign")
    expect(page.locator("#ending")).to_be_visible()
    page.click("#undo")
    page.click("text=Bring back")
    expect(page.locator("#status")).to_contain_text("A wins")
    page.click("#first")
    expect_position(page, halma.Game("halma-8x8"))
    type_move(page, "d1-e1")
    expect_plies(page, 2)
    page.click("#promote")
    assert halma.dumps(exported(page)).endswith("1. d1-e1 (1. b1-d3 {B resigns.}) *\n")
