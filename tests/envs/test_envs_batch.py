import copy
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import halma
from halma.envs import Batch
from playouts import KERNELS, mixed_variants, move_text, playout, random_regional_variant

TINY = "halma,size=4,pieces=1"
REGIONAL = ["halma,camp=5-5-5-5-5,hops=long", *mixed_variants(12, seed=9, draw=random_regional_variant)]


def assert_same_steps(one, other):
    for name, mine, theirs in zip(one._fields, one, other, strict=True):
        assert np.array_equal(mine, theirs), name


def assert_row(step, index, game, encoding):
    outcome = game.outcome()
    cut_off = (
        outcome is not None and outcome.reason is halma.Reason.MOVE_LIMIT and not game.rules.options["count_at_limit"]
    )
    legal = [encoding.actions - 1] if outcome else np.flatnonzero(encoding.mask(game)).tolist()
    assert np.array_equal(step.observations[index], encoding.observe(game))
    assert np.flatnonzero(step.masks[index]).tolist() == legal
    assert (step.turns[index], tuple(step.rewards[index])) == (game.turn, encoding.rewards(game))
    assert (step.terminated[index], step.truncated[index]) == (outcome is not None and not cut_off, cut_off)


def follow(variant, size, steps):
    """Plays at random beside a `Game` for each row, and returns the outcomes."""
    batch, outcomes = Batch(variant, size, seed=3), []
    games = [halma.Game(variant) for _ in range(size)]
    for _ in range(steps):
        actions = batch.random_actions()
        step = batch.step(actions)
        for index, game in enumerate(games):
            if game.outcome():
                outcomes.append(game.outcome())
                games[index] = halma.Game(variant)
            else:
                game.push(batch.encoding.move(game, actions[index]))
            assert_row(step, index, games[index], batch.encoding)
    assert [batch.game(index) for index in range(size)] == games
    return outcomes


@pytest.mark.parametrize("variant", [*halma.variants(), *mixed_variants(30, seed=9), *REGIONAL])
def test_rows_are_games(variant):
    follow(variant, 3, 50)


@pytest.mark.parametrize("variant", [*halma.variants(), *mixed_variants(10, seed=4), *REGIONAL, TINY, "halma,size=13"])
def test_every_instruction_set_gives_the_same_steps(variant, monkeypatch):
    batches = []
    for kernel in KERNELS:
        monkeypatch.setenv("HALMA_SIMD", kernel)
        batches.append(Batch(variant, 7, seed=5))
    for _ in range(100):
        *steps, portable = (batch.step(batch.random_actions()) for batch in batches)
        for step in steps:
            assert_same_steps(step, portable)


def test_every_ending_is_the_games():
    variants = [f"{TINY},directions=4,max_moves=12", "halma,size=4,pieces=3,vacate=4", f"{TINY},players=3,play_on=true"]
    outcomes = [outcome for variant in variants for outcome in follow(variant, 8, 300)]
    assert {outcome.reason for outcome in outcomes} == set(halma.Reason)


def test_the_endings_of_ugolki_are_the_games():
    outcomes = follow(f"{TINY},equal_moves=true", 16, 300) + follow("ugolki,size=4,pieces=3,max_moves=9", 8, 100)
    endings = {(outcome.reason.value, outcome.winners) for outcome in outcomes}
    assert endings >= {(reason, winners) for reason in ("goal", "move_limit") for winners in [(), (0,), (1,)]}


def test_three_teams_rewards_sum_to_zero():
    fen = "A/AA/AAA/1AAA/CCCCA4EEEE/CCC6EEE/CC7EE/C8E/9/B8F/BB7FF/BBB6FFF/BBBB5FFFF/DDDD/DDD/DD/D A 60"
    game = halma.Game("chinese-checkers-6p,teams=true", fen)
    batch = Batch(game.rules, 1, fen=game.fen())
    step = batch.step([batch.encoding.action(game, "e13-a14")])
    assert (step.rewards[0].tolist(), step.terminated[0]) == ([1, -0.5, -0.5, 1, -0.5, -0.5], True)


