"""A bot that plays by Monte Carlo tree search, for any variant. Try `halma match mcts.py:mcts engine,level=3`."""

import math
import time
from dataclasses import dataclass, field

import halma

PLAYOUTS = 20  # for each new node
EXPLORATION = 0.25


@dataclass
class Node:
    visits: int = 0
    wins: float = 0.0  # of the player who moved here
    untried: list[halma.Move] | None = None  # the most promising last
    children: dict[halma.Move, "Node"] = field(default_factory=dict)


def select(node: Node, game: halma.Game) -> halma.Move:
    """Adds moves as a node gets visits (progressive widening), and otherwise chooses among them by UCB1."""
    if node.untried is None:
        cost = (game.rules.steps_to_goal(game.turn) ** 1.3).tolist()  # the power favours stragglers
        node.untried = sorted(game.forward_moves(), key=lambda move: cost[move.start_index] - cost[move.end_index])
    if node.untried and len(node.children) ** 2 <= node.visits:
        node.children[move := node.untried.pop()] = Node()
        return move
    doubt = EXPLORATION * math.sqrt(math.log(node.visits))
    return max(node.children.items(), key=lambda c: c[1].wins / c[1].visits + doubt / math.sqrt(c[1].visits))[0]


def simulate(node: Node, game: halma.Game) -> tuple[float, ...]:
    """Grows the tree by one node, and returns each seat's share of the wins from there."""
    if node.visits == 0 or game.outcome():
        shares = game.playouts(PLAYOUTS)
    else:
        seat, move = game.turn, select(node, game)
        game.push(move)
        shares = simulate(node.children[move], game)
        game.pop()
        node.children[move].wins += shares[seat]
    node.visits += 1
    return shares


def mcts(game: halma.Game, seconds: float) -> halma.Move:
    root, deadline = Node(visits=1), time.monotonic() + 0.9 * seconds
    while not root.children or time.monotonic() < deadline:
        simulate(root, game)
    return max(root.children, key=lambda move: root.children[move].visits)


if __name__ == "__main__":
    print(halma.play_match([mcts, halma.Engine(level=3)], "chinese-checkers", games=10, time=0.1))
