import copy
import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env

import halma
from halma.envs import single_agent

TINY = "halma,size=4,pieces=1"


def play(environment, seed, choose=lambda environment: environment.legal_actions()[0]):
    _, info = environment.reset(seed=seed)
    rewards, is_over = [], False
    while not is_over:
        assert environment.game.turn == info["seat"]
        _, reward, terminated, truncated, info = environment.step(choose(environment))
        rewards.append(reward)
        is_over = terminated or truncated
    return rewards, truncated, info


@pytest.mark.filterwarnings("error:::gymnasium", "ignore:an action was masked out")
@pytest.mark.parametrize("actions", ["pieces", "squares"])
@pytest.mark.parametrize("preset", halma.variants())
def test_gymnasiums_own_checks(preset, actions):
    check_env(gymnasium.make("halma.envs:halma/SingleAgent-v0", variant=preset, actions=actions).unwrapped)


def test_the_mask_in_the_info_serves_for_sampling():
    environment = single_agent("halma-8x8,max_moves=5", 1, strict=True)
    _, info = environment.reset(seed=1)
    while "reason" not in info:
        np.testing.assert_equal(info["action_mask"], environment.action_masks())
        *_, info = environment.step(environment.action_space.sample(mask=info["action_mask"]))
    assert info["reason"] == "move_limit"


def test_a_vector_environment_samples_with_its_masks_across_the_end_of_a_game():
    environments = gymnasium.make_vec(
        "halma.envs:halma/SingleAgent-v0", 2, variant="halma-8x8,max_moves=2", strict=True
    )
    _, info = environments.reset(seed=1)
    ended = 0
    for _ in range(6):
        *_, truncated, info = environments.step(environments.action_space.sample(mask=tuple(info["action_mask"])))
        ended += truncated.sum()
    assert ended == 4


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="the PettingZoo for Python 3.15 has no registry")
def test_pettingzoo_makes_its_two():
    assert pettingzoo.make("aec", "halma/halma-v0", variant=TINY, actions="squares").encoding.actions == 257
    assert pettingzoo.make("parallel", "halma/basilinda-v0", men=(3, 2)).game.men == (3, 2)


def test_the_stronger_side_gets_the_reward_in_either_seat():
    environment, engine = single_agent("winther-6x6-6", 1, actions="squares"), halma.Engine(hash_mb=1)

    def best(environment):
        return environment.encoding.action(environment.game, engine.search(environment.game, nodes=3000).move)

    results = [play(environment, seed, best) for seed in range(6)]
    assert {info["seat"] for *_, info in results} == {0, 1}
    assert all(rewards[-1] == sum(rewards) == 1 and info["place"] == 1 for rewards, _, info in results)


def test_a_seed_repeats_a_game_and_the_next_game_differs():
    environment, games = single_agent("halma-8x8,max_moves=6", halma.Engine(level=2), seat=1, progress=1), []
    for seed in (1, None, 1):
        rewards, truncated, _ = play(environment, seed)
        games.append(environment.game)
    assert games[0] == games[2] != games[1]
    assert truncated
    assert 0 < abs(sum(rewards)) < 1


def test_a_function_plays_all_other_seats_and_its_failure_moves_nothing():
    environment = single_agent(
        "halma,size=6,pieces=3,players=4,max_moves=5", lambda game: game.legal_moves()[-1], seat=2
    )
    play(environment, 1)
    assert len(environment.game.moves) > 15
    environment = single_agent(TINY, lambda game: "a1-a1", seat=0)
    environment.reset()
    with pytest.raises(halma.MoveError):
        environment.step(environment.legal_actions()[0])
    assert environment.game.moves == ()


def test_a_bad_action_is_explained_and_moves_nothing():
    environment, strict = single_agent(f"{TINY},max_moves=1", seat=0), single_agent(TINY, seat=0, strict=True)
    with pytest.raises(halma.StateError, match="reset"):
        environment.step(0)
    before, _ = environment.reset()
    with pytest.warns(UserWarning, match="masked out"):
        (after, reward, _, _, info), (*_, truncated, _) = environment.step(10), environment.step(10)
    assert (np.array_equal(before, after), reward, truncated) == (True, 0, True)
    assert "a1-c3" in info["error"]
    environment.reset()
    with pytest.raises(halma.ArgumentError, match="an action"):
        environment.step(17)
    strict.reset()
    with pytest.raises(halma.MoveError, match="a1-c3"):
        strict.step(10)


@pytest.mark.parametrize("clone", [copy.copy, lambda environment: pickle.loads(pickle.dumps(environment))])
def test_a_copy_goes_on_alike(clone):
    environment = single_agent("winther-8x8-10", 9)
    environment.reset(seed=3)
    for _ in range(12):
        twin = clone(environment)
        for one in (environment, twin):
            one.step(one.legal_actions()[0])
        assert twin.game == environment.game


def test_late_in_a_game_the_seat_is_one_that_gets_a_move():
    environment = single_agent(TINY, 10, fen="4/2A1/4/3B A 1")
    assert {environment.reset(seed=seed)[1]["seat"] for seed in range(8)} == {0}
    with pytest.raises(halma.StateError, match="before the agent's first move"):
        single_agent(TINY, 10, fen="4/2A1/4/3B A 1", seat=1).reset()


def test_a_vector_of_them_always_offers_an_action():
    vector = gymnasium.make_vec("halma/SingleAgent-v0", 2, variant=f"{TINY},max_moves=2", render_mode="ansi")
    vector.reset(seed=1)
    for _ in range(7):
        masks = np.array(vector.call("action_masks"))
        assert masks.any(axis=1).all()
        vector.step(masks.argmax(axis=1))


def test_render_modes_are_negotiated():
    with pytest.raises(TypeError, match="rgb_array"):
        single_agent(TINY, render_mode="depth_array")
    environment = gymnasium.make("halma/SingleAgent-v0", variant=TINY, seat=0, render_mode="ansi_list")
    environment.reset()
    assert environment.render() == [str(halma.Game(TINY))]
