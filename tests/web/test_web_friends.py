"""A game with a friend on another device, by links alone."""

import pytest
from playwright.sync_api import expect

import halma
from pages import expect_plies, expect_position, exported, link, open_game, played, stored_games, type_move


def sent(page):
    page.click("#send")
    expect(page.locator("#saving-local")).to_be_visible()
    code = page.input_value("#saving-link")
    page.keyboard.press("Escape")
    return code


def follow(page, code):
    page.evaluate("(code) => { location.hash = code; }", code)
    page.wait_for_function("() => location.hash === '#play'")


def is_at_the_bottom(page, seat):
    own, other = (page.locator(f"#board [data-seat={one}]").bounding_box()["y"] for one in (seat, "AB"[seat == "A"]))
    return own > other


def test_two_profiles_finish_a_game_by_links_and_each_holds_one_game(visit):
    first = visit()
    first.click("#new")
    first.click("#setup summary")
    first.fill("#setup-options", "size=5,pieces=1")
    first.select_option("#setup [aria-label='Who plays B']", label="Friend, by links")
    first.click("#setup [type=submit]")
    expect(first.locator("#board [data-seat]")).to_have_count(2)
    expect(first.locator("#send")).to_be_hidden()
    type_move(first, "a1-a2")
    pages = [first, visit(sent(first))]
    assert is_at_the_bottom(pages[0], "A")
    assert is_at_the_bottom(pages[1], "B")

    game = played("halma,size=5,pieces=1,win=filled", "a1-a2")
    for move in ("e5-e4", "a2-b3", "e4-e3", "b3-c4", "e3-e2", "c4-d5", "e2-e1", "d5-e5"):
        mover = game.turn
        expect(pages[mover].locator("#status")).to_have_text("Your move")
        type_move(pages[mover], move)
        game.push(move)
        code = sent(pages[mover])
        other = pages[1 - mover]
        if mover:  # a link from a message opens in a new tab
            pages[0] = other.context.new_page()
            pages[0].goto(other.url.partition("#")[0] + code)
            expect_plies(other, len(game.moves))
            other.close()
        else:  # and a code is pasted
            other.click("#open")
            other.fill("#opening-text", f" {code}\n")
            other.click("#opening [type=submit]")
        expect_plies(pages[1 - mover], len(game.moves))

    for page, title in zip(pages, ("You win!", "A wins"), strict=True):
        expect(page.locator("#ending-title")).to_have_text(title)
        assert exported(page).game == game
        assert "GameId" not in exported(page).tags
        assert stored_games(page) == 1
    expect(pages[1].locator("#send")).to_be_hidden()


def named(key, *moves, variant="halma-8x8"):
    return link(halma.dumps(halma.Record(played(variant, *moves), {"GameId": key} if key else {})).encode())


@pytest.mark.parametrize("key", ["1-2", None], ids=["with a key", "from an earlier release"])
def test_a_link_that_extends_a_game_continues_it_and_an_old_one_changes_nothing(visit, key):
    page = visit(named(key, "b1-d3"))
    page.click("#comment")
    page.keyboard.type("mine")
    page.keyboard.press("Escape")
    expect(page.locator("#moves .comment")).to_have_text("mine")
    for moves in (["b1-d3", "g8-e6", "d1-e1"], ["b1-d3", "g8-e6"]):
        follow(page, named(key, *moves))
        expect_position(page, played("halma-8x8", "b1-d3", "g8-e6", "d1-e1"))
    expect(page.locator("#notice")).to_contain_text("an old one")
    assert (stored_games(page), exported(page).comments) == (1, {1: "mine"})


def test_other_moves_become_the_game_and_another_game_stays_apart(visit):
    page = visit(named("1-2", "b1-d3", "g8-e6"))
    follow(page, named("1-2", "b1-d3", "h5-h4", "d1-e1"))
    expect(page.locator("#notice")).to_contain_text("kept as a variation")
    assert halma.dumps(exported(page)).endswith("1. b1-d3 h5-h4 (1... g8-e6) 2. d1-e1 *\n")
    others = [named("3-4", "b1-d3", "h5-h4", "d1-e1"), named("1-2", "c3-c4", variant="ugolki"), named("../x", "a4-a5")]
    for count, code in enumerate(others, 2):
        follow(page, code)
        assert stored_games(page) == count


def test_only_an_address_that_a_friend_can_reach_is_offered(visit):
    reachable = ["https://example.org/halma/", "http://192.168.1.7:8884/", "http://localhost.example.org/"]
    own = ["http://localhost:8884/", "http://127.0.0.2/", "http://[::1]:1/", "http://0.0.0.0/", "http://a.localhost/"]
    make = "async (all) => { const { linkTo } = await import('./js/game/links.js');"
    links = visit().evaluate(make + "return Promise.all(all.map((one) => linkTo('', one))) }", reachable + own)
    assert [one.partition("#game1=")[0] for one in links] == reachable + [""] * len(own)


def test_under_play_on_the_others_go_on_after_a_resignation(visit):
    page = visit()
    open_game(page, halma.Record(halma.Game("chinese-checkers-3p,play_on=true"), {"A": "Zoë"}))
    page.click("#resign")
    expect(page.locator("#status")).to_have_text("B to move")
    expect(page.locator("#players .partner")).to_have_text(["gave up", "", ""])
    record = exported(page)
    assert (record.result, record.comments, len(record.game.moves)) == (None, {0: "Zoë resigns."}, 1)
    page.reload()
    page.click("#resign")
    expect(page.locator("#ending-reason")).to_have_text("The others have given up.")
    assert exported(page).result.winners == (2,)