def test_repetitions_far_apart_in_long_games():
    outcomes = follow("halma,size=5,pieces=2,max_moves=5000", 12, 2000)
    assert sum(outcome.reason is halma.Reason.REPETITION for outcome in outcomes) >= 2


@pytest.mark.parametrize("variant", ["halma-8x8", "halma-teams,size=8,pieces=4", "chinese-checkers"])
def test_a_race_to_the_goal(variant):
    moves, positions = playout(variant)
    batch, game = Batch(variant, 1), halma.Game(variant)
    for move in moves:
        text = move_text(positions[0].variant, move)
        step = batch.step([batch.encoding.action(game, text)])
        game.push(text)
        assert_row(step, 0, game, batch.encoding)
    assert game.outcome().reason is halma.Reason.GOAL
    assert step.rewards[0].tolist() == [
        1 if seat in game.outcome().winners else -1 for seat in range(len(step.rewards[0]))
    ]


def test_the_arrays():
    batch = Batch("chinese-checkers-3p", 5)
    assert [(array.shape, str(array.dtype)) for array in batch.observe()] == [
        ((5, 17, 17, 4), "int8"),
        ((5, 1211), "bool"),
        ((5,), "int8"),
        ((5, 3), "float32"),
        ((5,), "bool"),
        ((5,), "bool"),
    ]


def test_the_arrays_are_the_callers():
    batch = Batch("halma-8x8", 2)
    first = batch.reset()
    kept = copy.deepcopy(first)
    batch.step(batch.random_actions()).masks[:] = True
    assert_same_steps(first, kept)
    with pytest.raises(halma.MoveError):
        batch.step([0, 0])


def test_a_finished_game_starts_again_from_its_fen_whatever_its_action():
    fen = "4/2A1/1B2/4 A 7"
    batch = Batch(TINY, 2, fen=fen)
    step = batch.step([15, 11])
    assert (step.terminated.tolist(), step.rewards.tolist()) == ([True, False], [[1, -1], [0, 0]])
    step = batch.step([-1, 11])
    assert (batch.game(0), len(batch.game(-1).moves)) == (halma.Game(TINY, fen), 2)
    assert not step.rewards.any()


def test_reset_where():
    batch = Batch("halma-8x8", 3)
    batch.step([83] * 3)
    assert batch.reset([False, True, False]).turns.tolist() == [1, 0, 1]
    assert_same_steps(batch.reset(), Batch("halma-8x8", 3).observe())


