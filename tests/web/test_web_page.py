"""The page, used as a player uses it, in the system's Chromium."""

import os
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import halma
from halma import basilinda, svg
from halma.svg._layout import Layout
from pages import (
    CHAIN,
    MARKUP,
    PHONE,
    centre,
    click_move,
    expect_plies,
    expect_position,
    exported,
    needs_the_server,
    open_game,
    played,
    saved,
    type_move,
)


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
    page.locator("#board .lifted").evaluate("""(layer) => new MutationObserver(() => {
        window.flown ||= layer.querySelector("[data-square=e4]")?.getAnimations().length;
    }).observe(layer, { childList: true })""")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pieces > [data-square=e4]")).to_have_count(1)
    assert page.evaluate("flown") == 1

    type_move(page, "h8-h1")
    expect(page.locator("#notice")).to_contain_text("Illegal move h8-h1")
    page.click("#first")
    expect_position(page, CHAIN)
    type_move(page, "a4-a5")
    expect(page.locator("#moves button")).to_contain_text(["a2-e4", "a4-a5"])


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
    expect_position(page, halma.Game())

    page.keyboard.press("h")
    expect(page.locator(".chain.advice")).to_have_count(1)
    assert halma.Game().is_legal(page.text_content("#notice span").removeprefix("Try "))
    page.keyboard.press("a")
    expect(page.locator("#lines li")).to_have_count(3)
    expect(page.locator("#score-text")).not_to_be_empty()
    page.keyboard.press("a")
    expect(page.locator(".chain.advice")).to_have_count(0)

    type_move(page, "e1-f1")
    expect_plies(page, 4)
    expect(page.locator("#moves .variation button")).to_contain_text(["b2-d4", ""])


@needs_the_server
def test_a_server_that_is_away_loses_nothing(visit):
    page = visit()
    page.route("**/api/position", lambda route: route.abort())
    type_move(page, "b2-d4")
    expect(page.locator("#notice")).to_contain_text("The server does not answer")
    page.unroute("**/api/position")
    page.keyboard.press("Enter")
    expect_plies(page, 2)


@needs_the_server
def test_a_solved_table_gives_verdicts(visit):
    game = halma.Game("halma,size=4,pieces=3")
    table = halma.solve(game.rules, threads=1)
    page = visit()
    open_game(page, game)
    page.click("#analyse")
    in_moves = [
        one.result + (f" in {(one.plies + 1) // 2}" if one.plies else "") for one in table.verdicts(game).values()
    ]
    expect(page.locator("#lines .value")).to_have_text(in_moves)
    move, verdict = next(iter(table.verdicts(game).items()))
    page.mouse.click(*centre(page, f"[data-square={move.start}]"))
    expect(page.locator(f"[data-target={move.end}]")).to_have_text(verdict.result[0].upper())


def test_moves_are_typed_with_a_colon_or_in_cyrillic(visit):
    page, game = visit(), halma.Game("halma-8x8")
    open_game(page, game)
    for text, move in (("b1:d3", "b1-d3"), ("\u04358-\u04357", "e8-e7")):
        type_move(page, text)
        game.push(move)
        expect_position(page, game)


def test_a_code_page_is_named_or_stated(visit, tmp_path):
    name, path = "Первый игрок", tmp_path / "old.halma"
    path.write_text(halma.dumps(halma.Record(CHAIN, {"A": name})), "cp1251")
    page = visit()
    page.click("#open")
    page.set_input_files("#opening-file", path)
    if "HALMA_SITE" in os.environ:
        expect(page.locator("#opening .error")).to_contain_text("with the field “Encoding” of Open")
        expect(page.locator("#opening-encoding")).to_be_visible()
        page.keyboard.press("Escape")
    else:
        expect(page.locator("#notice")).to_contain_text(re.compile(f"Assuming that .*{name}"))
    page.click("#open")
    page.evaluate("document.getElementById('opening-more').open = true")
    page.fill("#opening-encoding", "koi8-r")
    page.set_input_files("#opening-file", path)
    expect(page.get_by_label("Name of A")).to_have_value(name.encode("cp1251").decode("koi8-r"))
    expect(page.locator("#notice")).to_be_hidden()


