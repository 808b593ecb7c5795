"""Files as people bring them, each also saved and typed in other ways."""

import re

import pytest

import halma
from halma import FileError, Game
from halma.records import scan

STAR = "1/BB/2B/BBBB/6BBB4/12/11/10/9/10/11/12/5AA1A4/AAAA/A2/AA/1 A 1"


def played(variant, moves):
    game = Game(variant)
    for move in moves.split():
        game.push(move)
    return game


CASES = {
    "square-numbers.txt": ({}, [played("halma-8x8", "a2-c4 g6-f5 a1-c5 g8-e4")]),
    "star-diagram.txt": ({"corner": "top"}, [Game("chinese-checkers", STAR)]),
    "windows-1251.halma": ({}, [played("ugolki", "a3-a4 g6-e6 a4-a3 g7-e5")]),
    "hole-numbers.txt": ({}, [played("chinese-checkers", "c3-g5 c15-i13 a1-i5 a15-e13 c4-f6 a17-g13")]),
    "axial.txt": (
        {"variant": "chinese-checkers"},
        [played("chinese-checkers", "a3-g5 a14-f13 b3-h5 f13-f12 a1-e5 c14-h13")],
    ),
    "colons.txt": ({}, [played("ugolki", "c2-c4 f7-f5 c4-b4 g7-e5 a2-c4 g6-e4")]),
    "cyrillic-files.txt": ({}, [played("ugolki", "c3-d3 f7-f5 b2-d4 g7-e5 c1-e3 g6-c4")]),
    "grid-with-size.txt": (
        {"corner": "top-left"},
        [Game("halma-8x8", "4BB2/5BBB/3BB1BB/2A4B/AA6/1A6/AAA5/1AAA4 A 1")],
    ),
    "grid-of-four.txt": ({}, [Game("halma-4p,size=8,pieces=6")]),
    "grid-with-camps.txt": ({}, [Game("ugolki-3x4")]),
    "variant-by-title.halma": ({}, [played("chinese-checkers", "a3-g5 c15-g13")]),
    "game-without-moves.halma": ({}, [Game("halma-8x8"), played("halma-8x8", "a4-a5 h8-f6")]),
}

STYLES = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": lambda text: text.rstrip(),
    "upper": str.upper,
    "lower": str.lower,
    "wide": lambda text: text.replace(" ", "  ").replace("\n", " \n "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no indent": lambda text: re.sub(r"(?m)^ +", "", text),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
    "title": lambda text: "My game\n" + text,
    "title with numbers": lambda text: "Round 2, board 14: Ann - Bob (2026-01-31)\n\n" + text,
    "underlined title": lambda text: "A vs B\n======\n" + text,
    "date": lambda text: "2026-01-31\n" + text,
    "title in brackets": lambda text: "(Club night)\n" + text,
    "comment": lambda text: "# from the club\n" + text,
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", CASES)
def test_each_case_in_each_style(samples, name, style):
    options, games = CASES[name]
    encoding = "cp1251" if "1251" in name else "utf-8"
    text = STYLES[style]((samples / "cases" / name).read_text(encoding))
    assert [entry.record.game for entry in scan(text.encode(encoding), **options)] == games


@pytest.mark.parametrize(
    "text",
    [
        "b2-d4 8 26",
        "b2-d4\n8\n26\no15-m13",
        "1,b2-d4,35\n2,o15-m13,12",
        "b2-d4 7 *",
        "# variant halma\n7",
        "12 13 14",
        "# variant halma\n8. 26.",
    ],
)
def test_no_number_is_dropped(text):
    with pytest.raises(FileError, match=r"line \d"):
        halma.loads(text)


@pytest.mark.parametrize("text", ["1\nb2-d4\no15-m13", "1. b2-d4 o15-m13\n2.\n3.", "1 A: b2-d4 2 B: o15-m13"])
def test_the_numbers_of_moves_are_no_squares(text):
    assert len(halma.loads(text).moves) == 2


def test_a_title_is_kept_and_stated():
    (entry,) = scan("Кубок клуба\nAnn v Bob\nb2-d4".encode())
    assert entry.record.comments == {0: "Кубок клуба\nAnn v Bob"}
    assert entry.assumptions == [f"line {line} is a title, which is kept as a comment" for line in (1, 2)]


@pytest.mark.parametrize(
    "text",
    ["My game", "My game\n*", "# variant halma\nMy game", "White: b2-d4\nd4-e5", "b2-d\nd4-e5", "one\n" * 4 + "b2-d4"],
)
def test_what_is_no_title(text):
    with pytest.raises(FileError, match="cannot read"):
        halma.loads(text, "halma,players=1" if "d4-e5" in text else None)


@pytest.mark.parametrize("form", ["{}:{}:{}", "{} : {} : {}", "{}-{}-{}", "{} {} {}", "{}{}{}", "{0}:{1} {1}:{2}"])
@pytest.mark.parametrize("letters", ["ccc", "\u0441cc", "c\u0421c", "cc\u0441", "\u0441\u0441\u0441"])
def test_colons_and_cyrillic_letters(form, letters):
    chain = form.format(*map("".join, zip(letters, "135", strict=True)))
    expected = played("halma-8x8", "a2-c4 h8-f6 c1-c5")
    assert halma.loads(f"\u04302:c4 \u041d8-f6 {chain}", "halma-8x8") == expected
    if "{0}" not in form:
        assert played("halma-8x8", "a2-c4 h8-f6").parse_move(chain) == expected.moves[-1]


def test_cyrillic_words_stay_cyrillic():
    (record,) = halma.read_records("\u04412-\u04354 {\u04412 ход}".encode())
    assert record.comments == {1: "\u04412 ход"}


def test_variants_by_title():
    assert halma.loads("# variant Chinese Checkers for three\na3-g5").rules == halma.Rules("chinese-checkers-3p")
    fen = Game("halma-8x8").fen()
    (entry,) = scan(f'[Variant "From Position"]\n[FEN "{fen}"]\n*'.encode())
    assert (entry.record.game, entry.variant_assumed) == (Game("halma-8x8"), True)
    with pytest.raises(FileError, match=r"line 1: .*needs a FEN"):
        halma.loads('[Variant "From Position"]\nb2-d4')


def test_tags_go_to_their_own_game():
    text = '[Event "one"]\n\n[Site "two"]\n[Event "two"]\n\n[Round "2"]\nb2-d4 *'
    assert [record.tags for record in halma.read_records(text.encode())] == [
        {"Event": "one"},
        {"Site": "two", "Event": "two", "Round": "2"},
    ]


@pytest.mark.parametrize("said", [r"C:\new\table", r"\\server\u00e9", "ends with \\", r"¯\_(ツ)_/¯"])
def test_a_foreign_backslash_stays(said):
    (record,) = halma.read_records(f'[Site "C:\\new \\"x\\""]\n1. b2-d4 {{{said}}} o15-m13 {{next}} *'.encode())
    assert (record.comments, record.tags) == ({1: said, 2: "next"}, {"Site": 'C:\\new "x"'})
    assert list(halma.read_records(halma.dumps(record).encode())) == [record]
