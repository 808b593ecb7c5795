"""Diagrams as other programs and people draw them."""

import json

import pytest

import halma
from halma import FileError, Game
from halma.records import scan

SMALL = Game("halma,size=5,pieces=3", "3BB/3B1/5/A1A2/A4 A 1")
ROWS = ["...22", "...2.", ".....", "1.1..", "1...."]


def read(text, variant=None, **options):
    (entry,) = scan(text.encode(), variant, **options)
    return entry


def played(variant, plies):
    game = Game(variant)
    for _ in range(plies):
        game.push(game.legal_moves()[-1])
    return game


def bare(game):
    return "".join(line for line in halma.dumps(game, "grid").splitlines(keepends=True) if not line.startswith("#"))


def framed(rule, form, between=" ", empty="."):
    return "\n".join([rule, *(form.format(between.join(row.replace(".", empty))) + f"\n{rule}" for row in ROWS)])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["5", *ROWS]),
        "\n".join(["5x5", *ROWS, "01234"]),
        "\n".join(["  abcde", *(f"{5 - y} {row} {5 - y}" for y, row in enumerate(ROWS)), "  abcde"]),
        "\n".join([",0,1,2,3,4", *(f"{y},{','.join(row)}" for y, row in enumerate(ROWS))]),
        "\n".join(["   1 2 3 4 5", *(f"{y}: {' '.join(row)}" for y, row in zip("ABCDE", ROWS, strict=True))]),
        framed("+---+---+---+---+---+", "| {} |", " | ", " "),
        framed("├───┼───┼───┼───┼───┤", "│ {} │", " │ "),
        framed("-----------", "|{}|"),
        framed("", "[{}]", "][", " "),
        framed("", "{}", "", "-"),
        framed("", "{}").replace(".", "None").replace("1", "Black").replace("2", "White"),
        "board = " + str([list(row) for row in ROWS]),
        json.dumps([[int(cell) for cell in row.replace(".", "0")] for row in ROWS], indent=2),
        "int board[5][5] = {\n" + framed("", "  {{{}}},", ", ", "0") + "};",
        "\n".join(",".join(row).replace(".", "") for row in ROWS),
        "\r\n".join("\t".join(row).replace(".", "") for row in ROWS),
        "\n".join(f"Row {y + 1}: {' '.join(row)}" for y, row in enumerate(ROWS)),
        "\n".join(['[Variant "halma,size=5,pieces=3"]', *ROWS]),
    ],
)
def test_labels_and_frames(text):
    assert read(text, corner="bottom-left").record.game == SMALL


def test_labels_name_the_corner_of_an_early_position():
    text = "\n".join([*(f"{5 - y} {row}" for y, row in enumerate(ROWS)), "  a b c d e"])
    assert read(text).record.game == SMALL
    assert "at the labels' a1" in read(text).assumptions[0]
    with pytest.raises(FileError, match="corner="):
        read(text.replace("1.1..", "2.2..").replace("1....", "2....").replace("...22", "...11").replace("2.\n", "1.\n"))


@pytest.mark.parametrize(
    "caption", ["Player 2 to move", "B to play.", "Turn: B", "Player 2's turn", "Player: 1", "# 2 to move"]
)
def test_a_caption_gives_the_turn(caption):
    entry = read("\n".join([*ROWS, caption]), corner="bottom-left")
    assert (entry.record.game.turn, entry.assumptions) == (1, [])


@pytest.mark.parametrize(
    "variant",
    [
        "halma-8x8,camp=4-4-1",
        "halma,size=9,pieces=6,players=3",
        "chinese-checkers-5p",
        "chinese-checkers-15",
        "diamond",
        "chinese-checkers,point=2",
        "halma,size=5x12,camp=5-5",
    ],
)
def test_a_start_gives_its_variant_away(variant):
    upside_down = "\n".join(bare(Game(variant)).splitlines()[::-1])
    assert read(upside_down).record.game == Game(variant)


def test_a_start_gives_its_homes_away():
    game = Game("chinese-checkers,homes=0-2")
    assert read(str(game)).record.game == read(bare(game)).record.game == game


def test_players_are_seated_as_they_stand_at_the_start():
    entry = read(bare(Game("halma-4p")).translate(str.maketrans("23", "32")))
    assert entry.record.game == Game("halma-4p")
    assert "'3' is player 2, '2' is player 3" in entry.assumptions[0]


