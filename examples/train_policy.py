"""Learns to beat a random player by policy gradient (REINFORCE), with nothing but numpy.

The policy is a table with a weight for each pair of start and end squares. Put a network in its place to go further.
"""

import numpy as np
from numpy.typing import NDArray

from halma.envs import Batch

VARIANT, SQUARES = "winther-5x5-6", 25
GAMES, ROUNDS, RATE = 256, 12, 10.0


def play_round(batch: Batch, weights: NDArray[np.float64], random: np.random.Generator) -> float:
    """Plays each game of the batch to its end, improves the weights, and returns the learner's mean reward."""
    games = np.arange(GAMES)
    seats = games % 2  # every seat sees the board from A's side, so one policy plays both
    gradients, rewards = np.zeros((GAMES, SQUARES, SQUARES)), np.zeros(GAMES)
    playing = np.ones(GAMES, dtype=bool)
    step = batch.reset()
    while playing.any():
        # An action is piece * SQUARES + destination, and the last is the pass. Plane 0 shows where the pieces stand.
        starts = step.observations[..., 0].reshape(GAMES, -1).nonzero()[1].reshape(GAMES, -1)
        logits = np.pad(weights[starts].reshape(GAMES, -1), ((0, 0), (0, 1)))
        logits[~step.masks] = -np.inf
        chosen = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)  # a draw from their softmax

        learning = playing & (step.turns == seats)
        slopes = -np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
        slopes[games, chosen] += 1
        gradients[games[learning, None], starts[learning]] += slopes[:, :-1].reshape(GAMES, -1, SQUARES)[learning]

        step = batch.step(np.where(learning, chosen, batch.random_actions()))
        rewards += playing * step.rewards[games, seats]
        playing &= ~(step.terminated | step.truncated)
    weights += RATE * np.tensordot(rewards - rewards.mean(), gradients, axes=1) / GAMES
    return float(rewards.mean())


def main() -> None:
    batch, random = Batch(VARIANT, GAMES, seed=1), np.random.default_rng(1)
    weights = np.zeros((SQUARES, SQUARES))
    for number in range(1, ROUNDS + 1):
        print(f"round {number}: mean reward {play_round(batch, weights, random):+.2f}")


if __name__ == "__main__":
    main()
