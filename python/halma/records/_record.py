"""A game with what is said about it."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import TYPE_CHECKING, Any

from halma import _core
from halma._support import _checks, _stored
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.move import Move, from_code
from halma.outcome import Reason
from halma.records._comments import Comments
from halma.records._node import ROOT, Node
from halma.records._result import Result, settled
from halma.rules import Rules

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
    `root` leads to every line. `game` and `comments` are views of the main line, and a change to them changes the tree.

    >>> game = Game("halma")
    >>> game.push("b2-d4")
    >>> record = Record(game, {"A": "level 3", "Date": "2026-01-31"}, {0: "A warm-up.", 1: "The usual start."})
    >>> record.result = Result.forfeit(game, 1, "out of time")
    >>> print(record.result)
    A wins (B forfeits: out of time)
    """

    game: Game
    tags: dict[str, str] = field(default_factory=dict)
    comments: MutableMapping[int, str] = field(default_factory=dict)
    result: Result | None = None

    # The tree is no field, but `dataclasses.replace` hands it on.
    _: KW_ONLY
    if TYPE_CHECKING:  # mypy takes an InitVar for no attribute
        _tree: _core.GameTree = field(init=False)
        _rules: Rules = field(init=False)
        _game: Game | None = field(init=False)
        _declared: Result | None = field(init=False)
    else:
        _tree: InitVar[_core.GameTree | None] = None

    def __post_init__(self, _tree: _core.GameTree | None = None) -> None:  # noqa: RUF033
        self.tags = _checked_tags(self.tags)
        if _tree is not None:
            comments, self._tree = self.comments, _tree.copy()
            self.game, self.comments = self.game, comments

    @classmethod
    def _of_tree(cls, tree: _core.GameTree, rules: Rules, tags: dict[str, str], result: Result | None) -> Record:
        record = cls.__new__(cls)
        record._tree, record._rules, record._game, record.tags = tree, rules, None, tags
        record._declare(result)
        return record

    @property
    def root(self) -> Node:
        """The first position."""
        return Node._at(self, ROOT)

    @property
    def end(self) -> Node:
        """The last position of the main line."""
        return Node._at(self, self._tree.main_node(self._tree.plies()))

    @property
    def is_plain(self) -> bool:
        """Whether it has no variations and no marks."""
        return self._tree.is_plain()

    def remove_review(self) -> None:
        """Removes what a review has stored, with its marks and lines. Whatever the user has added or touched stays."""
        self._tree.remove_review()

    def _get_game(self) -> Game:
        if self._game is None:
            self._set_game(self.end.game())
        assert self._game is not None
        return self._game

    def _set_game(self, game: Game) -> None:
        _checks.instance("game", game, Game)
        if "_tree" not in vars(self):
            self._tree = _core.GameTree(game)
        self._tree.show_in(game)
        self._game, self._rules = game, game.rules

    def _get_result(self) -> Result | None:
        return settled(self.game, None) or self._declared

    def _declare(self, result: Result | None) -> None:
        self._declared = None if result is None or result.reason in _ON_THE_BOARD else result

    def _rows(self) -> tuple[list[_Row], dict[int, str]]:
        """The tree, line by line, and the commands by row. The main line's comments are left to `comments`."""
        tree, commands = self._tree, {}
        rows: list[_Row] = []
        waiting = [(0, child) for child in reversed(tree.children(ROOT))]
        while waiting:
            parent, node = waiting.pop()
            comment = None if tree.is_on_main_line(node) else tree.comment(node)
            move = from_code(tree.move(node) or 0)
            rows.append((parent, move.start, move.end, comment, tree.marks(node)))
            if text := tree.commands(node):
                commands[len(rows)] = text
            waiting += ((len(rows), child) for child in reversed(tree.children(node)))
        return rows, commands

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Record) else NotImplemented

    def __getstate__(self) -> dict[str, object]:
        rows, commands = self._rows()
        tree = {"tree": rows, "commands": commands} if commands else {} if self.is_plain else {"tree": rows}
        return _stored.pack(game=self.game, tags=self.tags, comments=dict(self.comments), result=self.result, **tree)

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, self.tags, comments, result = _stored.unpack(state, *_FIELDS)
        if "tree" in state:
            try:
                self._tree = _tree_of_rows(game, state["tree"], state.get("commands", {}))
            except (AttributeError, TypeError, IndexError, ValueError):
                raise FileError("this pickle is damaged: its variations do not fit its game") from None
        self.game, self.comments, self.result = game, comments, result


# These fields are views of the tree. They come after the class, where the dataclass would take them for defaults.
if not TYPE_CHECKING:
    Record.game = property(Record._get_game, Record._set_game)
    Record.comments = property(lambda self: Comments(self._tree), lambda self, new: self.comments._replace(new))
    Record.result = property(Record._get_result, lambda self, new: self._declare(settled(self.game, new)))


def _tree_of_rows(game: Game, rows: list[_Row], commands: dict[int, str]) -> _core.GameTree:
    tree, nodes = _core.GameTree(Game(game.rules, game.first_fen())), [ROOT]
    for row, start, end, comment, marks in rows:
        nodes.append(tree.add(nodes[row], Move(start, end)._code))
        tree.set_comment(nodes[-1], comment)
        tree.set_marks(nodes[-1], marks)
    for row, text in commands.items():
        tree.restore_commands(nodes[row], text)
    return tree


def copied(subject: object, role: str = "what is saved") -> Record:
    """An independent record, with its tags checked anew, since they may have changed."""
    if isinstance(subject, Game):
        return Record._of_tree(_core.GameTree(subject), subject.rules, {}, None)
    if not isinstance(subject, Record):
        raise _checks.WrongTypeError.of(role, "a Game or a Record", subject)
    return Record._of_tree(subject._tree.copy(), subject._rules, _checked_tags(subject.tags), subject._declared)


def _checked_tags(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise _checks.WrongTypeError.of("tags", "a dict of names and texts", tags)
    for name, value in tags.items():
        if _core.is_reserved_tag(_checks.text("a tag's name", name)):
            raise ArgumentError(f"the tag {name} is written from the game and its result, so it cannot be set")
        _checks.instance(f"the tag {_checks.shown(name)}", value, str)
    return dict(tags)
