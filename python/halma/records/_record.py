"""A game with what is said about it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import TYPE_CHECKING

from halma import _core
from halma._support import _checks, _stored
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.move import Move, from_code
from halma.outcome import Reason
from halma.records._node import ROOT, Node
from halma.records._result import Result, settled

_FIELDS = ("game", "tags", "comments", "result")
_ON_THE_BOARD = tuple(reason.value for reason in Reason)

# A move of a tree: the row of its parent (from 1, or 0 for the root), its ends, its comment and its marks.
_Row = tuple[int, str | None, str | None, str | None, str]


@dataclass
class Record:
    """A game with its tags, comments and result.

    `tags` maps names to text. By convention the players are under their seats' letters, and the day under "Date".
    `comments` maps a count of plies to the text that follows them, so 0 is before the first move.
    `result` is None while the game goes on, and is filled in for a game that has ended on the board.
    `game` and `comments` are those of the main line. `root` has every line, and a change to one shows in the other.

    >>> game = Game("halma")
    >>> game.push("b2-d4")
    >>> record = Record(game, {"A": "level 3", "Date": "2026-01-31"}, {0: "A warm-up.", 1: "The usual start."})
    >>> record.result = Result.forfeit(game, 1, "out of time")
    >>> print(record.result)
    A wins (B forfeits: out of time)
    """

    game: Game
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    result: Result | None = None

    # Made when it is first needed. Its main line may be behind `game`, and `comments` has that line's comments.
    # It is no field, but `dataclasses.replace` hands it on.
    _: KW_ONLY
    if TYPE_CHECKING:  # mypy takes an InitVar for no attribute
        _kept_tree: _core.GameTree | None = None
    else:
        _kept_tree: InitVar[_core.GameTree | None] = None

    def __post_init__(self, _kept_tree: _core.GameTree | None = None) -> None:  # noqa: RUF033
        self._kept_tree = _kept_tree and _kept_tree.copy()
        _checks.instance("game", self.game, Game)
        self.tags = _checked_tags(self.tags)
        self.comments = _checked_comments(self.comments, self.game._core.plies())
        self.result = settled(self.game, self.result)

    @classmethod
    def _of_sound_parts(cls, game: Game, tags: dict[str, str], result: Result | None, tree: _core.GameTree) -> Record:
        record = cls.__new__(cls)
        record.game, record.tags, record.comments, record.result = game, tags, tree.main_comments(), result
        if not tree.is_plain():
            record._kept_tree = tree
        return record

    @property
    def root(self) -> Node:
        """The first position."""
        return Node._at(self, ROOT)

    @property
    def is_plain(self) -> bool:
        """Whether it has no variations and no marks, so that its four fields are all of it."""
        return self._kept_tree is None or self._tree().is_plain()

    def _tree(self) -> _core.GameTree:
        game = _checks.instance("game", self.game, Game)._core
        if self._kept_tree is None:
            self._kept_tree = _core.GameTree(game)
        self._kept_tree.follow(game)
        return self._kept_tree

    def _whole_tree(self) -> _core.GameTree:
        tree = self._tree()
        tree.set_main_comments(_checked_comments(self.comments, self.game._core.plies()))
        return tree

    @contextlib.contextmanager
    def _reshaping(self) -> Iterator[_core.GameTree]:
        tree = self._whole_tree()
        yield tree
        self.comments.clear()
        self.comments.update(tree.main_comments())
        self._follow_tree(tree)

    def _follow_tree(self, tree: _core.GameTree) -> None:
        tree.lead(self.game._core)
        if self.result is None or self.result.reason in _ON_THE_BOARD or self.game.outcome():
            self.result = settled(self.game, None)

    def _rows(self) -> list[_Row]:
        """The tree, each parent before its children. The main line's comments are left to `comments`."""
        if self.is_plain:
            return []
        tree, nodes = self._tree(), [ROOT]
        rows: list[_Row] = []
        for row, parent in enumerate(nodes):
            for node in tree.children(parent):
                nodes.append(node)
                comment = None if tree.is_on_main_line(node) else tree.comment(node)
                move = from_code(tree.move(node) or 0)
                rows.append((row, move.start, move.end, comment, tree.marks(node)))
        return rows

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Record) else NotImplemented

    def __getstate__(self) -> dict[str, object]:
        tree = {} if self.is_plain else {"tree": self._rows()}
        return _stored.pack(**{name: getattr(self, name) for name in _FIELDS}, **tree)

    def __setstate__(self, state: dict[str, list[_Row]]) -> None:
        self.game, self.tags, self.comments, self.result = _stored.unpack(state, *_FIELDS)
        if "tree" in state:
            try:
                self._kept_tree = _tree_of_rows(self.game, state["tree"])
            except (AttributeError, TypeError, IndexError, ValueError):
                raise FileError("this pickle is damaged: its variations do not fit its game") from None


def _tree_of_rows(game: Game, rows: list[_Row]) -> _core.GameTree:
    tree, nodes = _core.GameTree(Game(game.rules, game.first_fen())._core), [ROOT]
    for row, start, end, comment, marks in rows:
        nodes.append(tree.add(nodes[row], Move(start, end)._code))
        tree.set_comment(nodes[-1], comment)
        tree.set_marks(nodes[-1], marks)
    return tree


def as_record(subject: object, role: str = "what is saved") -> Record:
    """A freshly checked record, since its fields and its game may have changed since it was made."""
    if isinstance(subject, Game):
        return Record(subject)
    if not isinstance(subject, Record):
        raise _checks.WrongTypeError.of(role, "a Game or a Record", subject)
    tree = None if subject.is_plain else subject._tree()
    return Record(subject.game, subject.tags, subject.comments, subject.result, _kept_tree=tree)


def copied(record: Record) -> Record:
    twin = as_record(record)
    twin.game = twin.game.copy()
    return twin


def _checked_tags(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise _checks.WrongTypeError.of("tags", "a dict of names and texts", tags)
    for name, value in tags.items():
        if _core.is_reserved_tag(_checks.text("a tag's name", name)):
            raise ArgumentError(f"the tag {name} is written from the game and its result, so it cannot be set")
        _checks.instance(f"the tag {_checks.shown(name)}", value, str)
    return dict(tags)


def _checked_comments(comments: object, plies: int) -> dict[int, str]:
    if not isinstance(comments, Mapping):
        raise _checks.WrongTypeError.of("comments", "a dict of plies and texts", comments)
    return {
        _checks.integer("a comment's ply", ply, 0, plies): _checks.instance("a comment", text, str)
        for ply, text in comments.items()
    }
