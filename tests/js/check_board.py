"""<halma-board>, from the JavaScript package in the folder HALMA_JS. `.ci/javascript` names this file."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import halma
from browsers import PATIENCE, launched, serving_files
from js_project import make_project, run
from pages import CHAIN, MARKUP, centre, click_move, expect_position, played
from web_cases import VARIANTS, random_game

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "board.html"
MANUAL = (ROOT / "docs" / "board.md").read_text("utf-8")
LISTEN = """heard = [];
    for (const name of ["move", "end", "step"]) addEventListener(name, (event) => heard.push([name, event.detail]));"""
SET = """async (board, properties) => {
    Object.assign(board, properties);
    await customElements.whenDefined("halma-board");
    return board.ready.then(() => null, String);
}"""
CHAINED = {"variant": "halma-8x8", "fen": CHAIN.fen()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "halma").symlink_to(Path(os.environ["HALMA_JS"]).resolve())
    shutil.copy(EXAMPLE, folder)
    script = '<script type="module" src="halma/board.js"></script>'
    (folder / "index.html").write_text(f'<!doctype html>{script}<halma-board id="board"></halma-board>')
    with serving_files(folder) as address, launched() as browser:
        yield browser, address


@pytest.fixture
def visit(site):
    """Opens a page, and sets the board's properties. A script error fails the test."""
    (browser, address), contexts, faults = site, [], []

    def opened(path="", has_touch=False, **properties):
        contexts.append(browser.new_context(reduced_motion="reduce", has_touch=has_touch))
        contexts[-1].add_init_script(LISTEN)
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address + path)
        assert change(page, id="board", **properties) is None
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def change(page, **properties):
    """Gives the error, if there is one."""
    return page.locator("halma-board").evaluate(SET, properties)


def heard(page, name, count):
    page.wait_for_function(
        "([name, count]) => heard.filter(([one]) => one === name).length >= count", arg=[name, count]
    )
    return [detail for one, detail in page.evaluate("heard") if one == name]


def test_a_page_of_ten_lines_plays_a_whole_game_against_the_engine(visit):
    assert len(EXAMPLE.read_text("utf-8").splitlines()) <= 10
    page, game, person = visit("board.html"), halma.Game("chinese-checkers,win=filled"), halma.Engine()
    expect(page.locator(".note")).to_contain_text("full goal")
    while not game.outcome():
        turn = game.turn
        if turn == 0:
            expect(page.locator(".status")).to_have_text("Your move")
            click_move(page, person.search(game, nodes=3000).move)
        move = heard(page, "move", len(game.moves) + 1)[len(game.moves)]
        game.push("-".join(move["path"]))
        assert (move["fen"], move["seat"], move["by"]) == (game.fen(), turn, ["person", "engine"][turn])
    assert heard(page, "end", 1) == [{"winners": [0], "places": [1, 2], "reason": "goal"}]
    expect(page.locator(".status")).to_have_text("You win")
    expect_position(page, game)
    page.get_by_role("button", name="Play again").click()
    expect_position(page, halma.Game(game.rules))


def test_it_draws_and_moves_in_every_variant(visit):
    page = visit()
    for variant in dict.fromkeys([*halma.variants(), *VARIANTS]):
        game = random_game(variant, 3)
        assert change(page, variant=variant, fen=game.fen()) is None
        move = game.legal_moves()[-1]
        click_move(page, move)
        game.push(move)
        assert page.evaluate("board.game.fen()") == game.fen()
        expect_position(page, game)


@pytest.mark.parametrize("way", ["finger", "mouse", "keyboard"])
def test_a_chain_is_followed_hop_by_hop(visit, way):
    page = visit(has_touch=way == "finger", **CHAINED)

    def choose(square):
        place = centre(page, f"[data-square={square}], [data-target={square}]")
        if way == "finger":
            return page.touchscreen.tap(*place)
        if way == "keyboard":
            page.focus("#board")
            for _ in range(20):
                if not page.text_content(".spoken").startswith(square):
                    page.keyboard.press("n")
        page.keyboard.down("Shift")
        page.keyboard.press("Enter") if way == "keyboard" else page.mouse.click(*place)
        return page.keyboard.up("Shift")

    stop = page.get_by_role("button", name="Stop here")
    for finish in (lambda: choose("e4"), stop.click):
        page.evaluate("board.reset()")
        choose("a2")
        choose("c4")
        expect(stop).to_be_visible()
        finish()
        expect(stop).to_be_hidden()
    assert [move["path"] for move in heard(page, "move", 2)] == [["a2", "c4", "e4"], ["a2", "c4"]]


