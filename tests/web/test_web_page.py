"""The page, used as a player uses it, in the system's Chromium."""

import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import halma
from browsers import PATIENCE, chromium
from halma import basilinda, svg
from halma.svg._layout import Layout
from web_server import serving

CHAIN = halma.Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
MARKUP = '<img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address():
    with serving() as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens the page afresh. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def opened(fragment="", **settings):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **settings}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address + fragment)
        expect(page.locator("main:visible")).to_have_count(1)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def open_game(page, game):
    page.click("#open")
    page.fill("#opening-text", halma.dumps(game))
    page.click("#opening [type=submit]")
    expect(page.locator("#opening")).to_be_hidden()


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_move(page, move, press=None):
    press = press or page.mouse.click
    press(*centre(page, f"[data-square={move.start}]"))
    press(*centre(page, f"[data-target={move.end}]"))


def type_move(page, text):
    page.fill("#typed-move", text)
    page.keyboard.press("Enter")


def expect_plies(page, count):
    expect(page.locator("#moves button")).to_have_count(count)


def expect_position(page, game):
    for seat, letter in zip(range(game.rules.players), "ABCDEF", strict=False):
        squares = ",".join(f"[data-seat={letter}][data-square={square}]" for square in game.pieces(seat))
        expect(page.locator(squares)).to_have_count(len(game.pieces(seat)))


def saved(page, kind):
    page.click("#save")
    with page.expect_download() as download:
        page.click(f"#saving [value={kind}]")
    return download.value.path()


def test_a_small_game_against_the_engine_to_its_end(visit):
    page = visit()
    page.click("#new")
    page.select_option("#setup-preset", "winther-4x4-6")
    page.click("#setup summary")
    page.fill("#setup-options", "pieces=99")
    page.click("#setup [type=submit]")
    expect(page.locator("#setup .error")).to_contain_text("99")
    page.fill("#setup-options", "pieces=3,max_moves=20")
    page.select_option("#setup [aria-label='Who plays B']", "1")
    page.click("#setup [type=submit]")
    expect(page.locator("[data-square]")).to_have_count(6)

    game = halma.Game("winther-4x4-6,pieces=3,max_moves=20")
    while not game.outcome():
        if game.turn:
            game.push(page.get_attribute(f"[data-key=ply-{len(game.moves) + 1}]", "title") or "pass")
            continue
        move = halma.Engine(hash_mb=1).search(game, nodes=2000).move
        page.click("#pass") if move.is_pass else click_move(page, move)
        game.push(move)
    title = {(0,): "You win!", (1,): "B (level 1) wins", (): "A draw"}[game.outcome().winners]
    expect(page.locator("#ending-title")).to_have_text(title)
    expect_position(page, game)
    (record,) = halma.read_records(saved(page, "record"))
    assert (record.game, record.tags["B"]) == (game, "Engine (level 1)")

    page.click("#again")
    expect_plies(page, 0)
    page.click("text=Bring back")
    expect_plies(page, len(game.moves))


def test_dragging_previews_hops_and_stepping(visit):
    page = visit(reduced_motion="no-preference")
    open_game(page, CHAIN)
    page.mouse.move(*centre(page, "[data-square=a2]"))
    page.mouse.down()
    reachable = {move.end for move in CHAIN.legal_moves() if move.start == "a2"}
    assert {target.get_attribute("data-target") for target in page.locator("[data-target]").all()} == reachable
    page.mouse.move(*centre(page, "[data-target=e4]"), steps=2)
    expect(page.locator(".chain.preview circle")).to_have_count(1)  # the landing on c4
    page.mouse.up()
    expect(page.locator("#moves button")).to_have_attribute("title", "a2-c4-e4")

    page.keyboard.press("ArrowLeft")
    expect_position(page, CHAIN)
    page.evaluate("""() => new MutationObserver(() => {
        window.flown ||= document.querySelector(".lifted > [data-square=e4]")?.getAnimations().length;
    }).observe(document.querySelector(".lifted"), { childList: true })""")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pieces > [data-square=e4]")).to_have_count(1)
    assert page.evaluate("flown") == 1

    type_move(page, "h8-h1")
    expect(page.locator("#notice")).to_contain_text("Illegal move h8-h1")
    page.click("#first")
    expect_position(page, CHAIN)
    type_move(page, "a4-a5")
    expect(page.locator("#moves button")).to_have_text("a4-a5")
    page.click("text=Bring back")
    expect(page.locator("#moves button")).to_contain_text("a2-e4")


