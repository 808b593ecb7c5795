"""Trains a policy by playing against the engine, and plots its score against each level.

It needs `pip install sb3-contrib matplotlib`. The learner is sb3-contrib's PPO with action masks, and it
gets nothing from the engine but its moves as an opponent.
"""

import argparse
import time
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from halma import envs

OPPONENTS = (1, 2, 3, 4) * 8  # the level in each environment
LEVELS = (1, 2, 3, 4, 5, 6)
GAMES = 400  # against each level, half of them in each seat
MEASUREMENTS = 10
ROLLOUT = 128
RATE = 1e-3


def score(model: MaskablePPO, variant: str, level: int) -> float:
    """The policy's share of the points, with a draw counting half."""
    batch, games = envs.Batch(variant, GAMES, actions="squares", seed=level), np.arange(GAMES)
    seats, step = games % 2, batch.observe()
    while (playing := ~(step.terminated | step.truncated)).any():
        is_ours = step.turns == seats
        ours, _ = model.predict(step.observations, action_masks=step.masks, deterministic=True)
        theirs = batch.search(level, where=~is_ours).actions
        step = batch.step(np.where(is_ours, ours, theirs), where=playing)
    return float(batch.observe().rewards[games, seats].mean() + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="winther-6x6-6")
    parser.add_argument("--minutes", type=float, default=10, help="for training and measuring together")
    parser.add_argument("--plot", default="scores.png")
    options = parser.parse_args()

    make = partial(envs.single_agent, options.variant, actions="squares", progress=1)
    games = DummyVecEnv([partial(make, level) for level in OPPONENTS])
    network = {"net_arch": [256, 128], "activation_fn": torch.nn.ReLU}
    torch.distributions.Distribution.set_default_validate_args(False)  # it only costs time
    start, seconds = time.monotonic(), 60 * options.minutes

    def rate(_: float) -> float:
        return float(RATE * max(0.05, 1 - (time.monotonic() - start) / seconds))

    model = MaskablePPO(
        "MlpPolicy", games, rate, ROLLOUT, batch_size=512, n_epochs=2, ent_coef=0.01, policy_kwargs=network, seed=1
    )
    minutes, scores = [], []
    for number in range(MEASUREMENTS + 1):
        least = number * ROLLOUT * len(OPPONENTS)  # even if measuring has taken all the time
        while model.num_timesteps < least or time.monotonic() - start < seconds * number / MEASUREMENTS:
            model.learn(ROLLOUT * len(OPPONENTS), reset_num_timesteps=False)
        minutes.append((time.monotonic() - start) / 60)
        scores.append([100 * score(model, options.variant, level) for level in LEVELS])
        results = ", ".join(f"level {level}: {share:.0f}%" for level, share in zip(LEVELS, scores[-1], strict=True))
        print(f"{minutes[-1]:4.1f} min, {model.num_timesteps:>9,} steps; {results}", flush=True)

    plt.plot(minutes, scores, marker=".", label=[f"level {level}" for level in LEVELS])
    plt.gca().set(title=options.variant, xlabel="minutes", ylabel="the policy's score, %", ylim=(0, 101))
    plt.legend()
    plt.savefig(options.plot)


if __name__ == "__main__":
    main()
