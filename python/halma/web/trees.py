"""A record's tree as a flat list, which no depth of variations can overflow."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from halma import ArgumentError, FileError, Game, Record
from halma.web import limits
from halma.web.answers import Played
from halma.web.bodies import Body

router = APIRouter()


class Node(Body):
    """The first node is the root, and has no parent or move. A parent's first child goes on with its line."""

    parent: int | None = Field(default=None, description="The index of an earlier node.")
    move: str | None = None
    comment: str | None = None
    mark: str | None = None
    clock: float | None = Field(default=None, description="The seconds that the mover had left after the move.")


Tree = Annotated[list[Node], Field(min_length=1, max_length=limits.PLIES + 1)]


class TreeBody(Body):
    variant: str = "halma"
    fen: str | None = None
    tree: Tree


class Steps(BaseModel):
    steps: list[Played | None] = Field(description="For each node; null for the root.")


@router.post("/tree")
def steps(body: TreeBody) -> Steps:
    """Checks every move of a tree, and gives its chain, seat and number."""
    game = Game(body.variant, body.fen)
    found: list[Played | None] = [None] * len(body.tree)
    children: list[list[tuple[int, str]]] = [[] for _ in body.tree]
    for index, parent, move in _links(body.tree):
        children[parent].append((index, move))
    waiting = [(0, *child) for child in children[0]]
    played = 0
    while waiting:
        ply, index, text = waiting.pop()
        for _ in range(played - ply):
            game.pop()
        legal = game.parse_move(text)
        found[index] = Played(move=str(legal), path=game.path(legal), seat=game.turn, number=game.move_number)
        game.push(legal)
        played = ply + 1
        waiting += ((played, *child) for child in children[index])
    return Steps(steps=found)


def _links(tree: list[Node]) -> Iterator[tuple[int, int, str]]:
    """The index, parent and move of each node but the root."""
    if tree[0].parent is not None or tree[0].move is not None:
        raise ArgumentError("tree[0] is the root, so it has no parent and no move")
    for index, node in enumerate(tree[1:], 1):
        if node.move is None or node.parent is None or not 0 <= node.parent < index:
            raise ArgumentError(f"tree[{index}] needs a move, and an earlier node as its parent")
        yield index, node.parent, node.move


def grow(record: Record, tree: list[Node]) -> None:
    """A record holds each move from a position once, so twins share a node and their comments."""
    grown = [record.root]
    grown.extend(grown[parent].add(move) for _, parent, move in _links(tree))
    for node, given in zip(grown, tree, strict=True):
        if given.comment is not None:
            node.comment = given.comment if node.comment is None else f"{node.comment}\n{given.comment}"
        if given.mark:
            node.mark = given.mark
        if given.clock is not None:
            node.clock = given.clock


def nodes_of(record: Record) -> list[Node]:
    waiting, nodes = [record.root], [Node(comment=record.root.comment)]
    for parent, node in enumerate(waiting):
        waiting += (children := node.children)
        nodes += (
            Node(parent=parent, move=str(one.move), comment=one.comment, mark=one.mark, clock=one.clock)
            for one in children
        )
        if len(nodes) > limits.PLIES + 1:
            raise FileError(f"the board takes games of up to {limits.PLIES:,} plies, variations included")
    return nodes