def test_a_script_plays_the_other_seat_and_takes_moves_back(visit):
    page = visit(variant="ugolki", seats="B", flipped=True)
    assert centre(page, "[data-square=a1]")[1] < centre(page, "[data-square=h8]")[1]
    page.mouse.click(*centre(page, "[data-square=c3]"))
    expect(page.locator("[data-target]")).to_have_count(0)
    assert "MoveError" in page.evaluate("board.push('a1-h1').catch(String)")
    page.evaluate("board.push('c3-c4')")
    expect(page.locator(".spoken")).to_have_text("A played c3 c4")
    click_move(page, halma.Move("f6", "f5"))
    assert [move["move"] for move in heard(page, "move", 1)] == ["f6-f5"]

    change(page, opponent=1)
    heard(page, "move", 2)
    page.evaluate("board.undo()")
    expect_position(page, played("ugolki", "c3-c4"))
    change(page, readonly=True)
    page.mouse.click(*centre(page, "[data-square=f6]"))
    expect(page.locator("[data-target]")).to_have_count(0)
    page.evaluate("() => { const { game } = board; game.push('f7-e7'); board.opponent = null; board.game = game; }")
    expect_position(page, played("ugolki", "c3-c4", "f7-e7"))


def test_the_engine_plays_itself_only_while_it_is_on_the_page(visit):
    page = visit(variant="halma,size=5,pieces=3")
    script = """async (board) => {
        Object.assign(board, { opponent: 2, seats: "", time: 0.01 });
        await new Promise((resolve) => board.addEventListener("move", resolve));
        board.remove();
        await new Promise((resolve) => setTimeout(resolve, 700));
        const { length } = board.game.moves;
        document.body.append(board);
        return length;
    }"""
    assert page.locator("#board").evaluate(script) == 1
    assert heard(page, "end", 1)[0]["reason"] == "goal"


def test_a_blocked_player_passes_and_an_illegal_move_is_explained_in_the_pages_words(visit):
    page = visit(variant="halma,size=4,pieces=3", fen="4/B3/BB2/AAA1 A 9")
    page.evaluate("() => { board.words = { toMove: ({ seat }) => `${seat} ist am Zug`, board: 'Brett' }; }")
    expect(page.locator(".status")).to_have_text("A ist am Zug")
    expect(page.get_by_role("application", name="Brett")).to_be_visible()
    page.mouse.click(*centre(page, "[data-square=a1]"))
    page.mouse.click(*centre(page, "[data-square=a3]"))
    expect(page.locator(".note")).to_have_text(re.compile("Illegal move a1-a3: .*occupied"))

    change(page, variant="halma,size=4,pieces=4,directions=4,backward=false", fen="2AA/B2A/B2A/B1B1 A 13")
    page.get_by_role("button", name="Pass").click()
    assert heard(page, "move", 1)[0]["move"] == "pass"
    expect(page.get_by_role("button", name="Pass")).to_be_hidden()


def test_a_record_is_replayed(visit):
    record = halma.Record(random_game("halma-8x8", 4))
    record.root.children[0].comment = MARKUP
    page = visit(record=halma.dumps(record), ply=3)
    moves = record.game.moves
    expect_position(page, played("halma-8x8", *moves[:3]))
    for name, ply in (("First position", 0), ("Last position", 4), ("Previous move", 3), ("First position", 0)):
        page.get_by_role("button", name=name).click()
        expect_position(page, played("halma-8x8", *moves[:ply]))
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".note")).to_have_text(MARKUP)
    page.get_by_role("button", name="Play the moves").click()
    assert heard(page, "step", 8) == [0, 4, 3, 0, 1, 2, 3, 4]
    assert "StateError" in page.evaluate("board.undo().catch(String)")
    change(page, record="b2-d4")
    expect_position(page, halma.Game())


