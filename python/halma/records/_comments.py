"""The comments of a record's main line, by ply."""

import operator
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from halma import _core
from halma._support import _checks


class Comments(MutableMapping[int, str]):
    """It reads and writes the tree, and holds nothing. A copy of it is a dict."""

    def __init__(self, tree: _core.GameTree) -> None:
        self._tree = tree

    def __getitem__(self, ply: int) -> str:
        is_played = hasattr(ply, "__index__") and 0 <= operator.index(ply) <= self._tree.plies()
        if not is_played or (text := self._tree.comment(self._tree.main_node(ply))) is None:
            raise KeyError(ply)
        return text

    def __setitem__(self, ply: int, text: str) -> None:
        self._tree.set_comment(*self._checked(ply, text))

    def __delitem__(self, ply: int) -> None:
        if ply not in self:
            raise KeyError(ply)
        self._tree.set_comment(self._tree.main_node(ply), None)

    def __iter__(self) -> Iterator[int]:
        return iter(self._tree.commented_plies())

    def __len__(self) -> int:
        return len(self._tree.commented_plies())

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def clear(self) -> None:
        for ply in self:
            del self[ply]

    def _replace(self, comments: object) -> None:
        if not isinstance(comments, Mapping):
            raise _checks.WrongTypeError.of("comments", "a dict of plies and texts", comments)
        checked = [self._checked(ply, text) for ply, text in comments.items()]
        self.clear()
        for node, text in checked:
            self._tree.set_comment(node, text)

    def _checked(self, ply: object, text: object) -> tuple[int, str]:
        node = self._tree.main_node(_checks.integer("a comment's ply", ply, 0, self._tree.plies()))
        return node, _checks.instance("a comment", text, str)
