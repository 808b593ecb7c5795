import copy
import pickle
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import wrappers

import halma
from halma import basilinda
from halma.envs import Batch, basilinda_env, env
from playouts import move_text, playout

TINY = "halma,size=4,pieces=1"
CLONES = [copy.copy, copy.deepcopy, lambda environment: pickle.loads(pickle.dumps(environment, 0))]

# PettingZoo gives these for every masked environment that is not on a list of its own.
pytestmark = pytest.mark.filterwarnings(
    "error:::pettingzoo.test",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Action mask numpy array is all zeros",
)


def farewells(environment):
    """What each agent sees as it leaves."""
    seen = {}
    for agent in environment.agent_iter():
        observation, *seen[agent] = environment.last()
        assert not observation["action_mask"].any()
        environment.step(None)
    return seen


@pytest.mark.parametrize("preset", halma.variants())
@pytest.mark.parametrize("actions", ["pieces", "squares"])
def test_pettingzoos_own_tests(preset, actions):
    api_test(env(f"{preset},max_moves=12", actions=actions), num_cycles=20)
    seed_test(lambda: env(preset, actions=actions), num_cycles=10)


@pytest.mark.parametrize("options", ["players=1", "first=B", "players=4,teams=true", "players=4,play_on=true,vacate=2"])
def test_pettingzoos_own_tests_to_the_end(options):
    api_test(env(f"{TINY},{options}"), num_cycles=1000)


@pytest.mark.parametrize("variant", ["halma-3p", "chinese-checkers-4p", "csci561,vacate=40"])
def test_it_shares_the_batchs_encoding(variant):
    environment, batch = env(variant), Batch(variant, 1, seed=1)
    for _ in range(30):
        actions = batch.random_actions()
        step = batch.step(actions)
        environment.step(actions[0])
        seen = environment.last()[0]
        assert environment.agent_selection == f"player_{step.turns[0]}"
        assert np.array_equal(seen["observation"], step.observations[0])
        assert np.array_equal(seen["action_mask"], step.masks[0])


def test_an_agents_view_never_flips():
    environment = env("chinese-checkers-6p")
    own = environment.observe("player_0")["observation"][..., 0]
    for mover in range(5):
        seen = environment.observe("player_5")
        assert np.array_equal(seen["observation"][..., 0], own)
        assert not seen["action_mask"].any()
        environment.step(environment.observe(f"player_{mover}")["action_mask"].argmax())
    assert np.array_equal(environment.last()[0]["observation"][..., 0], own)
    assert environment.state_space.contains(environment.state())


def test_partners_are_rewarded_together_at_the_end():
    variant = "halma-teams,size=8,pieces=4"
    moves, positions = playout(variant)
    environment = env(variant)
    for move in moves:
        assert environment.last()[1:] == (0, False, False, {})
        assert len(environment.agents) == 4
        environment.step(environment.encoding.action(environment.game, move_text(positions[0].variant, move)))
    won, lost = ([reward, True, False, {"reason": "goal", "place": place}] for reward, place in [(1, 1), (-1, 2)])
    assert farewells(environment) == {
        f"player_{seat}": won if seat in positions[-1].winners else lost for seat in range(4)
    }


def test_max_moves_truncates_and_repetition_terminates():
    for options, actions, ending in [
        ("max_moves=2", [1, 1, 2, 2], [0, False, True, {"reason": "move_limit", "place": 1}]),
        ("max_moves=9", [1, 1, 0, 0] * 2, [0, True, False, {"reason": "repetition", "place": 1}]),
    ]:
        environment = env(f"{TINY},{options}")
        for action in actions:
            environment.step(action)
        assert farewells(environment) == {"player_0": ending, "player_1": ending}