@needs_the_server
def test_a_diagram_opens_with_what_it_does_not_say(visit):
    game = played("halma-8x8", "b1-d3")
    page = visit()
    page.click("#open")
    page.fill("#opening-text", str(game).rpartition("\n")[0])
    page.click("#opening summary")
    page.fill("#opening-turn", "B")
    page.fill("#opening-move_number", "9")
    page.click("#opening [type=submit]")
    expect(page.locator("#notice")).to_contain_text("Assuming that the variant is halma-8x8")
    assert exported(page).game.fen() == game.fen().replace(" B 1", " B 9")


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


@pytest.mark.parametrize("viewport", [PHONE["viewport"], {"width": 1280, "height": 720}])
def test_a_tall_board_fits_the_screen_and_leaves_room_for_the_status(visit, viewport):
    page = visit(viewport=viewport)
    open_game(page, halma.Game("halma,size=4x16,pieces=3"))
    expect(page.locator("#board svg")).to_be_in_viewport(ratio=1)
    assert page.locator("#halma .headline").bounding_box()["width"] >= 300


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(viewport={"width": 340, "height": 700}, has_touch=True)
    click_move(page, halma.Move("b2", "d4"), page.touchscreen.tap)
    expect_plies(page, 2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.tap("#to-basilinda")
    expect(page.locator("#basilinda")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_engines_play_by_themselves_until_paused_and_a_blocked_player_passes(visit):
    page = visit()
    page.select_option("#players [aria-label='Who plays A']", "1")
    expect(page.locator("[data-key=node-3]")).to_be_attached()
    page.click("#pause")
    expect(page.locator("#pause")).to_have_text("Resume")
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
            """async (seconds) => {
                const picture = document.querySelector("svg");
                picture.pauseAnimations();
                picture.setCurrentTime(seconds);
                await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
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


@needs_the_server
def test_basilinda_against_the_computer_and_between_two_people(visit, tmp_path):
    page = visit("#basilinda")
    expect(page.locator("#screen-1")).to_be_visible()
    expect(page.locator("#basilinda > .if-static")).to_be_hidden()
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


@needs_the_server
def test_a_replaced_game_of_basilinda_waits_in_the_bin(visit):
    page = visit("#basilinda")
    page.locator("button.space").first.focus()
    page.keyboard.type("ccc33")
    page.click("#proceed")
    expect(page.locator("#battles > li")).to_have_count(1)
    battle = page.locator("#battles").inner_text()
    page.click("#new")
    expect(page.locator("#battles > li")).to_have_count(0)
    page.reload()
    page.click("#battle-bin summary")
    expect(page.locator("#battle-bin li")).to_contain_text("1 battle,")
    page.dblclick("#battle-bin li button")
    expect(page.locator("#battles")).to_have_text(battle, use_inner_text=True)
    expect(page.locator("#battle-bin")).to_be_hidden()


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
    page.get_by_role("radio", name="Chinese Checkers", exact=True).check()
    page.select_option("#setup-players", "5")
    expect(page.locator("#setup-seats li")).to_have_count(5)
    expect(page.locator("#setup-teams")).to_be_disabled()
    page.select_option("#setup-players", "6")
    page.check("#setup-teams")
    expect(page.locator("#setup-rules")).to_contain_text("A with D, B with E, C with F")
    expect(page.locator("#setup-play_on")).to_be_disabled()
    page.click("#setup [type=submit]")
    expect(page.locator("#players .partner")).to_have_text([f"with {letter}" for letter in "DEFABC"])


@pytest.mark.parametrize(
    ("game", "options"),
    [("diamond", ""), ("chinese-checkers-73", "homes=0-2"), ("halma", "size=5x12,camp=5-5")],
)
def test_other_boards_are_set_up_edited_and_played(visit, game, options):
    start = halma.Game(halma.Rules(f"{game},{options}".strip(",")).for_match())
    page = visit()
    page.click("#new")
    page.check(f"#setup-games [value={game}]")
    page.click("#setup summary")
    page.fill("#setup-options", options)
    expect(page.locator(f"#setup-games :checked + [data-variant='{start.rules}'] svg")).to_be_visible()
    page.click("#setup-edit")
    move = start.legal_moves()[-1]
    page.mouse.click(*centre(page, f"#editing [data-square={move.start}]"))
    page.mouse.click(*place_of(page, "#editing-board", start.rules, move.end))
    page.click("#editing [type=submit]")
    expect(page.locator("#editing")).to_be_hidden()
    page.click("#setup [type=submit]")

    start.push(move)
    edited = halma.Game.from_pieces(start.rules, map(start.pieces, range(start.rules.players)))
    expect_position(page, edited)
    click_move(page, edited.legal_moves()[-1])
    expect_plies(page, edited.rules.players)
    saved_game = exported(page).game
    assert (saved_game.rules, saved_game.first_fen()) == (edited.rules, edited.fen())
    assert saved_game.moves[0] == edited.legal_moves()[-1]


def place_of(page, board, rules, square):
    box, layout = page.locator(f"{board} svg").bounding_box(), Layout(rules)
    point = layout.centres[square] * box["width"] / layout.width
    return box["x"] + point.real, box["y"] + point.imag


def test_the_original_rules_are_chosen_without_syntax(visit):
    page = visit(script="Math.random = () => 0.6")
    page.click("#new")
    page.check("#setup-vacate")
    page.select_option("#setup-players", "4")
    for switch in ("play_on", "lot"):
        page.check(f"#setup-{switch}")
    for seat in "BCD":
        page.select_option(f"#setup [aria-label='Who plays {seat}']", "0")
    expect(page.locator("#setup-rules")).to_contain_text("after 40 moves is out")
    page.click("#setup summary")
    page.fill("#setup-options", "pieces=99")
    expect(page.locator("#setup .error")).to_contain_text("99")
    page.fill("#setup-options", "")
    page.click("#setup [type=submit]")
    expect(page.locator("#deadline li")).to_contain_text(["13 at home, 40 moves to leave"] * 4)
    assert exported(page).game.rules == halma.Rules("halma-4p,vacate=40,play_on=true,first=C")


def test_pieces_at_risk_and_a_forced_jump_are_shown(visit):
    page = visit()
    open_game(page, halma.Game("halma,size=6,pieces=3,vacate=40", "6/2BB2/3B2/2A3/A5/A5 B 38"))
    expect(page.locator("#deadline li")).to_have_text(["A2 at home, 2 moves to leave"])
    expect(page.locator("#board .risk circle")).to_have_count(2)
    open_game(page, halma.Game("halma,size=4,pieces=1,forced_jump=true", "4/4/1B2/A3 A 7"))
    expect(page.locator("#status")).to_have_text("A has to jump")
    expect(page.locator(".chain.forced")).to_have_count(1)


def test_the_editor_sets_up_a_position(visit):
    page = visit()
    open_game(page, played("halma,size=4,pieces=1", "a1-a2"))
    page.click("#edit")
    page.mouse.click(*centre(page, "#editing [data-square=d4]"))
    page.mouse.click(centre(page, "#editing [data-square=d4]")[0], centre(page, "#editing [data-square=a2]")[1])
    page.focus("#editing-board")
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.press("#editing-number", "ControlOrMeta+a")
    page.keyboard.type("9")
    page.click("#editing [type=submit]")
    expect_plies(page, 0)
    assert exported(page).game.fen() == "4/4/1A1B/4 B 9"
    page.click("#games")
    expect(page.locator("#shelf-games li")).to_have_count(2)


def test_a_finger_misses_a_little_and_taps_a_chain_hop_by_hop(visit):
    page = visit(**PHONE)

    def tap(selector, miss=0):
        x, y = centre(page, selector)
        page.touchscreen.tap(x + miss, y)

    open_game(page, CHAIN)
    for last, path in (("e4", "a2-c4-e4"), ("c4", "a2-c4")):
        tap("#board [data-square=a2]")
        tap("[data-target=c4]")
        expect(page.locator("#stop")).to_have_text("Stop on c4")
        tap(f"[data-target={last}]")
        expect(page.locator("#moves [aria-current]")).to_have_attribute("title", path)
        page.tap("#first")
        expect_position(page, CHAIN)

    open_game(page, halma.Game("halma,pieces=1", "15B/16/16/16/16/16/16/7A8/16/16/16/16/16/16/16/16 A 1"))
    tap("#board [data-square=h9]", miss=26)
    tap("[data-target=i9]", miss=24)
    expect(page.locator("#moves button")).to_have_text("h9-i9")
    width = page.locator("#board [data-square=i9]").bounding_box()["width"]
    page.tap("#zoom")
    assert page.locator("#board [data-square=i9]").bounding_box()["width"] > 1.8 * width


def test_a_clock_runs_out_and_games_end_by_resigning_or_agreeing(visit):
    page = visit(script="performance.now = () => Performance.prototype.now.call(performance) + (window.skipped ?? 0)")
    page.click("#new")
    page.select_option("#setup-clock", "60+1")
    page.select_option("#setup [aria-label='Who plays B']", "0")
    page.click("#setup [type=submit]")
    expect(page.locator("#clocks time")).to_have_text(["1:00", "1:00"])
    type_move(page, "b2-d4")
    expect(page.locator("#clocks .running")).to_contain_text("B")
    page.evaluate("skipped = 30_000")
    page.reload()
    expect(page.locator("#clocks time")).to_have_text(["1:01", re.compile("0:[0-2]")])
    page.evaluate("skipped = 30_000")
    expect(page.locator("#ending-reason")).to_have_text("B forfeits: out of time.")
    assert str(exported(page).result) == "A wins (B forfeits: out of time)"

    page.click("#undo")
    page.click("#resign")
    expect(page.locator("#ending-reason")).to_have_text("B resigns.")
    page.click("#undo")
    page.click("#draw")
    page.click("#notice >> text=Accept")
    expect(page.locator("#ending-title")).to_have_text("A draw")
    assert exported(page).result.winners == ()


@pytest.mark.parametrize(("fen", "answer"), [("4/4/B3/2A1 A 5", "declines"), ("3B/4/2A1/4 A 5", "A draw")])
def test_an_engine_takes_a_draw_only_if_it_is_not_ahead(visit, fen, answer):
    page = visit()
    open_game(page, halma.Record(halma.Game("halma,size=4,pieces=1", fen), {"B": "Engine (level 2)"}))
    page.click("#draw")
    expect(page.locator("#notice:visible, #ending:visible")).to_contain_text(answer)


def test_a_new_game_cannot_be_spoilt_unless_the_box_is_cleared(visit):
    page = visit()
    assert str(exported(page).game.rules) == "halma,win=filled"
    for clears, variant in (True, "halma-8x8"), (False, "halma-8x8,win=filled"):
        page.click("#new")
        page.check("#setup-games [value=halma-8x8]")
        expect(page.locator("#setup-win")).to_be_checked()
        if clears:
            page.check("#setup-vacate")
            expect(page.locator("#setup-win")).not_to_be_checked()
            page.uncheck("#setup-vacate")
            expect(page.locator("#setup-win")).to_be_checked()
            page.uncheck("#setup-win")
            expect(page.locator("#setup-rules")).to_contain_text("Bring all your 10 pieces")
        page.click("#setup [type=submit]")
        expect(page.locator("#setup")).to_be_hidden()
        assert str(exported(page).game.rules) == variant
