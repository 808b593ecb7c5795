"""A place in a record's tree of moves."""

from __future__ import annotations

from typing import Protocol

from halma import _core
from halma._support import _checks, _stored
from halma.errors import FileError, StateError
from halma.game import Game, move_text
from halma.move import Move, from_code

ROOT = 0


class _Owner(Protocol):
    """What a node needs of its record."""

    _tree: _core.GameTree


class Node:
    """A position in a record, and the move that led to it. Nodes come from `Record.root`.

    >>> import halma
    >>> record = halma.Record(halma.loads("b1-d3 h7-f5", "halma-8x8"))
    >>> other = record.root.add("a2-c4")
    >>> other.mark, other.comment = "!?", "Or this."
    >>> print(halma.dumps(record).splitlines()[-1])
    1. b1-d3 (1. a2-c4!? {Or this.}) 1... h7-f5 *
    >>> other.promote()
    >>> record.game.moves, record.comments
    ((Move('a2', 'c4'),), {1: 'Or this.'})
    """

    __slots__ = ("_id", "_record")
    _id: int
    _record: _Owner

    @classmethod
    def _at(cls, record: _Owner, number: int) -> Node:
        node = cls.__new__(cls)
        node._record, node._id = record, number
        return node

    @property
    def move(self) -> Move | None:
        """The move that led here, or None for the root."""
        code = self._record._tree.move(self._id)
        return None if code is None else from_code(code)

    @property
    def parent(self) -> Node | None:
        """The previous node, or None for the root."""
        number = self._record._tree.parent(self._id)
        return None if number is None else Node._at(self._record, number)

    @property
    def children(self) -> list[Node]:
        """The move that goes on with this line, and then the alternatives to it."""
        return [Node._at(self._record, number) for number in self._record._tree.children(self._id)]

    @property
    def comment(self) -> str | None:
        """The comment after the move. The root's comment comes before the game."""
        return self._record._tree.comment(self._id)

    @comment.setter
    def comment(self, text: str | None) -> None:
        self._record._tree.set_comment(self._id, None if text is None else _checks.instance("a comment", text, str))

    @property
    def mark(self) -> str | None:
        """One of ! ? !! ?? !? ?! (which are $1 to $6) or another $n up to $255. Several have spaces between them."""
        return self._record._tree.marks(self._id) or None

    @mark.setter
    def mark(self, text: str | None) -> None:
        self._record._tree.set_marks(self._id, "" if text is None else _checks.text("a mark", text))

    @property
    def clock(self) -> float | None:
        """The seconds that the mover had left after the move, to a thousandth."""
        return self._record._tree.clock(self._id)

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        left = None if seconds is None else _checks.seconds("a clock time", seconds, 1e9, may_be_zero=True)
        self._record._tree.set_clock(self._id, left)

    def game(self) -> Game:
        """A new game, with the moves from the first position to this one."""
        return self._record._tree.game(self._id)

    def add(self, move: Move | str) -> Node:
        """Returns the child with this move, adding it last if it is new. An illegal move raises `MoveError`."""
        tree = self._record._tree
        number = (
            tree.play(self._id, move._code) if isinstance(move, Move) else tree.play_text(self._id, move_text(move))
        )
        return Node._at(self._record, number)

    def promote(self) -> None:
        """Makes this the first child of its parent. If the parent is on the main line, that now goes through here."""
        self._record._tree.promote(self._id)

    def remove(self) -> None:
        """Removes this move and all that follows it. The next alternative, if there is one, takes its place."""
        self._record._tree.remove(self._id)

    def __eq__(self, other: object) -> bool:
        return self._record is other._record and self._id == other._id if isinstance(other, Node) else NotImplemented

    def __hash__(self) -> int:
        return hash((id(self._record), self._id))

    def __repr__(self) -> str:
        try:
            return f"<Node {self.move or 'root'}>"
        except StateError:
            return "<Node, removed>"

    def __getstate__(self) -> dict[str, object]:
        tree, number, path = self._record._tree, self._id, []
        while (parent := tree.parent(number)) is not None:
            path.append(tree.children(parent).index(number))
            number = parent
        return _stored.pack(record=self._record, path=path[::-1])

    def __setstate__(self, state: object) -> None:
        record, path = _stored.unpack(state, "record", "path")
        try:
            node = record.root
            for choice in path:
                node = node.children[choice]
        except (AttributeError, TypeError, IndexError):
            raise FileError("this pickle is damaged: it names no node of a record") from None
        self._record, self._id = record, node._id