def test_starting_positions():
    first, other = "4/2A1/1B2/4 B 7", "4/1AB1/4/4 A 2"
    environment = env(TINY, first)
    environment.reset(options={"fen": other})
    with pytest.raises(halma.StateError, match="game is over"):
        environment.reset(options={"fen": "3A/1B2/4/4 B 3"})
    assert environment.game.fen() == other
    environment.reset()
    assert (environment.game.fen(), environment.agent_selection) == (first, "player_1")


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_keeps_the_position_and_its_history(clone):
    environment = env(TINY, render_mode="ansi")
    environment.action_space("player_0").seed(5)
    for action in [1, 1, 0, 0, 1, 1, 0]:
        environment.step(action)
    twin = clone(environment)
    assert (twin.game, twin.render()) == (environment.game, environment.render())
    assert len({tuple(each.action_space("player_0").sample() for _ in range(9)) for each in (twin, environment)}) == 1
    twin.step(0)
    assert (all(twin.terminations.values()), any(environment.terminations.values())) == (True, False)


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_while_agents_leave(clone):
    environment = env(TINY, "4/2A1/1B2/4 A 7")
    environment.step(15)
    environment.step(None)
    expected = {"player_0": [1, True, False, {"reason": "goal", "place": 1}]}
    assert farewells(clone(environment)) == farewells(environment) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda environment: environment.step(68), "action 68 is masked out: illegal move b1-e1"),
        (lambda environment: environment.step(-1), "from 0 to 640"),
        (lambda environment: environment.step("b1-d3"), "whole number"),
        (lambda environment: environment.step(None), "player_0's move"),
        (lambda environment: environment.observe("player_2"), "agents are player_0, player_1, not 'player_2'"),
        (lambda environment: environment.action_space(0), "agents are"),
        (lambda environment: environment.reset(options="fen"), "options has to be a dict"),
        (lambda environment: environment.game.push("b1-d3") or environment.step(0), "own square"),
        (lambda environment: env("halma", render_mode="png"), "render_mode"),
        (lambda environment: env("Basilinda"), r"basilinda_env\(\)"),
    ],
)
def test_bad_input_changes_nothing(call, cause):
    environment = env("halma-8x8")
    with pytest.raises(halma.HalmaError, match=cause):
        call(environment)
    assert (environment.game, environment.agent_selection) == (halma.Game("halma-8x8"), "player_0")


def test_steps_after_the_end():
    environment = env(TINY, "4/2A1/1B2/4 A 7")
    environment.step(15)
    with pytest.raises(halma.StateError, match="only action is None"):
        environment.step(0)
    farewells(environment)
    for call in (environment.last, lambda: environment.step(None)):
        with pytest.raises(halma.StateError, match="reset"):
            call()


def test_pettingzoos_wrapper_turns_an_illegal_action_into_a_loss():
    environment = wrappers.OrderEnforcingWrapper(wrappers.TerminateIllegalWrapper(env(TINY), illegal_reward=-1))
    environment.reset()
    environment.last()
    environment.step(15)
    rewards = {}
    for agent in environment.agent_iter():
        rewards[agent] = environment.last()[1]
        environment.step(None)
    assert rewards == {"player_0": -1, "player_1": 0}


def test_rendering(capsys):
    watched = env(TINY, render_mode="human")
    watched.step(1)
    assert capsys.readouterr().out == f"{watched.game}\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert env(TINY).render() is None
    battles = basilinda_env(render_mode="ansi")
    battles.step({"player_0": 0, "player_1": 38807})
    assert battles.render() == f"{battles.game.battles[0]}\nbattle 2: A has 18 men, B has 18 men"


@pytest.mark.parametrize("men", [(18, 18), (3, 0)])
def test_basilinda_passes_pettingzoos_own_tests(men):
    parallel_api_test(basilinda_env(men), num_cycles=1000)
    parallel_seed_test(lambda: basilinda_env(men))


