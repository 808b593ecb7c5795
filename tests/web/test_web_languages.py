"""German, Russian and Chinese: nothing is missing, cut off or left in English."""

import random
import re

import pytest
from playwright.sync_api import expect

import halma
from page_screens import screens
from page_texts import LANGUAGES, catalogue, english_texts
from pages import PHONE, expect_plies, open_game, played, type_move
from web_cases import random_game

PLURAL_FORMS = {"de": 2, "ru": 4, "zh": 1}
GERMAN_TOO = {"Analyse", "Basilinda", "Halma", "Name", "Pause"}
TRANSLATED = "async (messages) => messages.map((await import('./js/words.js')).translated)"


def fields(text):
    return set(re.findall(r"\{(\w+)", text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_text_has_a_translation_with_the_same_fields(language):
    texts, messages = catalogue(language).values()
    assert set(texts) == english_texts()
    assert list(messages) == list(catalogue("de")["messages"])
    for english, own in texts.items():
        assert fields(own) == fields(english)
        assert all(len(forms.split("|")) == PLURAL_FORMS[language] for forms in re.findall(r"\{\w+\|(.*?)\}", own))
        if re.search("[a-z]", re.sub(r"\{\w+\}", "", english)):
            assert own != english or (language == "de" and own in GERMAN_TOO)
    assert all(fields(own) <= fields(english) for english, own in messages.items())


def test_english_has_no_jargon():
    assert [text for text in english_texts() if re.search(r"\b(ply|plies|by lot)\b", text)] == []


def reasons_for_illegal_moves():
    """One message of each shape."""
    chance, shapes = random.Random(1), {}
    variants = ["winther-5x5-6", "ugolki", "csci561,size=6,pieces=6", "halma-8x8,hops=long"]
    for variant in [*variants, "chinese-checkers-73,own_points=true", "halma,size=4,pieces=3,lock_goal=true"]:
        for plies in range(0, 60, 2):
            game = random_game(variant, plies)
            squares, own = game.rules.squares, game.pieces(game.turn)
            moves = [f"{start}-{end}" for start in own for end in squares] + ["pass", "z9-a1", "what"]
            moves += ["-".join([chance.choice(own), *chance.choices(squares, k=2)]) for _ in range(200)]
            for move in [*moves, *(f"{square}-{own[0]}" for square in squares)]:
                if not game.outcome() and not game.is_legal(move):
                    with pytest.raises(halma.MoveError) as raised:
                        game.parse_move(move)
                    message = str(raised.value)
                    shapes[re.sub(r"([a-z]\d+(-|, )?)+|\b[AB]\b", "", message)] = message
    return list(shapes.values())


@pytest.mark.parametrize("language", ["ru", "zh"])  # in which any Latin word stands out; German has the same entries
def test_the_reasons_for_illegal_moves_and_the_names_of_games(visit, language):
    reasons = reasons_for_illegal_moves()
    assert len(reasons) >= 25
    titles = [variant["title"] for variant in halma.describe()["variants"]]
    shown = visit(locale=language).evaluate(TRANSLATED, reasons + titles)
    assert [text for text in shown if re.search("[a-z]{2}", re.sub("pass|what", "", text))] == []


def test_the_browser_chooses_and_the_player_overrules(visit):
    page = visit(locale="ru-RU")
    open_game(page, played("ugolki", "c3-c4"))
    expect(page.locator("#variant-name")).to_have_text("Уголки")
    expect(page.locator("#deadline li")).to_contain_text(["на выход 39 ходов", "на выход 40 ходов"])
    type_move(page, "f6-f7")
    expect(page.locator("#notice span")).to_have_text("Ход f6-f7 невозможен: поле f7 занято")
    page.click("#help")
    expect(page.locator("#helping .if-translated")).to_contain_text("языковой моделью")
    page.keyboard.press("Escape")
    page.select_option("header .language", "de")
    expect(page.locator("#status")).to_have_text("B ist am Zug")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect_plies(page, 1)
    expect(visit(locale="fr-FR").locator("#status")).to_have_text("Your move")


def test_shortcuts_work_on_any_layout(visit):
    page = visit()
    for key, code, is_on in [("ф", "KeyA", True), ("a", "KeyQ", False), ("Process", "KeyA", True)]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
        expect(page.locator("#analysis")).to_be_visible(visible=is_on)


# Each visible text, and whether it leaves its button, the screen or a box that clips it.
TEXTS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const pen = document.createElement("canvas").getContext("2d");
    const texts = [];
    for (const element of root.querySelectorAll(":not(code, kbd, option, .language, .sequel)")) {
        if (!element.checkVisibility()) continue;
        const style = getComputedStyle(element);
        const inside = element.selectedOptions?.[0]?.text ?? element.placeholder;
        if (inside) {
            pen.font = `${style.fontSize} ${style.fontFamily}`;
            const room = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
            const arrow = element.options ? 16 : 0;
            texts.push([element.translate ? inside : "", pen.measureText(inside).width > room - arrow]);
        }
        for (const node of [...element.childNodes].filter((one) => one.data?.trim())) {
            const range = new Range();
            range.selectNode(node);
            const { left, right } = range.getBoundingClientRect();
            let isCut = false;
            for (let box = element; box; box = box.parentElement) {
                const { overflowX } = getComputedStyle(box);
                if (box.id === "setup-games") break;  // which scrolls sideways
                const edges = box.getBoundingClientRect();
                const bounds = overflowX !== "visible" || box.matches("button, label, .card, html");
                isCut ||= bounds && (left < edges.left - 1 || right > edges.right + 1);
            }
            texts.push([node.data, isCut]);
        }
    }
    return texts;
}"""
NOT_WORDS = r"FEN|CSCI|USC|Safari|Python|web|windows-|gbk|big5|\w+=\w+"


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_at_phone_size_no_text_is_cut_off_or_left_in_english(visit, language):
    page, faults = visit("", locale=language, **PHONE), set()
    english = english_texts() - GERMAN_TOO
    for screen in screens(page):
        texts = page.evaluate(TEXTS)
        assert len(texts) > 2
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], screen
        for text, is_cut in texts:
            has_latin = re.search("[a-zA-Z]{3}", re.sub(NOT_WORDS, "", text))
            is_english = {"en": False, "de": text.strip() in english}.get(language, has_latin)
            if is_cut or is_english:
                faults.add((screen, text))
    assert not faults, sorted(faults)
