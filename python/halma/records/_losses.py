"""What would go missing if one record took the place of another."""

from halma._support import _checks
from halma.records._node import Node
from halma.records._record import Record
from halma.records._review_notes import is_best_line, own_notes


def lost_notes(old: Record, new: Record, *, on_dropped_moves: bool) -> str | None:
    """A comment, mark or variation of `old` that `new` lacks. The bare moves of the main line are not counted."""
    pending: list[tuple[Node, Node | None, bool]] = [(old.root, new.root, True)]
    while pending:
        before, after, is_main = pending.pop()
        if after is None and not is_main:
            return f"a variation, {before.move},"
        if after is None and not on_dropped_moves:
            continue
        comment, marks = own_notes(before)
        if comment and comment not in ((after and after.comment) or ""):
            return f"a comment, {_checks.shown(comment)},"
        if lost := set(marks) - set(((after and after.mark) or "").split()):
            return f"a mark, {before.move} {min(lost)},"
        kept = after.children if after else []
        for index, child in enumerate(before.children):
            if index == 0 or not is_best_line(child):
                pending.append((child, _take_match(kept, child), is_main and index == 0))
    return None


def _take_match(nodes: list[Node], wanted: Node) -> Node | None:
    return next((nodes.pop(index) for index, node in enumerate(nodes) if node.move == wanted.move), None)


def lost_tag(old: Record, new: Record) -> str | None:
    if old.result and not new.result and not old.game.outcome():
        return "a result"
    return next((f"a tag, {_checks.shown(name)}," for name in old.tags if name not in new.tags), None)