def test_keys_undo_hints_analysis_and_reload(visit):
    page = visit()
    for key in ("b", "ArrowUp", "ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_plies(page, 2)
    expect(page.locator("#moves button").first).to_have_text("b2-d4")
    moves = page.locator("#moves button").all_text_contents()
    page.reload()
    expect(page.locator("#moves button")).to_have_text(moves)
    page.keyboard.press("u")
    expect_plies(page, 0)

    page.keyboard.press("h")
    expect(page.locator(".chain.advice")).to_have_count(1)
    assert halma.Game().is_legal(page.text_content("#notice span").removeprefix("Try "))
    page.keyboard.press("a")
    expect(page.locator("#lines li")).to_have_count(3)
    expect(page.locator("#score-text")).not_to_be_empty()
    page.keyboard.press("a")
    expect(page.locator(".chain.advice")).to_have_count(0)

    page.route("**/api/position", lambda route: route.abort())
    type_move(page, "b2-d4")
    expect(page.locator("#notice")).to_contain_text("The server does not answer")
    page.unroute("**/api/position")
    page.keyboard.press("Enter")
    expect_plies(page, 2)


def test_a_solved_table_gives_verdicts(visit):
    game = halma.Game("halma,size=4,pieces=3")
    table = halma.solve(game.rules, threads=1)
    page = visit()
    open_game(page, game)
    page.click("#analyse")
    expect(page.locator("#lines .value")).to_have_text(list(map(str, table.verdicts(game).values())))
    move, verdict = next(iter(table.verdicts(game).items()))
    page.mouse.click(*centre(page, f"[data-square={move.start}]"))
    expect(page.locator(f"[data-target={move.end}]")).to_have_text(verdict.result[0].upper())


def test_files_keep_their_words_as_text(visit, tmp_path):
    game = halma.Game("chinese-checkers-3p")
    game.push(game.legal_moves()[0])
    tags = {"A": MARKUP, "B": "Engine (level 2)", MARKUP: MARKUP}
    record = halma.Record(game, tags, {1: MARKUP}, halma.records.Result.forfeit(game, 0, MARKUP))
    path = tmp_path / "two.halma"
    path.write_text(halma.dumps(CHAIN) + "\n" + halma.dumps(record), encoding="utf-16")
    page = visit()
    page.click("#open")
    page.fill("#opening-text", "b2-d4\nb2-d4")
    page.click("#opening [type=submit]")
    expect(page.locator("#opening .error")).to_contain_text("Line 2")
    page.set_input_files("#opening-file", path)
    page.select_option("#opening-game", "1")
    page.click("#opening [type=submit]")

    expect(page.locator(".comment")).to_have_text(MARKUP)
    expect(page.get_by_label("Name of A")).to_have_value(MARKUP)
    expect(page.locator("#players [aria-label='Who plays B']")).to_have_value("2")
    expect(page.locator("img[src=x]")).to_have_count(0)
    assert list(halma.read_records(saved(page, "record"))) == [record]
    assert any(MARKUP in text for text in ElementTree.parse(saved(page, "picture")).getroot().itertext())


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(viewport={"width": 340, "height": 700}, has_touch=True)
    click_move(page, halma.Move("b2", "d4"), page.touchscreen.tap)
    expect_plies(page, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.tap("#to-basilinda")
    expect(page.locator("button.space")).to_have_count(9)
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_engines_play_by_themselves_until_paused_and_a_blocked_player_passes(visit):
    page = visit()
    page.select_option("#players [aria-label='Who plays A']", "1")
    expect(page.locator("[data-key=ply-3]")).to_be_attached()
    page.click("#pause")
    expect(page.locator("#pause")).to_have_text("Let the engine play")
    expect(page.locator("#status")).to_contain_text("to move")

    open_game(page, halma.Game("halma,size=4,pieces=4,directions=4,backward=false", "2AA/B2A/B2A/B1B1 A 13"))
    page.click("#sound")
    page.click("#pass")
    expect_plies(page, 1)
    type_move(page, "c1-b1")
    expect(page.locator("#moves button")).to_have_text(["pass", "c1-b1"])


def test_an_animation_plays_in_a_browser(browser):
    game = CHAIN.copy()
    game.push("a2-e4")
    page = browser.new_page()
    page.set_content(svg.animation(game))

    def flying_piece_at(seconds):
        return page.evaluate(
            """(seconds) => {
                const picture = document.querySelector("svg");
                picture.pauseAnimations();
                picture.setCurrentTime(seconds);
                const mover = picture.querySelector("animateMotion").parentNode;
                const { e, f } = mover.getCTM();
                return getComputedStyle(mover.parentNode).display === "none" ? null : [e, f];
            }""",
            seconds,
        )

    landing = Layout(game.rules).centres["c4"]
    assert flying_piece_at(0.5) is None
    assert flying_piece_at(1.29) == pytest.approx([landing.real, landing.imag], abs=6)
    assert flying_piece_at(1.9) is None
    page.close()


def test_a_stored_game_of_another_release_is_left_alone(visit):
    page = visit()
    page.evaluate("""sessionStorage["halma.game"] = '{"format": 99}'""")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("could not be restored")
    expect_position(page, halma.Game())
    assert json.loads(page.evaluate("sessionStorage['halma.game']")) == {"format": 99}


def test_basilinda_against_the_computer_and_between_two_people(visit, tmp_path):
    page = visit("#basilinda")
    expect(page.locator("#screen-1")).to_be_visible()
    for space in (0, 1, 2, 3, 3, 3, 4, 4):
        page.locator("button.space").nth(space).click()
    page.click("#proceed")
    expect(page.locator("#notice")).to_contain_text("6 men have to be placed, not 5")
    page.locator("button.space").nth(8).click()
    page.click("#proceed")
    expect(page.locator("#screen-1")).to_be_hidden()
    with page.expect_download() as download:
        page.click("#save")
    game = basilinda.Game.load(download.value.path())
    assert str(game.battles[0].placements[0]) == "C C C 3 2 . . . 1"
    expect(page.locator("#army-1 .fallen")).to_have_count(18 - game.men[1])

    basilinda.Game(men=(2, 0)).save(tmp_path / "late.json")
    page.set_input_files("#battle-file", tmp_path / "late.json")
    expect(page.locator("#army-0 .tally")).to_have_text("2 men")
    page.select_option("#commanders [aria-label='Who plays B']", "")
    expect(page.locator("#proceed")).to_have_text("Hide behind the screen")
    page.locator("button.space").first.focus()
    page.keyboard.type("ccc11")
    page.click("#proceed")
    expect(page.locator("#proceed")).to_have_text("I am B")
    page.reload()
    page.click("#proceed")
    expect(page.locator("#spaces-1 button")).to_have_count(9)
    expect(page.locator(".space .figure")).to_have_count(0)  # A's placement is nowhere to be seen
    page.locator("button.space").first.focus()
    page.keyboard.type("k..c...cc")
    page.click("#proceed")
    expect(page.locator("#battle-status")).to_contain_text("A wins")
    expect(page.locator(".dies")).to_have_count(2)


def test_a_long_hop_is_clicked_and_drawn(visit):
    page = visit()
    open_game(page, halma.Game("halma,size=9,pieces=1,hops=long", "9/9/9/9/9/9/A3B4/9/9 A 1"))
    click_move(page, halma.Move("a3", "i3"))
    expect(page.locator("[data-seat=A][data-square=i3]")).to_have_count(1)
    expect(page.locator(".trail .hurdle")).to_have_count(1)


def test_the_last_reply_draws(visit):
    page = visit()
    open_game(page, halma.Game("halma,size=4,pieces=1,equal_moves=true", "3A/4/1B2/4 B 5"))
    expect(page.locator("#status")).to_have_text("B has one move to draw")
    type_move(page, "b2-a1")
    expect(page.locator("#ending-title")).to_have_text("A draw")
    expect(page.locator("#ending-reason")).to_have_text("Both have arrived, in as many moves.")


def test_five_players_and_three_teams(visit):
    page = visit()
    page.click("#new")
    page.select_option("#setup-preset", "chinese-checkers-5p")
    expect(page.locator("#setup-summary")).to_contain_text("Five armies")
    expect(page.locator("#setup-seats li")).to_have_count(5)
    page.click("#setup summary")
    page.fill("#setup-options", "players=6,teams=true")
    page.click("#setup [type=submit]")
    expect(page.locator("#players .partner")).to_have_text([f"with {letter}" for letter in "DEFABC"])
