"""Backward induction over the army sizes, with a matrix game for each pair of them."""

import highspy
import numpy as np
from numpy.typing import NDArray

from halma.basilinda._battle import after_losses
from halma.basilinda._odds import Dead, Odds
from halma.basilinda._rules import ARMY, MEN_IN_BATTLE, men_due, splits

Array = NDArray[np.float64]
State = tuple[int, int]

TOLERANCE = 1e-10  # the most that a reply may gain against a finished strategy
NOISE = 1e-12  # a smaller probability is a rounding error of the linear program
MAX_ROUNDS = 50


def solve() -> dict[State, tuple[float, list[float]]]:
    """For every state, the first army's expected score, and its probabilities in the order of `splits`."""
    odds = Odds()
    chances = {(a, b): _chances(odds, a, b) for a in range(MEN_IN_BATTLE + 1) for b in range(a + 1)}
    highs = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("primal_feasibility_tolerance", TOLERANCE)
    highs.setOptionValue("dual_feasibility_tolerance", TOLERANCE)
    table: dict[State, tuple[float, list[float]]] = {}

    def score(men: State, dead: Dead) -> float:
        left, outcome = after_losses(men, dead)
        return outcome.scores[0] if outcome else table[left][0]

    for a in range(ARMY + 1):
        for b in range(a + 1):
            battle = chances[men_due(a), men_due(b)]
            onward = np.sum([chance * score((a, b), dead) for dead, chance in battle.items() if any(dead)], axis=0)
            value, first, second = _solve_state(highs, onward, battle[0, 0])
            if a == b:
                value = 0.5  # by symmetry, so without the rounding error
            table[b, a] = 1 - value, second.tolist()
            table[a, b] = value, first.tolist()
    return table


def _chances(odds: Odds, a: int, b: int) -> dict[Dead, Array]:
    """For each pair of losses, its probability by the first army's split and the second's."""
    rows, columns = splits(a), splits(b)
    chances: dict[Dead, Array] = {}
    for i, row in enumerate(rows):
        for j, column in enumerate(columns):
            for dead, chance in odds.of(row, column).items():
                chances.setdefault(dead, np.zeros((len(rows), len(columns))))[i, j] = chance
    return chances


def _solve_state(highs: highspy.Highs, onward: Array, repeat: Array) -> tuple[float, Array, Array]:
    """The v that is the value of the matrix game `onward + v * repeat`, with both sides' strategies.

    A battle with no losses repeats the state, so v is among its own payoffs. Newton's method finds it: solve the game
    for a guess, and take as the next guess what those two strategies score when they are played until somebody dies.
    """
    value, ends = 0.5, 1 - repeat
    for _ in range(MAX_ROUNDS):
        first, second = _equilibrium(highs, onward + value * repeat)
        value = float((first @ onward @ second) / (first @ ends @ second))
        at_least = np.min((first @ onward) / (first @ ends))
        at_most = np.max((onward @ second) / (ends @ second))
        if at_most - at_least <= TOLERANCE:
            return value, first, second
    raise RuntimeError("the value of a Basilinda state did not converge")


def _equilibrium(highs: highspy.Highs, payoffs: Array) -> tuple[Array, Array]:
    """Optimal mixtures of the rows, which maximise, and of the columns.

    With positive payoffs, the least sum of x ≥ 0 with x · column ≥ 1 for all columns is one over the game's value.
    That x is the rows' mixture, and the dual solution the columns', up to scale.
    """
    rows, columns = payoffs.shape
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = rows, columns
    program.col_cost_ = np.ones(rows)
    program.col_lower_, program.col_upper_ = np.zeros(rows), np.full(rows, np.inf)
    program.row_lower_, program.row_upper_ = np.ones(columns), np.full(columns, np.inf)
    program.a_matrix_.start_ = np.arange(rows + 1) * columns
    program.a_matrix_.index_ = np.tile(np.arange(columns), rows)
    program.a_matrix_.value_ = (payoffs + 1).ravel()
    highs.passModel(program)
    highs.run()
    if (status := highs.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"HiGHS did not solve a Basilinda state: {highs.modelStatusToString(status)}")
    solution = highs.getSolution()
    return _mixture(np.array(solution.col_value)), _mixture(np.array(solution.row_dual))


def _mixture(weights: Array) -> Array:
    weights[weights < NOISE] = 0
    weights /= weights.sum()
    return weights