@pytest.mark.parametrize(
    ("men", "action", "placement"),
    [
        (18, 0, "C C C 6 . . . . ."),
        (18, 1, "C C C 5 1 . . . ."),
        (18, 6, "C C C 4 2 . . . ."),
        (18, 461, "C C C . . . . . 6"),
        (18, 462, "C C 6 C . . . . ."),
        (18, 38807, ". . . . . 6 C C C"),
        (5, 5, "C C C 5 . . . . ."),
        (0, 251, "C C C K . . . . ."),
        (0, 461, "C C C . . . . . K"),
    ],
)
def test_basilindas_action_order(men, action, placement):
    environment = basilinda_env((men, 18))
    assert str(environment.placement("player_0", action)) == placement
    assert environment.action("player_0", placement) == action


@pytest.mark.parametrize(("men", "formations"), [(0, 6), (1, 6), (2, 21), (3, 56), (4, 126), (5, 252), (7, 462)])
def test_basilindas_mask_offers_each_placement_once(men, formations):
    environment = basilinda_env((9, men))
    mask = environment.reset()[0]["player_1"]["action_mask"]
    assert (len(mask), mask.sum()) == (38808, 84 * formations)
    actions = range(17 * 462, 18 * 462)
    offered = Counter(environment.action("player_1", environment.placement("player_1", each)) for each in actions)
    assert sorted(offered) == [action for action in actions if mask[action]]


def fight(environment, *placements):
    pairs = zip(environment.agents, placements, strict=True)
    return environment.step({agent: environment.action(agent, placement) for agent, placement in pairs})


def test_basilindas_observations_and_rewards():
    environment = basilinda_env((2, 0))
    assert environment.reset()[0]["player_1"]["observation"].tolist() == [0, 2] + [0] * 18
    seen, rewards, terminated, truncated, _ = fight(environment, "C C C 1 1 . . . .", "K . . C . . . C C")
    a, b = [7, 7, 7, 1, 1, 0, 0, 0, 0], [8, 0, 0, 7, 0, 0, 0, 7, 7]
    assert seen["player_0"]["observation"].tolist() == environment.state().tolist() == [1, 0, *a, *b]
    assert seen["player_1"]["observation"].tolist() == [0, 1, *b, *a]
    assert all(environment.observation_space(agent).contains(seen[agent]) for agent in seen)
    assert (rewards, environment.agents) == ({"player_0": 1, "player_1": -1}, [])
    assert (all(terminated.values()), any(truncated.values())) == (True, False)
    environment.reset(options={"men": (0, 0)})
    _, rewards, terminated, *_ = fight(environment, "C C C K . . . . .", "K . . C C C . . .")
    assert (rewards, all(terminated.values())) == ({"player_0": 0, "player_1": 0}, True)


@pytest.mark.parametrize("clone", CLONES)
def test_basilinda_is_truncated_and_a_copy_keeps_count(clone):
    environment, stalemate = basilinda_env(max_moves=2), {"player_0": 0, "player_1": 0}
    assert not any(environment.step(stalemate)[3].values())
    twin = clone(environment)
    _, _, terminated, truncated, _ = twin.step(stalemate)
    assert (any(terminated.values()), all(truncated.values()), len(environment.game.battles)) == (False, True, 1)
    with pytest.raises(halma.StateError, match="reset"):
        twin.step(stalemate)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ({"player_0": 0}, "actions for player_0 and player_1"),
        ({"player_0": 0, "player_1": 38808}, "from 0 to 38,807"),
        ([0, 0], "a dict by agent"),
    ],
)
def test_basilindas_bad_steps_change_nothing(actions, cause):
    environment = basilinda_env()
    with pytest.raises(halma.HalmaError, match=cause):
        environment.step(actions)
    assert environment.game == basilinda.Game()


def test_the_count_at_the_limit_is_a_termination():
    environment = env("halma,size=4,pieces=2,count_at_limit=true,max_moves=1", fen="3A/4/1BB1/A3 B 1")
    environment.step(environment.observe("player_1")["action_mask"].nonzero()[0][0])
    assert environment.rewards == {"player_0": 1, "player_1": -1}
    assert (set(environment.terminations.values()), set(environment.truncations.values())) == ({True}, {False})
