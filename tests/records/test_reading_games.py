"""Records, move lists and FENs as people type, save and damage them."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halma
from halma import FileError, Game
from halma.records import AssumptionWarning, Result, _lines

FEN = "4BBBA/5BB1/7B/2AA3B/A1A1B3/AA6/1BA5/AB1A4 A 6"

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "unmarked utf-16": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "padded": lambda text: text.replace("\n", " \t\xa0\n  ").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "markdown": lambda text: f"```text\n{text}```\n".encode(),
    "dos end": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.filterwarnings("ignore:assuming that the text is in Windows-1252")
@pytest.mark.parametrize("style", SAVED_AS)
@pytest.mark.parametrize("name", ["format_1.halma", "moves.txt", "position.fen", "input.txt", "grid.txt"])
def test_every_way_of_saving_reads_alike(samples, name, style):
    options = {"corner": "bottom-right", "turn": 1} if name == "grid.txt" else {}
    clean = list(halma.read_records(samples / name, **options))
    saved = SAVED_AS[style]((samples / name).read_text(encoding="utf-8"))
    assert clean
    assert list(halma.read_records(saved, **options)) == clean


def test_a_stream_that_trickles_reads_alike(samples):
    class Trickle(io.BytesIO):
        def read(self, size):
            return super().read(1)

    file = samples / "format_1.halma"
    saved = SAVED_AS["utf-16"](file.read_text(encoding="utf-8"))
    assert list(halma.read_records(Trickle(saved))) == list(halma.read_records(file))


@pytest.mark.parametrize(
    "text",
    [
        "a2-c4 h8-f6 c1-c3-c5",
        "1. a2-c4 h8-f6 2. c1-c5",
        "1.a2-c4 1...h8-f6 2.c1-c3-c5 *",
        "1) A2-C4\n2) H8-F6\n3) C1-C3-C5",
        "1\ta2-c4\th8-f6\n2\tc1-c5",
        "1,a2-c4,h8-f6\n2,c1-c5,",
        "1;a2-c4;h8-f6\n2;c1-c5;",
        "A: a2-c4; B: h8-f6; 2. A: c1-c5",
        "a2 -> c4; h8 -> f6; c1,c5",
        "1. a2-c4; 2. h8-f6; 3. c1-c5;",
        '"a2-c4","h8-f6"\n"c1-c5",""',
        "a2–c4, h8—f6, c1−c3−c5",
        "a2 - c4 h8 -> f6 c1 → c3 → c5",
        "a2c4 h8f6 c1c3c5",
        "a2 c4\nh8 f6\nc1 c3 c5",
        "a2 c4 h8 f6 c1 c3 c5",
        "a2 c4 h8-f6 c1,c5",
        "A: a2-c4\nB: h8-f6\nA: c1-c5",
        "- a2-c4\n- h8-f6\n- c1-c5",
        "a2-c4, h8-f6, c1-c5.",
        "# variant of an old opening\na2-c4! ; good\nh8-f6 // so is this\nc1-c5 {and\nthis}",
    ],
)
def test_ways_to_type_moves(text):
    assert [str(move) for move in halma.loads(text, "halma-8x8").moves] == ["a2-c4", "h8-f6", "c1-c5"]


@pytest.mark.parametrize(
    "line",
    [
        "# variant halma-8x8,vacate=20",
        "#Variant: HALMA-8x8, vacate = 20",
        "variant grasshopper,vacate=20",
        '"# variant halma–8x8,vacate=20",,',
        "[variant “halma-8x8,vacate=20”]",
    ],
)
def test_ways_to_name_the_variant(line):
    assert halma.loads(f"{line}\na2-c4").rules == halma.Rules("halma-8x8,vacate=20")


@pytest.mark.parametrize(
    "text", [FEN, FEN.lower(), f'"{FEN}"', f"FEN: {FEN}", FEN.replace(" ", "\t"), f'[FEN "{FEN}"]']
)
def test_ways_to_give_a_fen(text):
    assert halma.loads(text) == Game("halma-8x8", FEN)


@pytest.mark.parametrize(
    "variant", ["halma", "halma-3p", "halma-4p", "halma-10x10", "chinese-checkers-6p", "halma,size=9,pieces=6"]
)
def test_a_fen_alone_gets_the_plain_game_of_its_board(variant):
    assert halma.loads(Game(variant).fen()) == Game(variant)


def test_a_variant_line_holds_for_the_games_below_it():
    text = f"{FEN}\n# variant winther-8x8-10\n{FEN}\nposition fen {FEN} moves a1-c1\n"
    found = [(str(record.game.rules), len(record.game.moves)) for record in halma.read_records(text.encode())]
    assert found == [("halma-8x8", 0), ("winther-8x8-10", 0), ("winther-8x8-10", 1)]


def test_comments_among_moves():
    text = "{a} 1. b2-d4 { b2-d4 } {c} o15-m13\n{} 2. e1-f1 {d\\}}\n"
    (record,) = halma.read_records(text.encode())
    assert (len(record.game.moves), record.comments) == (3, {0: "a", 1: "b2-d4\nc", 2: "", 3: "d}"})


def test_a_game_may_have_only_comments():
    assert halma.loads('# 1 2 3 4\n[A "x"]') == halma.loads('[A "x"]\n{b2-d4 was planned} *') == Game()
    with pytest.warns(AssumptionWarning, match="this game has no moves, and 'Called off' is a comment"):
        assert halma.loads('[A "x"]\n{Called off}') == Game()


def test_comments_go_to_the_nearest_game():
    text = '# one\n[A "x"]\nb2-d4 !? {two\n lines} * {three}\n\n; four\n[A "y"]\n*\n{five}\n'
    assert [record.comments for record in halma.read_records(text.encode())] == [
        {0: "one", 1: "two\nlines\nthree"},
        {0: "four\nfive"},
    ]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("b2-d4 1–0", Result((0,), "adjudication")),
        ("b2-d4 ½-½", Result((), "adjudication")),
        ('[Result "0-1"]\n[Termination "Resignation"]\nb2-d4', Result((1,), "resignation", 0)),
        ('[Termination "b forfeited: late"]\nb2-d4', Result((0,), "forfeit", 1, "late")),
        ('[Result "1-0"]\n[Termination "abandoned"]\nb2-d4 *', Result((0,), "adjudication", None, "abandoned")),
    ],
)
def test_typed_results(text, result):
    assert [record.result for record in halma.read_records(text.encode())] == [result]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# variant halma-8x8\n\nb1-e1", "line 3: illegal move b1-e1: a hop clears exactly one piece"),
        ("b2-d4\nh8-f6", r"line 2: .*no piece on h8 \(if the game is not halma, name it with variant=\)"),
        ("b2-d4\nhello", "line 2: cannot read 'hello'"),
        ("b2-d4 o15-", "line 1: cannot read 'o15-'"),
        ("b2-d4 (a good move)", "line 1: cannot read 'a'"),
        ("\n# variant halmma", "line 2: unknown variant 'halmma'; did you mean halma"),
        ("# variant halma vacate=40\nb2-d4", "line 1: "),
        ('[A "x"]\n[B x]', "line 2: cannot read the tag"),
        ('[A "x"]\n[A "y"]', "line 2: the tag 'A' is given twice"),
        ('[Format "3"]\n<anything>', "line 1: .*format '3'.*newer release"),
        ('[Variant "halma"]\n[FEN "16/16 A 1"]\n\nb2-d4', "line 2: bad FEN: it has 2 rows"),
        (FEN.replace("7B", "8"), "line 1: .*A has 10, B has 9"),
        (FEN.removesuffix(" A 6"), "line 1: bad FEN: it takes three fields"),
        ("b2-d4 {open\n\n", "line 1: the comment that opens here is not closed"),
        ("b2-d4 {open\no15-m13 {shut}", "line 1: .*not closed with } before the next { on line 2"),
        ('[Result "1-0"]\nb2-d4 0-1', "line 2: the game ends with '0-1', but its Result tag says '1-0'"),
        ('[Result "A wins"]\nb2-d4', "line 1: a result is . or each seat's points, such as 1-0"),
        ('[Termination "goal"]\nb2-d4 1-0', "line 2: .*the moves stop before the game is over"),
        ('[Termination "A resigns"]\nb2-d4 1-0', "line 2: .*has to be 0-1"),
        ('[Termination "C resigns"]\nb2-d4', "line 1: seat has to be from 0 to 1"),
        ("# variant halma,max_moves=1\nb2-d4 o15-m13 1-0", "line 2: .*has to be 1/2-1/2"),
        ("# variant halma,max_moves=1\nb2-d4 o15-m13\nd4-e5", "line 3: the game is over"),
        ('[A "x"]\nb2-d4 *\no15-m13', r"line 3: the game has already ended with \* on line 2"),
        ("J 4,3 2,1\nJ 2,1 4,1\nJ 4,1 4,3\nJ 4,3 2,3\nJ 2,3 2,1", "line 1: this is a CSCI 561 output"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"PK\x03\x04\0\0", "not a text file but a zip"),
        ("b2-d4\n".encode("utf-16")[:-1], "(?i)line 1: .*not valid utf-16"),
        ("b2-d4 \x1b[2J", r"cannot read '\?\[2J'"),
        (" \n", "empty"),
        ("# nothing", "only comments"),
        ('\n# variant halma\n{"moves": ["b2-d4"]}', "line 2: this game has no moves, and '.moves.* is a comment"),
        ('[Variant "halma"]\n{"from": [1, 1],\n"to": [3, 3]}', "line 1: this game has no moves"),
        ("# variant halma\n#1 b2-d4\n#2 o15-m13", "line 1: this game has no moves"),
        ("b2-d4,o15-m13\n#REF!,l16-k16", "line 2: cannot read '#REF!"),
        ("b2-d4,#N/A", "line 1: cannot read '#N/A'"),
        ("b2-d4\n#ДЕЛ/0!", "line 2: cannot read '#"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(text, message):
    with pytest.raises(FileError, match=message):
        halma.loads(text)


def test_a_record_that_is_cut_off_anywhere_is_refused(samples):
    for record in halma.read_records(samples / "format_1.halma"):
        text = halma.dumps(record).rstrip()
        for length in range(len(text)):
            with pytest.raises(FileError):
                halma.loads(text[:length])


def test_the_variant_option_may_not_contradict_the_file(samples):
    assert halma.load(samples / "moves.txt", "grasshopper").fen() == FEN
    with pytest.raises(
        FileError, match=r"moves\.txt, line 1: the file's variant is halma-8x8, but variant= says halma"
    ):
        halma.load(samples / "moves.txt", "halma")


def test_one_game_of_several(samples):
    file = samples / "format_1.halma"
    assert str(halma.load(file, index=2).rules) == "halma-teams"
    with pytest.warns(AssumptionWarning, match="first of its 5 games is meant; index="):
        assert halma.load(file).fen() == FEN
    with pytest.raises(FileError, match="holds 5 games, so it has no index 5"):
        halma.load(file, index=5)
    with pytest.raises(FileError, match="cannot read 'oops'"):
        halma.loads(file.read_bytes() + b"oops")


@pytest.mark.parametrize("path", ["missing.halma", ".", "", "a\0b", None, 3])
def test_what_is_no_file(path):
    with pytest.raises(halma.HalmaError, match=r"cannot read|name of a file|path has to be"):
        halma.load(path)


def test_endless_input_is_refused(monkeypatch):
    class Endless:
        def read(self, size):
            return b"b2-d4 *\n" * 1000

    monkeypatch.setattr(_lines, "MAX_FILE", 100_000)
    with pytest.raises(FileError, match="a file has at most 100,000 bytes"):
        halma.load(Endless())


def test_the_games_above_a_fault_are_yielded():
    records = halma.read_records(b'b2-d4 *\n[Variant "none"]')
    assert len(next(records).game.moves) == 1
    with pytest.raises(FileError, match="line 2: unknown variant"):
        next(records)


@pytest.mark.parametrize(
    ("start", "repeated", "cause"),
    [
        ("b2-d4", "x" * 5_000, "line 1: a line has at most 1,000,000 characters"),
        ("{", "x" * 50_000 + "\n", "a game has at most 20,000,000 characters"),
        ("#", "x" * 50_000 + "\n#", "a game has at most 20,000,000 characters"),
        ("0 0 1 2\n", "0 0 0 0\n", "line 1: a board has 4 to 16 files and ranks"),
    ],
    ids=["line", "comment", "remarks", "grid"],
)
def test_input_past_a_limit_is_refused(start, repeated, cause):
    with pytest.raises(FileError, match=cause):
        halma.loads(start + repeated * 410)


def test_too_many_tags():
    with pytest.raises(FileError, match="line 1001: a game has at most 1,000 tags"):
        halma.loads("".join(f'[T{n} ""]\n' for n in range(1001)))


PIECES = [
    "b2-d4",
    "o15 m13",
    "1.",
    "*",
    "1-0",
    FEN,
    "# variant ",
    "halma",
    '[FEN "',
    '[Result "',
    '"]',
    "GAME",
    "WHITE",
]


@pytest.mark.filterwarnings("ignore:assuming")
@settings(deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*PIECES, *"{}()!\\\n 012.", "\ud800"]) | st.text(max_size=2)).map("".join) | st.binary()
)
def test_anything_gives_a_game_that_survives_or_a_clear_error(text):
    try:
        game = halma.loads(text)
    except FileError:
        return
    assert halma.loads(halma.dumps(game)) == game


def test_published_games_end_on_their_last_move(published):
    files = sorted((published / "games").glob("*.txt"))
    assert files
    for file in files:
        game = halma.load(file)
        assert game.outcome().reason == "goal"
        assert len(game.moves) == len(file.read_text().splitlines()) - 1


@pytest.mark.parametrize(
    "text", ['["b2-d4", "o15-m13"]', "['b2-d4', 'o15-m13']", "[b2d4, o15m13]", '[\n  "b2-d4",\n  "o15-m13"\n]\n']
)
def test_a_printed_list_of_moves_reads(text):
    assert list(map(str, halma.loads(text).moves)) == ["b2-d4", "o15-m13"]


@pytest.mark.parametrize("text", ["{\\rtf1\\ansi{\\fonttbl Helvetica;}\nb2-d4}", "%PDF-1.7\n1 0 obj"])
def test_a_word_processors_file_is_named_for_what_it_is(text):
    with pytest.raises(FileError, match="as plain text"):
        halma.loads(text)
