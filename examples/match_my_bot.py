"""Measures a bot of your own against the engine. `halma match match_my_bot.py:greedy engine` takes it too."""

import numpy as np

import halma


def greedy(game: halma.Game, seconds: float) -> halma.Move:
    """The forward move that brings a piece nearest to the goal's far corner, with a preference for stragglers."""
    centres = game.rules.centres
    goal = centres[game.rules.steps_to_goal(game.turn) == 0]
    corner = goal[np.linalg.norm(goal - centres.mean(axis=0), axis=1).argmax()]
    cost = ((centres - corner) ** 2).sum(axis=1)
    return max(game.forward_moves(), key=lambda move: cost[move.start_index] - cost[move.end_index])


def main() -> None:
    print(halma.play_match([greedy, halma.Engine(level=2)], "halma-8x8", games=20, time=0.1))


if __name__ == "__main__":
    main()
