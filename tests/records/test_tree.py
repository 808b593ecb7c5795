"""A record's tree: variations and marks, as text and as nodes."""

import copy
import pickle
import random

import pytest

import halma
from halma import FileError, Game, Record

SMALL = "halma-8x8"


def read(text):
    (record,) = halma.read_records(text.encode(), SMALL)
    return record


def shape(node):
    return [node.move and str(node.move), node.comment, node.mark, [shape(child) for child in node.children]]


def movetext(record):
    return " ".join(halma.dumps(record).split("\n\n")[1].split())


def test_nested_variations_and_a_mark(samples):
    (record,) = halma.read_records(samples / "cases" / "variations.halma")
    assert list(map(str, record.game.moves)) == ["b1-d3", "h7-f5", "a2-c4"]
    main, other = record.root.children
    assert (main.mark, other.comment, other.parent, record.root.parent) == ("!", "Or this.", record.root, None)
    assert list(map(str, other.children[1].children[0].game().moves)) == ["a2-c4", "h7-f5", "c4-d5"]
    assert halma.dumps(record) == (samples / "format_2.halma").read_text()


def test_format_2_opens_for_good(samples):
    """This file stands for those that users have saved. Never regenerate it."""
    (record,) = halma.read_records(samples / "format_2.halma")
    aside = [["g8-e6", None, None, []], ["h7-f5", None, None, [["c4-d5", None, None, []]]]]
    main = ["b1-d3", None, "!", [["h7-f5", None, None, [["a2-c4", None, None, []]]]]]
    assert shape(record.root) == [None, None, None, [main, ["a2-c4", "Or this.", None, aside]]]
    assert pickle.loads((samples / "record_with_tree.pickle").read_bytes()) == record


@pytest.mark.parametrize("variant", [SMALL, "halma-3p,first=B", "winther-4x4-6", "halma,size=4,pieces=1,players=1"])
@pytest.mark.parametrize("seed", range(4))
def test_random_edits_match_a_plain_model(variant, seed):
    chance, record = random.Random(seed), Record(Game(variant))
    game, comments, model = record.game, record.comments, [None, None, None, []]
    for _ in range(120):
        node, twin, above, played = record.root, model, None, Game(variant)
        while twin[3] and chance.random() < 0.8:
            index = chance.randrange(len(twin[3]))
            node, twin, above = node.children[index], twin[3][index], twin
            played.push(twin[0])
        assert node.game() == played
        action = chance.random()
        if action < 0.6 and not played.outcome():
            move = str(chance.choice(played.legal_moves()))
            node.add(move)
            if all(child[0] != move for child in twin[3]):
                twin[3].append([move, None, None, []])
        elif action < 0.75 or above is None:
            node.comment = twin[1] = chance.choice([None, "", "a) {b} (c"])
        elif action < 0.85:
            node.mark = twin[2] = chance.choice([None, "!", "?!", "$14", "?? $0 $255"])
        else:
            above[3].remove(twin)
            node.promote() if action < 0.97 else node.remove()
            above[3][:0] = [twin] if action < 0.97 else []
        line = [model]
        while line[-1][3]:
            line.append(line[-1][3][0])
        assert list(map(str, game.moves)) == [one[0] for one in line[1:]]
        assert comments == {ply: one[1] for ply, one in enumerate(line) if one[1] is not None}
    (again,) = halma.read_records(halma.dumps(record).encode())
    for twin in (record, again, pickle.loads(pickle.dumps(record)), copy.deepcopy(record)):
        assert shape(twin.root) == model
        assert twin == record


def test_the_tree_follows_the_game_and_its_comments():
    record = read("1. b1-d3 (a2-c4 g8-e6) h7-f5 (g8-e6)")
    old = record.root.children[0].children[0]
    record.game.pop()
    record.game.push("h8-f6")
    record.comments[2] = "new"
    assert movetext(record) == "1. b1-d3 (1. a2-c4 g8-e6) 1... h8-f6 {new} (1... g8-e6) *"
    with pytest.raises(halma.StateError, match="removed"):
        old.add("a2-c4")
    record.game, record.comments = halma.loads("a2-c4", SMALL), {}
    assert movetext(record) == "1. a2-c4 (1. a2-c4 g8-e6) *"
    record.game = Game("halma")
    assert record.root.children == []


def test_notes_leave_with_their_move_and_come_back_with_it():
    record = read("1. b1-d3 h7-f5? {A blunder.}")
    record.game.pop()
    assert (movetext(record), record.comments) == ("1. b1-d3 *", {})
    record.game.push("g8-e6")
    assert (movetext(record), record.comments) == ("1. b1-d3 g8-e6 *", {})
    record.game.pop()
    record.game.push("h7-f5")
    assert movetext(record) == "1. b1-d3 h7-f5? {A blunder.} *"