def test_arrows_and_each_players_last_move(visit):
    page = visit(arrows="a2-e4 A1-h8:red d4", **CHAINED)
    expect(page.locator(".chain.better circle")).to_have_count(1)  # the landing on c4
    expect(page.locator(".chain.straight")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".chain.straight circle")).to_have_count(0)
    expect(page.locator("svg > .better > circle")).to_have_count(1)
    for variant, trails in (("halma", 1), ("halma-4p", 4)):
        change(page, arrows=None, fen=None, record=halma.dumps(random_game(variant, 6)), variant=variant, ply=6)
        expect(page.locator(".chain")).to_have_count(trails)
        assert len({one.get_attribute("class") for one in page.locator(".chain").all()}) == trails


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("variant", "chess", "VariantError"),
        ("fen", "8/8", "FenError"),
        ("record", "a1-h8", "a1-h8"),
        ("record", "", "no game"),
        ("opponent", 11, "level"),
        ("opponent", "strong", "level"),
        ("seats", "C", "seats"),
        ("arrows", "a1-z9", "z9"),
    ],
)
def test_a_wrong_attribute_is_reported_and_the_game_stays(visit, name, value, cause):
    page = visit(variant="halma-8x8")
    page.evaluate(
        "() => { board.onerror = (event) => heard.push(['error', event.message]); return board.push('b1-d3'); }"
    )
    assert cause in change(page, **{name: value})
    assert page.text_content(".note").lower() == heard(page, "error", 1)[0].lower()
    expect_position(page, played("halma-8x8", "b1-d3"))


# Paints each shape into a pixel, because a computed colour can be written in several ways.
COLOURS = """(shapes) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const pixel = (fillStyle) => {
        Object.assign(canvas, { fillStyle }).fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data];
    };
    return shapes.flatMap((shape) => ["fill", "stroke"].filter((paint) => shape.hasAttribute(paint))
        .map((paint) => [pixel(shape.getAttribute(paint)), pixel(getComputedStyle(shape)[paint])]));
}"""


@pytest.mark.parametrize("variant", ["halma-4p", "chinese-checkers-6p", "diamond", "ugolki"])
def test_the_light_theme_is_that_of_the_pictures_and_the_dark_one_repaints_the_whole_ground(visit, variant):
    page = visit(variant=variant)
    for drawn, shown in page.locator(".ground *, .pieces *").evaluate_all(COLOURS):
        assert shown == pytest.approx(drawn, abs=3)
    change(page, style="color-scheme: dark")
    assert all(shown != drawn for drawn, shown in page.locator(".ground *").evaluate_all(COLOURS))


def test_variables_theme_it(visit):
    page = visit(variant="chinese-checkers")
    name = page.locator("[data-part=names] text").first
    expect(name).to_be_hidden()
    change(page, style="--halma-coordinates: visible; --halma-seat-b: rgb(1, 2, 3)")
    expect(name).to_be_visible()
    expect(page.locator("[data-seat=B] circle").nth(1)).to_have_css("fill", "rgb(1, 2, 3)")
    sheets = (Path(os.environ["HALMA_JS"]) / "board.js").read_text()
    used, listed = (set(re.findall(r"--halma-(?!seat)[a-z-]+", text)) for text in (sheets, MANUAL))
    assert used == listed


def test_the_manuals_examples_have_the_right_types_and_run(visit, tmp_path):
    examples = "".join(re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL))
    (make_project(tmp_path) / "manual.ts").write_text(f"{examples}// @ts-expect-error\nboard.opponent = 'strong';")
    run("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "manual.ts", cwd=tmp_path)
    page = visit()
    page.add_script_tag(type="module", content=examples.replace('"halma/', '"./halma/'))
    expect(page.locator(".spoken").last).to_have_text("A played c3 c4")
