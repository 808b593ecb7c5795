"""Whole moves of Chinese Checkers through OpenSpiel, whose actions are single steps and hops, as quickly as we can."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import halma

RULES = halma.Rules("chinese-checkers")
GAME = pyspiel.load_game("chinese_checkers")

# OpenSpiel numbers the holes row by row from its first player's tip, as halma does, so the numbers
# carry over. Its action is 6 * hole + direction, and one more action ends a chain that could go on.
HOLES = {square: hole for hole, square in enumerate(RULES.squares)}
DIRECTIONS = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)]
END_CHAIN = 6 * len(HOLES)


def _holes_reached(distance: int) -> list[int | None]:
    at = {RULES.xy(square): hole for square, hole in HOLES.items()}
    return [at.get((x + distance * dx, y + distance * dy)) for x, y in at for dx, dy in DIRECTIONS]


NEIGHBOUR, LANDING = _holes_reached(1), _holes_reached(2)  # by action
ACTION = {(action // 6, end): action for ends in (NEIGHBOUR, LANDING) for action, end in enumerate(ends)}


def perft(depth: int) -> int:
    """Counts each pair of start and end once. OpenSpiel finds every step and hop, and is spared all that it can be.

    It undoes instead of cloning, never explores a landing hole twice, and does not play the last move's steps.
    """
    state = GAME.new_initial_state()
    legal, play, undo, mover = state.legal_actions, state.apply_action, state.undo_action, state.current_player
    occupied = [False] * len(HOLES)  # tells a step from a hop without asking
    for square in RULES.home(0) + RULES.home(1):
        occupied[HOLES[square]] = True

    def after_move(start: int, end: int, depth: int) -> int:
        occupied[start], occupied[end] = False, True
        leaves = count(depth - 1)
        occupied[start], occupied[end] = True, False
        return leaves

    def chains(hop: int, player: int, start: int, seen: set[int], depth: int) -> int:
        end = LANDING[hop]
        seen.add(end)
        play(hop)
        if mover() != player:
            leaves = 1 if depth == 1 else after_move(start, end, depth)
        else:
            leaves = 1
            if depth > 1:
                play(END_CHAIN)
                leaves = after_move(start, end, depth)
                undo(player, END_CHAIN)
            for onward in legal()[:-1]:
                if LANDING[onward] not in seen:
                    leaves += chains(onward, player, start, seen, depth)
        undo(player, hop)
        return leaves

    def count(depth: int) -> int:
        leaves, player, start = 0, mover(), None
        for action in legal():
            if occupied[NEIGHBOUR[action]]:
                if action // 6 != start:
                    start, seen = action // 6, set()
                if LANDING[action] not in seen:
                    leaves += chains(action, player, start, seen, depth)
            elif depth == 1:
                leaves += 1
            else:
                play(action)
                leaves += after_move(action // 6, NEIGHBOUR[action], depth)
                undo(player, action)
        return leaves

    return count(depth)


def actions_for(moves: Iterable[halma.Move]) -> list[int]:
    """The fewest actions that play these moves from the start."""
    game, state = halma.Game(RULES), GAME.new_initial_state()
    for move in moves:
        holes = [HOLES[square] for square in game.path(move)]
        for ends in pairwise(holes):
            state.apply_action_with_legality_check(ACTION[ends])
        if state.current_player() == game.turn:
            state.apply_action(END_CHAIN)
        game.push(move)
    return state.history()


def replay(scripts: list[list[int]]) -> tuple[list[pyspiel.State], int]:
    """Plays each list of actions, with the observation and mask that a policy would need for each next action.

    They go into the rows of arrays, as a network takes them. Returns the states, and the whole moves that were made.
    """
    observation = make_observation(GAME)
    look, tensor = observation._observation.set_from, observation.tensor  # past the Python wrapper
    longest, actions = max(map(len, scripts)), GAME.num_distinct_actions()
    observations = np.empty((longest, tensor.size), np.float32)
    masks = np.empty((longest, actions), np.bool_)
    # Bytes are quicker to write through a memoryview than through numpy's indexing.
    rows = [(memoryview(row), memoryview(mask)) for row, mask in zip(observations, masks, strict=True)]
    seen = memoryview(tensor)
    states, moves = [], 0
    for script in scripts:
        state = GAME.new_initial_state()
        legal, play, mover = state.legal_actions, state.apply_action, state.current_player
        masks[: len(script)] = False
        player = mover()
        for action, (row, mask) in zip(script, rows, strict=False):
            play(action)
            if (turn := mover()) != player:
                player = turn
                moves += 1
            look(state, player)
            row[:] = seen
            for choice in legal():
                mask[choice] = True
        states.append(state)
    return states, moves


def replay_plainly(scripts: list[list[int]]) -> tuple[list[pyspiel.State], int]:
    """The same through `observation_tensor` and `legal_actions_mask`, the obvious calls, which return lists."""
    longest = max(map(len, scripts))
    observations = np.empty((longest, GAME.observation_tensor_size()), np.float32)
    masks = np.empty((longest, GAME.num_distinct_actions()), np.bool_)
    states, moves = [], 0
    for script in scripts:
        state = GAME.new_initial_state()
        for row, action in enumerate(script):
            player = state.current_player()
            state.apply_action(action)
            moves += state.current_player() != player
            observations[row] = state.observation_tensor()
            masks[row] = state.legal_actions_mask()
        states.append(state)
    return states, moves


def pieces(state: pyspiel.State, player: int) -> tuple[str, ...]:
    """The squares of a player's pieces, by halma's names."""
    symbols = str(state).partition("Player")[0].split()
    return tuple(square for square, symbol in zip(HOLES, symbols, strict=True) if symbol == str(player + 1))