def test_walking_the_game_back_and_forth_changes_nothing(samples):
    (record,) = halma.read_records(samples / "format_2.halma")
    text, game = halma.dumps(record), record.game
    taken = [game.pop() for _ in game.moves]
    for move in reversed(taken):
        for other in game.legal_moves():
            game.push(other)
            game.pop()
        game.push(move)
    assert halma.dumps(record) == text


def test_every_record_of_a_game_follows_it():
    game = Game(SMALL)
    one, other = Record(game), Record(game)
    Record(game)  # gone at once
    game.push("b1-d3")
    one.root.children[0].add("h7-f5").comment = "mine"
    assert (movetext(one), movetext(other)) == ("1. b1-d3 h7-f5 {mine} *", "1. b1-d3 h7-f5 *")
    game.copy().pop()
    assert one.game is game
    assert len(game.moves) == 2


def test_comments_behave_as_a_dict():
    record = read("{before} b1-d3 h7-f5 {after}")
    comments = record.comments
    comments.update({1: "between"})
    record.comments = comments
    del record.comments[0]
    assert repr(record.comments) == "{1: 'between', 2: 'after'}"
    assert type(copy.deepcopy(record.comments)) is dict
    assert [record.comments.get(ply) for ply in (-1, 0, 3, "1")] == [None] * 4
    with pytest.raises(halma.ArgumentError, match="ply"):
        record.comments = {1: "other", 3: "too late"}
    assert record.comments == comments


def test_the_result_follows_the_main_line():
    record = Record(Game("halma,size=4,pieces=1", "4/2A1/1B2/4 A 2"))
    win = record.root.add("c3-d4")
    assert record.result.winners == (0,)
    win.remove()
    assert record.result is None


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("b1-d3!? $14 h7-f5 $2 $2", "1. b1-d3!? $14 h7-f5? *"),
        ("! b1-d3 !!! $256", "{!} 1. b1-d3 {!!!\\n$256} *"),
        ("b1-d3 ({Why not} a2-c4 {this}) {mine} ()", "1. b1-d3 {mine} (1. a2-c4 {Why not\\nthis}) *"),
        ("b1-d3 (a2-c4 (c1-c3) g8-e6)", "1. b1-d3 (1. a2-c4 g8-e6) (1. c1-c3) *"),
        ("b1-d3 (b1-d3 g8-e6)", "1. b1-d3 (1. b1-d3 g8-e6) *"),
    ],
)
def test_what_is_typed_is_kept(text, written):
    assert movetext(read(text)) == written
    assert read(f'[Format "2"] {written}') == read(text)
    assert f'[Format "{2 if "(" in written else 1}"]' in halma.dumps(read(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(b1-d3)", "line 1: a variation .* has to follow the move"),
        ("b1-d3 (a2-c4\ng8-e6", "line 1: the variation that opens here is not closed"),
        ("b1-d3\n(a2-c4 1-0)", "line 2: the variation that opens here is not closed"),
        ("b1-d3 )", "closes no variation"),
        ("b1-d3\n(h7-f5)", "line 2: illegal move h7-f5"),
        ("b1-d3" + " (b1-d3" * 101, "nested at most 100 deep"),
        ("b1-d3" + " (a2-c4)\n" * 100_000, "at most 100,000 plies"),
    ],
    ids=range(7),
)
def test_a_bad_variation(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_the_deepest_nesting_is_written_and_no_deeper():
    record, chance = Record(Game("halma")), random.Random(0)
    node = record.root
    for depth in range(101):
        if depth == 100:
            assert list(halma.read_records(halma.dumps(record).encode())) == [record]
        _, node = map(node.add, chance.sample(node.game().legal_moves(), 2))
    with pytest.raises(FileError, match="nested at most 100 deep"):
        halma.dumps(record)


def test_a_refused_edit_changes_nothing():
    record = read("b1-d3 (a2-c4)")
    before, other = shape(record.root), record.root.children[1]
    for edit in (
        lambda: other.add("b1-d3"),
        record.root.remove,
        lambda: setattr(record.root, "mark", "!"),
        lambda: setattr(other, "mark", "! good"),
        lambda: setattr(other, "comment", 3),
    ):
        with pytest.raises(halma.HalmaError):
            edit()
    assert shape(record.root) == before


@pytest.mark.parametrize("how", [{}, {"index": 0}])
@pytest.mark.parametrize(("held", "loss"), [("b1-d3 (a2-c4)", "a variation, a2-c4"), ("b1-d3!", "a mark")])
def test_saving_guards_variations_and_marks(tmp_path, held, loss, how):
    file, record = tmp_path / "game.halma", read(held)
    halma.save(record, file)
    with pytest.raises(FileError, match=loss):
        halma.save(record.game, file, **how)
    record.root.add("c1-c3").promote()
    halma.save(record, file, **how)
    assert list(halma.read_records(file)) == [record]
