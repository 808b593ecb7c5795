"""The first visit, the coach, the puzzles and the opening book."""

import json
import re

import pytest
from playwright.sync_api import expect

import halma
from page_screens import LONE, dawdled
from page_texts import STATIC
from pages import PHONE, centre, click_move, expect_plies, expect_position, exported, open_game, played, type_move

MAIN_GAMES = ["halma", "chinese-checkers", "ugolki"]
NEARLY_WON = "4AAAA/5AAA/6AA/8/7A/BB6/BBB5/BBBB1B2 A 30"
NEARLY_WON_BY_FAR = "4AAAA/5AAA/1BB3AA/2BB4/B6A/1B6/BB6/BB6 A 30"


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "Chinese Checkers"), ("de", "Sternhalma"), ("ru", "Китайские шашки"), ("zh", "中国跳棋")],
)
def test_a_new_visitor_moves_within_three_taps(visit, language, name):
    page = visit("", locale=language, **PHONE)
    expect(page.locator("#welcome-games a")).to_have_count(3)
    page.tap(f"#welcome >> text='{name}'")
    game = halma.Game("chinese-checkers")
    expect_position(page, game)
    move = max(game.legal_moves(), key=lambda move: int(move.end[1:]))
    assert centre(page, f"#board [data-square={move.start}]")[1] > centre(page, "#board")[1]
    click_move(page, move, page.touchscreen.tap)
    expect_plies(page, 2)
    page.goto(page.url.partition("#")[0])
    expect_plies(page, 2)
    expect(page.locator("#welcome")).to_be_hidden()


def test_more_games_and_short_links(visit):
    page = visit("")
    page.click("#welcome-more")
    expect(page.locator("#setup-games label").nth(2)).to_have_text("Ugolki (Corners)")
    expect(page.locator("#welcome")).to_be_hidden()

    page = visit("#Ugolki")
    type_move(page, "c3-c4")
    expect_plies(page, 2)
    for name, plies in (("ugolki", 2), ("chinese-checkers-3p", 0)):
        page.evaluate("(name) => { location.hash = name; }", name)
        page.wait_for_function("() => location.hash === '#play'")
        record = exported(page)
        assert (record.game.rules, len(record.game.moves)) == (halma.Rules(name).for_match(), plies)
    assert record.tags["C"] == "Engine (level 4)"


def test_the_end_shows_the_mistakes_and_games_shows_the_trend(visit):
    page = visit()
    open_game(page, dawdled())
    type_move(page, "h9-i9")
    expect(page.locator("#ending-ratings li")).to_have_text([re.compile(r"Error rate 0\.\d\d, like level \d+")])
    rate, level = re.findall(r"[\d.]+", page.text_content("#ending-ratings li"))
    page.locator("#ending-worst button").first.click()
    expect(page.locator("#review-words")).to_contain_text("b3-a2 is a")

    open_game(page, played("ugolki", "c3-c4"))
    page.click("#games")
    expect(page.locator("#shelf-games .standing")).to_have_text(["Not finished", "You win!"])
    expect(page.locator("#shelf-games .thumbnail svg")).to_have_count(2)
    expect(page.locator("#trend-words")).to_have_text(f"You have won 1 of 1 game. Your error rate: {rate}.")
    page.click("#trend-play")
    expect(page.locator("#players [aria-label='Who plays B']")).to_have_value(level)


@pytest.mark.parametrize(("fen", "moves"), [(NEARLY_WON, "[23]"), (NEARLY_WON_BY_FAR, "[6-9]")])
def test_the_end_shows_the_margin(visit, fen, moves):
    page = visit()
    open_game(page, halma.Game("halma-8x8", fen))
    type_move(page, "h4-h5")
    expect(page.locator("#ending-margin")).to_have_text(re.compile(f"The margin was about {moves} moves"))


def test_without_reviews_the_results_suggest_the_level(visit):
    page = visit()
    for level, loser in ((5, 0), (3, 1), (3, 1)):
        game = played("halma-8x8", "b1-d3", "g8-e6")
        result = halma.records.Result.resignation(game, loser)
        open_game(page, halma.Record(game, {"B": f"Engine (level {level})"}, result=result))
    page.click("#games")
    expect(page.locator("#trend-bars li")).to_have_class(["lost", "won", "won"])
    expect(page.locator("#trend-play")).to_have_text("Play the level that suits you: 4")


def test_the_coach_offers_to_take_back_a_bad_move(visit):
    page = visit()
    start = halma.Game(LONE, "9/9/9/9/4AB3/9/9/9/9 A 1")
    open_game(page, halma.Record(start, {"B": "Engine (level 2)"}))
    page.click("#coach")
    type_move(page, "e5-d4")
    expect(page.locator("#notice")).to_contain_text("e5-d4 is a")
    expect_plies(page, 1)
    page.click("#take-back")
    expect_position(page, start)
    type_move(page, "e5-e4")
    page.click("#play-on")
    expect_plies(page, 3)
    expect(page.locator("#notice")).to_be_hidden()

    open_game(page, halma.Record(halma.Game(LONE, "8B/9/9/9/9/9/9/1A7/9 A 1"), {"B": "Engine (level 2)"}))
    type_move(page, "b2-c3")
    expect_plies(page, 2)