def test_random_actions_are_seeded_and_even():
    one, same, other = (Batch("chinese-checkers", 14_000, seed=seed) for seed in (1, 1, 2))
    drawn = one.random_actions()
    assert np.array_equal(drawn, same.random_actions())
    for different in (other.random_actions(), one.random_actions()):
        assert (drawn == different).mean() < 0.1
    actions, counts = np.unique(drawn, return_counts=True)
    assert np.array_equal(actions, np.flatnonzero(Batch("chinese-checkers", 1).observe().masks))
    assert 850 < counts.min() <= counts.max() < 1150


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.uint64, ">i4"])
def test_any_integer_array_will_do(dtype):
    batch = Batch("halma-8x8", 2)
    batch.step(np.array([83, 0, 83, 0], dtype)[::2])
    assert str(batch.game(1).moves[0]) == "b1-d3"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: batch.step([83, 68]), "game 1: action 68 is masked out: illegal move b1-e1: a hop clears"),
        (lambda batch: batch.step([83, 641]), "game 1: an action has to be from 0 to 640, not 641"),
        (lambda batch: batch.step([83, 83 + 2**16]), "game 1: an action has to be from 0 to 640"),
        (lambda batch: batch.step([-1, 83]), "game 0: an action has to be from 0 to 640, not -1"),
        (lambda batch: batch.step([83]), r"shape \(2,\), one for each game, not \(1,\)"),
        (lambda batch: batch.step([[83], [83]]), r"not \(2, 1\)"),
        (lambda batch: batch.step([83, [83]]), "an array of whole numbers"),
        (lambda batch: batch.step([83.0, 83.0]), "whole numbers, not float64"),
        (lambda batch: batch.step(None), "shape"),
        (lambda batch: batch.reset([0, 1]), "booleans"),
        (lambda batch: batch.game(2), "index has to be from -2 to 1"),
        (lambda batch: Batch("halma", 0), "games has to be from 1 to 16,384"),
        (lambda batch: Batch("halma", seed=-1), "seed"),
        (lambda batch: Batch("halma", threads=0), "threads"),
        (lambda batch: Batch("halmo"), "halma"),
        (lambda batch: Batch(TINY, fen="3A/1B2/4/4 B 3"), "game is over"),
    ],
)
def test_bad_input_changes_nothing(call, cause):
    batch = Batch("halma-8x8", 2)
    with pytest.raises(halma.HalmaError, match=cause):
        call(batch)
    assert_same_steps(batch.observe(), Batch("halma-8x8", 2).observe())


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch, 0))])
def test_a_copy_goes_on_alike(clone):
    batch = Batch(f"{TINY},directions=4", 64, fen="4/2B1/1A2/4 B 3")
    for _ in range(25):
        batch.step(batch.random_actions())
    twin = clone(batch)
    assert_same_steps(twin.observe(), batch.observe())
    steps = [batch.step(batch.random_actions()) for _ in range(50)]
    del batch
    for step in steps:
        assert_same_steps(twin.step(twin.random_actions()), step)


def restored(**changes):
    batch = Batch.__new__(Batch)
    state = {"format": 1, "variant": TINY, "fen": "4/2A1/1B2/4 A 7", "seed": 1, "threads": 1, "actions": [[15], []]}
    batch.__setstate__(state | changes)
    return batch


def test_the_first_stored_format():
    assert restored().observe().terminated.tolist() == [True, False]


@pytest.mark.parametrize("changes", [{"format": 2}, *({"actions": bad} for bad in ([[15, 0]], [[1]], [["x"]], [], 3))])
def test_a_damaged_pickle(changes):
    with pytest.raises(halma.FileError):
        restored(**changes)


def test_threads_change_no_result():
    one, three = (Batch(f"{TINY},max_moves=9", 2001, seed=1, threads=threads) for threads in (1, 3))
    for _ in range(30):
        assert_same_steps(one.step(one.random_actions()), three.step(three.random_actions()))


def test_threads_that_share_a_batch_take_turns():
    batch = Batch("halma-8x8,max_moves=1", 500)

    def play(_):
        for _ in range(30):
            batch.step(np.full(500, 83))  # legal for both seats, and ignored at the end

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert_same_steps(batch.observe(), Batch("halma-8x8,max_moves=1", 500).observe())


def test_a_step_releases_the_gil():
    batch, stepped = Batch("halma-8x8,max_moves=1", 16_384), []
    actions = np.full(len(batch), 83)

    def play():
        while len(stepped) < 200 and "seen" not in stepped:
            stepped.append(batch.step(actions).turns[0])

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that this thread runs again only if the other lets go
    try:
        thread = threading.Thread(target=play)
        thread.start()
        stepped.append("seen")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert stepped.index("seen") < 200


def test_without_pettingzoo():
    program = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
import halma
batch = halma.envs.Batch("halma", games=2)
print(batch.step(batch.random_actions()).turns)
for make, kind in (halma.envs.env, ImportError), (halma.envs.basilinda_env, halma.HalmaError):
    try:
        make()
    except kind as error:
        print(error)
"""
    turns, *errors = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert turns == "[1 1]"
    assert ["pip install pettingzoo" in error for error in errors] == [True, True]
