"""What would go missing if one record took the place of another."""

from halma._support import _checks
from halma.records._node import Node
from halma.records._record import Record, copied


def lost_notes(old: Record, new: Record, *, on_dropped_moves: bool) -> str | None:
    """Something that `old` says and `new` does not. The bare moves of the main line are not counted."""
    # One review may replace another, so the notes are compared without them. A copy keeps its nodes' numbers.
    old_own, new_own = copied(old), copied(new)
    old_own.remove_review()
    new_own.remove_review()
    pending: list[tuple[Node, Node | None, bool]] = [(old_own.root, new_own.root, True)]
    while pending:
        before, after, is_main = pending.pop()
        if after is None and not is_main:
            return f"a variation, {before.move},"
        if after is None and not on_dropped_moves:
            continue
        if (comment := before.comment) and comment not in ((after and after.comment) or ""):
            return f"a comment, {_checks.shown(comment)},"
        if (marks := before.mark) and (lost := set(marks.split()) - set(((after and after.mark) or "").split())):
            return f"a mark, {before.move} {min(lost)},"
        if after and before.clock is not None and after.clock is None:
            return f"a clock time, at {before.move},"
        if after and old._tree.is_annotated(before._id) and not new._tree.is_annotated(after._id):
            return "a review"
        kept = after.children if after else []
        for index, child in enumerate(before.children):
            pending.append((child, _take_match(kept, child), is_main and index == 0))
    return None


def _take_match(nodes: list[Node], wanted: Node) -> Node | None:
    return next((nodes.pop(index) for index, node in enumerate(nodes) if node.move == wanted.move), None)


def lost_tag(old: Record, new: Record) -> str | None:
    if old.result and not new.result and not old.game.outcome():
        return "a result"
    return next((f"a tag, {_checks.shown(name)}," for name in old.tags if name not in new.tags), None)
