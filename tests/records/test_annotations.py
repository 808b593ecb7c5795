"""A review and clock times as data in a record, apart from the user's own notes."""

import copy
import dataclasses

import pytest

import halma
from halma import ArgumentError, FileError, Line, Move, Record, Review, Score
from halma.reviews import ReviewedMove

SMALL = "halma-8x8"
BEST = Line(Move("a2", "c4"), Score(1, None, 0.75), (Move("a2", "c4"), Move("g8", "e6")))
GOOD = ReviewedMove(1, 0, Move("d1", "e1"), Score(-1, None, 0.25), BEST, 2, 0.2, None)
BAD = dataclasses.replace(GOOD, mark="mistake")
COMMANDS = (
    "[%eval -1.00] [%review score=-1.00,0.2500 best=1.00,0.7500 line=a2-c4,g8-e6 loss=2.00 cost=0.2000 mark=mistake"
)


def read(text):
    (record,) = halma.read_records(text.encode(), SMALL)
    return record


def reviewed(record, *moves):
    return read(halma.dumps(Review(record, moves).to_record()))


def movetext(record):
    return " ".join(halma.dumps(record).split("\n\n")[1].split())


def test_a_review_is_written_as_commands_and_read_back():
    record = reviewed(read("d1-e1 {mine}"), BAD)
    assert movetext(record) == f"1. d1-e1? {{mine}} {{{COMMANDS} added=mark,line]}} (1. a2-c4 g8-e6) *"
    assert (record.comments, Review.from_record(record).moves) == ({1: "mine"}, (BAD,))
    record.remove_review()
    assert record == read("d1-e1 {mine}")


def test_a_real_review_reopens_with_its_figures_and_its_graph():
    report = halma.review(read("d1-e1 e8-d8 e1-d1 h7-f5"), depth=3)
    again = Review.from_record(read(halma.dumps(report.to_record())))
    assert (again.accuracy, again.leads(), str(again)) == (report.accuracy, report.leads(), str(report))


@pytest.mark.parametrize(("score", "value"), [(Score(0.5), "-0.50"), (Score(3, 5), "#-2"), (Score(-3, -2), "#1")])
def test_eval_is_for_the_first_side(score, value):
    move = Move("g8", "e6")
    reply = ReviewedMove(1, 1, move, score, Line(move, score, (move,)), 0, 0, None)
    assert f"g8-e6 {{[%eval {value}] [%review" in movetext(reviewed(read("d1-e1 g8-e6"), GOOD, reply))


def test_a_line_that_was_played_on_outlasts_the_next_review():
    record = reviewed(read("d1-e1"), BAD)
    node = record.root.children[1].children[0]
    for _ in range(6):
        node = node.add(node.game().legal_moves()[0])
    own = movetext(record).partition("(")[2]
    for move in (BAD, GOOD):
        record = reviewed(read(halma.dumps(record)), move)
        assert movetext(record).partition("(")[2] == own


def test_a_line_that_was_edited_back_to_the_reviews_is_the_users():
    record = reviewed(read("d1-e1"), BAD)
    record.root.children[1].children[0].add("b1-d3").remove()
    assert movetext(reviewed(read(halma.dumps(record)), GOOD)).endswith("(1. a2-c4 g8-e6) *")


def test_an_own_mark_outlasts_reviews_that_agree_and_disagree():
    own = read("d1-e1?")
    assert reviewed(reviewed(own, BAD), GOOD).end.mark == "?"
    assert reviewed(reviewed(read("d1-e1"), BAD), GOOD).end.mark is None
    adopted = reviewed(read("d1-e1"), BAD)
    adopted.end.mark = "?"
    assert reviewed(adopted, GOOD).end.mark == "?"


def test_what_the_last_release_annotated_keeps_all_that_it_holds(samples):
    """This file stands for those that users have saved. Never regenerate it."""
    (record,) = halma.read_records(samples / "annotated.halma")
    assert halma.dumps(record) == (samples / "annotated.halma").read_text()
    again = halma.review(record, depth=2).to_record()
    again.remove_review()
    assert again == record


@pytest.mark.parametrize(
    ("comment", "clock", "rest"),
    [
        ("[%clk 0:04:58]", 298, None),
        (" [%eval 0.17] [%clk 1:00:00.25] ", 3600.25, "[%eval 0.17]"),
        ("Good [%clk 0:0:7] move", 7, "Good move"),
        ("[%clk 0:00:01][%clk 0:00:02]", 1, "[%clk 0:00:02]"),
        *((text, None, text) for text in ("[%clk 4:58]", "[%clk 0:61:00]", "[%clk 0:00:01", "[%clk 1.5:00:00]")),
        *((text, None, text) for text in ("[%review score=1,2]", "[%review score=1,1 line=a1-h8]", "[%review ]")),
    ],
)
def test_what_is_no_command_stays_text(comment, clock, rest):
    record = read(f"d1-e1 {{{comment}}}")
    assert (record.end.clock, record.end.comment) == (clock, rest)
    assert read(halma.dumps(record)) == copy.deepcopy(record) == record


@pytest.mark.parametrize(("said", "loss"), [("[%clk 0:01:00]", "a clock time"), (f"{COMMANDS}]", "a review")])
def test_saving_guards_clock_times_and_a_review(tmp_path, said, loss):
    record = read(f"d1-e1 {{{said}}}")
    halma.save(record, tmp_path / "game")
    with pytest.raises(FileError, match=loss):
        halma.save(record.game, tmp_path / "game")


def test_bad_input_changes_nothing():
    record = read("b1-d3")
    for moves in [(BAD,), (BAD, BAD), (None,)]:
        with pytest.raises(ArgumentError, match="review"):
            Review(record, moves).to_record()
    for node, seconds in [(record.root, 1), (record.end, -1), (record.end, float("nan")), (record.end, "1")]:
        with pytest.raises(ArgumentError, match="clock"):
            node.clock = seconds
    assert record == Record(halma.loads("b1-d3", SMALL))
