"""Random edits, reviews, saves, appends and reloads, held against a plain model of what the user has entered."""

import copy
import itertools
import pickle
import random

import pytest

import halma
from halma import FileError, Game, Record

WORDS = [
    "José 跳棋",
    "} ) {",
    " [%clk 0:01:00] ",
    "[%eval 0.10] [%review score=0.10,0.5000]",
    "?? Blunder: b1-d3 was better (+1.00 against -1.00).",
    "The review's line.",
]


def walk(record):
    """Each node, with the moves that lead to it."""
    waiting = [((), record.root)]
    for path, node in waiting:
        waiting += [((*path, str(child.move)), child) for child in node.children]
    return waiting


def facts(record):
    """What the record says, without its review: (moves, "move", None), (moves, "comment", text), and so on."""
    own = copy.deepcopy(record)
    own.remove_review()
    said = [(path, name, getattr(node, name)) for path, node in walk(own) for name in ("comment", "mark", "clock")]
    return {(path, "move", None) for path, _, _ in said} | {fact for fact in said if fact[2] is not None}


class User:
    def __init__(self, variant, seed, folder):
        self.chance, self.record, self.count = random.Random(seed), Record(Game(variant)), itertools.count()
        self.entered, self.ever = {}, set()  # the value by moves and name; every fact that was entered at some time
        self.file, self.saved = folder / "game.halma", set()
        self.club, self.appended = folder / "club.halma", [Record(halma.loads("b2-d4"), {}, {1: "schöner Zug"})]
        self.club.write_bytes("b2-d4 {schöner Zug}".encode(self.chance.choice(["utf-8", "utf-16", "cp1252"])))

    def note(self, path, name="move", value=None):
        self.entered |= {(path[:ply], "move"): None for ply in range(len(path) + 1)} | {(path, name): value}
        self.ever.add((path, name, value))

    def forget(self, is_gone):
        self.entered = {key: value for key, value in self.entered.items() if not is_gone(key[0])}

    def some_node(self):
        return self.chance.choice(walk(self.record))

    def main_line(self):
        return tuple(map(str, self.record.game.moves))

    def add(self):
        path, node = self.some_node()
        if moves := [child.move for child in node.children] * 3 + node.game().legal_moves():
            self.note((*path, str(node.add(self.chance.choice(moves)).move)))

    def push(self):
        if moves := self.record.game.legal_moves():
            self.record.game.push(self.chance.choice(moves))
            self.note(self.main_line())

    def pop(self):
        if self.main_line():
            self.record.game.pop()
            line = self.main_line()
            self.forget(lambda path: path[: len(line)] == line != path)

    def play_another(self):
        if line := self.main_line():
            self.record.game.pop()
            self.forget(lambda path: path[: len(line)] == line)
            self.push()

    def look_back(self):
        game = self.record.game
        for move in [game.pop() for _ in game.moves][::-1]:
            game.push(move)

    def comment(self):
        path, node = self.some_node()
        node.comment = self.chance.choice(WORDS) + self.chance.choice(["", str(next(self.count))])
        self.note(path, "comment", node.comment)

    def comment_by_ply(self):
        ply, text = self.chance.randint(0, len(self.main_line())), f"comment {next(self.count)}"
        self.record.comments[ply] = text
        self.note(self.main_line()[:ply], "comment", text)

    def mark(self):
        path, node = self.some_node()
        if path:
            name, value = self.chance.choice([*(("mark", one) for one in ("?", "??", "?!", "$14")), ("clock", 61.25)])
            setattr(node, name, value)
            self.note(path, name, value)

    def promote(self):
        path, node = self.some_node()
        is_changed = path and node.parent.children[0] != node
        node.promote()
        if is_changed:
            self.note(path)

    def remove(self):
        gone, node = self.some_node()
        if len(gone) > 2:
            node.remove()
            self.forget(lambda path: path[: len(gone)] == gone)

    def review(self):
        report = halma.review(self.record, halma.Engine(hash_mb=1), depth=self.chance.randint(1, 3))
        self.record = report.to_record()
        stored = halma.Review.from_record(self.record).moves
        assert [(one.best, one.loss, one.mark) for one in stored] == [(o.best, o.loss, o.mark) for o in report.moves]

    def save(self):
        before = self.file.read_bytes() if self.file.exists() else None
        try:
            halma.save(self.record, self.file)
        except FileError:
            assert self.file.read_bytes() == before
            halma.save(self.record, self.file, overwrite=True)
        else:  # it may drop bare moves, and a comment may have grown
            places = {fact[:2] for fact in facts(*halma.read_records(self.file))}
            assert {fact[:2] for fact in self.saved if fact[1] in ("comment", "mark")} <= places
        self.saved = facts(self.record)
        (again,) = halma.read_records(self.file)
        assert again == self.record
        self.record = self.chance.choice([self.record, again, pickle.loads(pickle.dumps(again))])

    def append(self):
        halma.save(self.record, self.club, append=True)
        self.appended.append(copy.deepcopy(self.record))

    def check(self):
        found = facts(self.record)
        assert {(*key, value) for key, value in self.entered.items()} <= found
        assert {fact for fact in found if fact[1] != "move"} <= self.ever  # nothing has slipped to another move


ACTIONS = {"add": 6, "push": 6, "comment": 2, "mark": 3, "review": 3, "save": 2}
ACTIONS |= dict.fromkeys(["pop", "play_another", "look_back", "comment_by_ply", "promote", "remove", "append"], 1)


@pytest.mark.parametrize("variant", ["halma-8x8", "winther-4x4-6", "halma-3p,size=8,pieces=3"])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.filterwarnings("ignore:assuming that the text is in")
def test_nothing_vanishes_unless_the_user_removes_it(variant, seed, tmp_path):
    user = User(variant, seed, tmp_path)
    for action in user.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=80):
        getattr(user, action)()
        user.check()
    assert list(halma.read_records(user.club)) == user.appended