def test_a_head_start_moves_only_the_chosen_army(visit):
    page = visit("#ugolki")
    page.click("#new")
    page.select_option("#setup-head-start", "4")
    page.select_option("#setup-ahead", "1")
    page.click("#setup [type=submit]")
    expect(page.locator("#setup")).to_be_hidden()
    record, start = exported(page), halma.Game("ugolki")
    assert (record.tags["HeadStart"], record.game.turn, record.game.pieces(0)) == ("B 4", 0, start.pieces(0))
    engine = halma.Engine(hash_mb=1)
    assert engine.search(record.game, nodes=5000).score.lead < engine.search(start, nodes=5000).score.lead - 2

    page.click("#new")
    page.click("#setup summary")
    page.fill("#setup-options", "size=4,pieces=1")
    page.fill("#setup-fen", "B3/4/4/A3 A 1")
    page.select_option("#setup-head-start", "12")
    page.click("#setup [type=submit]")
    expect(page.locator("#setup .error")).to_contain_text("choose a smaller one")


def press_move(page, move):
    click_move(page, halma.Move(*str(move).split("-")), board="#puzzle-board")


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_a_shipped_puzzle_is_solved_or_missed(visit, name):
    shipped = json.loads((STATIC / "puzzles" / f"{name}.json").read_text("utf-8"))
    first, second, third = shipped["puzzles"][:3]
    page = visit(f"#{name}")
    assert (
        page.evaluate("performance.getEntriesByType('resource').some((one) => /\\.(json|book)/.test(one.name))")
        is False
    )
    page.click("#to-puzzles")
    expect_position(page, halma.Game(shipped["variant"], first["fen"]), "#puzzle-board")
    press_move(page, first["move"])
    expect(page.locator("#puzzle-status")).to_contain_text("Yes")
    expect_position(page, played(shipped["variant"], *first["line"], fen=first["fen"]), "#puzzle-board")

    page.click("#puzzle-next")
    game = halma.Game(shipped["variant"], second["fen"])
    expect_position(page, game, "#puzzle-board")
    press_move(page, next(move for move in game.legal_moves() if str(move) != second["move"]))
    expect(page.locator("#puzzle-status")).to_contain_text("Try again")
    press_move(page, second["move"])
    expect(page.locator("#puzzle-status")).to_contain_text("Yes")
    page.reload()
    expect_position(page, halma.Game(shipped["variant"], third["fen"]), "#puzzle-board")
    expect(page.locator("#puzzle-progress")).to_have_text(f"Solved: 1 of {len(shipped['puzzles'])}")
    assert json.loads(page.evaluate("localStorage['halma.puzzles']"))["format"] == 1


def test_own_mistakes_become_puzzles(visit):
    page = visit()
    page.click("#to-puzzles")
    page.click("#puzzle-sources [data-key=own]")
    expect(page.locator("#puzzle-status")).to_have_text("No puzzles yet")
    page.click("#to-halma")
    game = played("halma-8x8", "h4-g3", fen=NEARLY_WON_BY_FAR)
    open_game(page, halma.review(halma.Record(game, {"B": "Engine (level 2)"}), nodes=2000).to_record())
    page.click("#to-puzzles")
    expect(page.locator("#puzzle-words")).to_have_text("In your game you played h4-g3.")
    page.click("#puzzle-hint")
    expect(page.locator("#puzzle-status")).to_have_text("Move the piece on h4")
    press_move(page, "h4-h5")
    expect(page.locator("#puzzle-status")).to_contain_text("Yes")
    expect(page.locator("#puzzle-progress")).to_have_text("Solved: 0 of 1")


def test_what_a_later_release_has_stored_is_left_alone(visit):
    later = '{"format":2,"state":{"language":"de"}}'
    page = visit("#ugolki", script=f"localStorage['halma.preferences'] ??= '{later}'")
    expect(page.locator("#variant-name")).to_have_text("Ugolki (Corners)")
    assert page.evaluate("localStorage['halma.preferences']") == later


def test_the_explorer_lists_the_books_moves_and_plays_one(visit):
    page, game = visit("#chinese-checkers"), halma.Game("chinese-checkers,win=filled")
    open_game(page, game)
    page.click("#explore")
    book = halma.Book.shipped(game.rules)
    expect(page.locator("#book strong")).to_have_text([str(one.move) for one in book.moves(game)])
    page.click("#book button:has-text('a4-f5'):has-text('cross caterpillar')")
    game.push("a4-f5")
    expect_position(page, game)
    expect(page.locator("#book strong")).to_have_text([str(one.move) for one in book.moves(game)])
    open_game(page, halma.Game("halma-8x8"))
    expect(page.locator("#book-words")).to_have_text("This game has no opening book.")
