"""What a review writes into a record. The next review replaces it, and `save` does not guard it."""

import re

from halma.records._node import Node

GLYPHS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
BEST_LINE = "The review's line."
_NOTE = re.compile(r"^(\?!|\?\??) (?:Inaccuracy|Mistake|Blunder): .* was better .*\.$\n?", re.MULTILINE)


def note(mark: str, better: str, best_score: str, played_score: str) -> str:
    return f"{GLYPHS[mark]} {mark.capitalize()}: {better} was better ({best_score} against {played_score})."


def own_notes(node: Node) -> tuple[str | None, list[str]]:
    """The comment and the marks, without a review's."""
    comment, marks = node.comment, (node.mark or "").split()
    if comment and (found := _NOTE.search(comment)):
        return _NOTE.sub("", comment).removesuffix("\n") or None, [mark for mark in marks if mark != found[1]]
    return comment, marks


def is_best_line(first: Node) -> bool:
    """Whether this variation is a review's, and nobody has added to it."""
    if first.comment != BEST_LINE or first.mark:
        return False
    children = first.children
    while len(children) == 1 and children[0].comment is None and not children[0].mark:
        children = children[0].children
    return not children
