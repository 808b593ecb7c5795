"""A record's tree as a flat list, which no depth of variations can overflow."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from halma import ArgumentError, Game, Record, describe, records
from halma.web import limits
from halma.web.answers import Played
from halma.web.bodies import Body, VariantBody

router = APIRouter()


class Node(Body):
    """The first node is the root, and has no parent or move. A parent's first child goes on with its line."""

    parent: int | None = Field(default=None, description="The index of an earlier node.")
    move: str | None = None
    comment: str | None = None
    mark: str | None = None
    clock: float | None = Field(default=None, description="The seconds that the mover had left after the move.")


Tree = Annotated[list[Node], Field(min_length=1, max_length=limits.PLIES + 1)]


class TreeBody(VariantBody):
    fen: str | None = None
    tree: Tree


class Steps(BaseModel):
    steps: list[Played | None] = Field(description="For each node; null for the root.")


@router.post("/tree")
def steps(body: TreeBody) -> Steps:
    """Checks every move of a tree, and gives its chain, seat and number."""
    return Steps(steps=list(map(describe, grow(Record(Game(body.variant, body.fen)), body.tree))))


def grow(record: Record, tree: list[Node]) -> list[records.Node]:
    """The record's node for each. A record holds each move from a position once, so twins share a node."""
    if tree[0].parent is not None or tree[0].move is not None:
        raise ArgumentError("tree[0] is the root, so it has no parent and no move")
    grown = [record.root]
    for index, given in enumerate(tree[1:], 1):
        if given.move is None or given.parent is None or not 0 <= given.parent < index:
            raise ArgumentError(f"tree[{index}] needs a move, and an earlier node as its parent")
        grown.append(grown[given.parent].add(given.move))
    for node, given in zip(grown, tree, strict=True):
        if given.comment is not None:
            node.comment = given.comment if node.comment is None else f"{node.comment}\n{given.comment}"
        if given.mark:
            node.mark = given.mark
        if given.clock is not None:
            node.clock = given.clock
    return grown