@pytest.mark.parametrize("variant", ["halma-4p", "chinese-checkers-3p", "chinese-checkers-6p"])
def test_the_order_of_play_is_found_and_can_be_given(variant):
    game = played(variant, 2 * Game(variant).rules.players)
    corner = "top" if game.rules.star else "top-left"
    upside_down = "\n".join(bare(game).splitlines()[::-1])
    entry = read(upside_down, corner=corner, move_number=3)
    assert entry.record.game.fen() == game.fen()
    other = entry.assumptions[0].split()[-1]
    assert read(upside_down, corner=other, move_number=3).record.game.fen() != game.fen()


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers"])
def test_a_printed_array(variant):
    game = played(variant, 4)
    corner = "top" if game.rules.star else "top-left"
    assert read(repr(game.to_array()), corner=corner, move_number=3).record.game.fen() == game.fen()


@pytest.mark.parametrize(
    ("cells", "between"), [(".12", "-"), ("o12", " - "), (".#@", " "), (".%&", " "), (["[ ]", "[1]", "[2]"], " ")]
)
def test_styles_of_star(cells, between):
    game = played("chinese-checkers", 6)
    rows = [between.join(cells[int(cell)] for cell in row.split()).center(60) for row in bare(game).splitlines()]
    assert read("\n".join(rows), corner="bottom", move_number=4).record.game.fen() == game.fen()


def test_labels_in_hexadecimal():
    rows = (f"{y:X} {row}" for y, row in enumerate(bare(Game("halma")).splitlines()))
    assert read("\n".join([" ".join("0123456789ABCDEF"), *rows])).record.game == Game("halma")


def test_a_caption_that_names_no_army_is_kept():
    entry = read("\n".join([*ROWS, "White to move"]), corner="bottom-left")
    assert entry.record.comments == {0: "White to move"}
    assert "turn= changes that" in entry.assumptions[0]


def test_an_outcome_that_a_position_cannot_show_is_kept():
    game = halma.loads("a4-a5 h5-h4 a5-a4 h4-h5 " * 2, "halma-8x8")
    record = read(str(game)).record
    assert (record.game.fen(), record.comments) == (game.fen(), {0: "draw (repetition)"})


def test_a_rhombus_is_known_by_its_slant():
    assert read(str(played("chinese-checkers-81", 3))).record.game.rules.options["directions"] == 6


def test_the_move_number(cli):
    game = played("ugolki", 6)
    arguments = ["convert", "-", "--to", "fen", "--variant", "ugolki", "--corner", "bottom-left", "--turn", "A"]
    assert "move 1, which matters under vacate; --move-number" in cli(*arguments, typed=bare(game)).err
    done = cli(*arguments, "--move-number", 4, typed=bare(game))
    assert (done.out.splitlines()[-1], done.err) == (game.fen(), "")


def test_a_title_is_kept_and_stated():
    entry = read("\n".join(["Problem 12", *ROWS]), corner="bottom-left", turn=1)
    assert (entry.record.comments, entry.assumptions) == ({0: "Problem 12"}, ["the text on line 1 is a comment"])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["6 6", *ROWS], "line 1: the size is given as 6 6, but the diagram is 5×5"),
        (["a b c d", *ROWS], "line 2: .*4 files are labelled"),
        ([*ROWS[:2], *ROWS[3:]], "may lack a row"),
        ([*ROWS, "a1-b2"], "line 6: "),
        ([*ROWS, "And then", *ROWS], "line 7: .*one diagram"),
        ([*ROWS, *ROWS], "line 1: .*several boards"),
        (f"x {bare(Game('chinese-checkers'))}".splitlines(), "line 1: this row has 2 squares"),
        (bare(Game("chinese-checkers")).splitlines()[:-1], "line 16: a star has 9, 13 or 17 rows"),
        (bare(Game("chinese-checkers")).replace("0 0", "0", 1).splitlines(), "line 5: this row has 12 squares"),
    ],
)
def test_slips(lines, message):
    with pytest.raises(FileError, match=message):
        read("\n".join(lines), corner="bottom-left")


def test_a_diagram_in_a_comment_is_a_comment():
    drawn = "\n".join(ROWS)
    for text in f"{{{drawn}}}\nb2-d4", "# " + drawn.replace("\n", "\n# ") + "\nb2-d4":
        assert read(text).record.comments == {0: drawn}
