"""Forward moves, the result by distance, random openings and the temperature."""

import math
import pickle

import numpy as np
import pytest

import halma
from halma.envs import Batch, Encoding, env, single_agent

SMALL = "halma,size=6,pieces=3"
VARIANTS = ["halma-8x8", "chinese-checkers-3p", "csci561", "super-halma", "ugolki"]


def courses(batch):
    return [tuple(batch.game(index).moves) for index in range(len(batch))]


@pytest.mark.parametrize("kind", ["pieces", "squares"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_forward_moves_are_what_every_interface_offers(variant, kind):
    batch = Batch(variant, 2, seed=1, actions=kind, forward_only=True)
    encoding, plain, dropped = batch.encoding, Encoding(variant, actions=kind), 0
    for _ in range(60):
        step = batch.step(batch.random_actions())
        game = batch.game(0)
        if game.outcome():
            continue
        offered = np.flatnonzero(step.masks[0]).tolist()
        assert offered == sorted(encoding.action(game, move) for move in game.forward_moves())
        assert offered == np.flatnonzero(encoding.mask(game)).tolist()
        for listed in batch.legal_actions()[0], encoding.legal_actions(game):
            assert offered == listed[listed >= 0].tolist()
        dropped += plain.mask(game).sum() - len(offered)
    assert dropped > 0


def test_a_move_that_does_not_go_forward_is_refused():
    fen = "5B/4BB/2A3/6/6/AA4 A 1"
    action = Encoding(SMALL).action(halma.Game(SMALL, fen), "c4-b3")
    batch, turns = Batch(SMALL, 1, fen=fen, forward_only=True), env(SMALL, fen, forward_only=True)
    single = single_agent(SMALL, fen=fen, seat=0, strict=True, forward_only=True)
    single.reset()
    for step in (lambda one: batch.step([one])), turns.step, single.step:
        with pytest.raises(halma.MoveError, match="does not go forward"):
            step(action)
    plain = Batch(SMALL, 1, fen=fen)
    plain.step([action])
    batch.__setstate__(plain.__getstate__() | {"forward_only": True})  # as if a release had offered it
    assert courses(batch) == courses(plain)


@pytest.mark.parametrize("level", [1, 10])
def test_the_engine_keeps_to_forward_moves(level):
    batch = Batch("halma-8x8", 8, seed=1, forward_only=True)
    for _ in range(40):
        actions = batch.search(level, nodes=100, temperature=5).actions
        assert batch.observe().masks[range(8), actions].all()
        batch.step(actions)


def test_a_random_policy_meets_rewards():
    batch = Batch("halma-8x8", 16, seed=1, forward_only=True)
    assert sum(np.count_nonzero(batch.step(batch.random_actions()).rewards[:, 0]) for _ in range(200)) >= 16


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers-3p", "halma-teams"])
def test_the_move_limit_is_judged_by_distance(variant):
    batch = Batch(f"{variant},max_moves=9", 20, seed=1, by_distance=True)
    players = batch.encoding.rules.players
    for _ in range(9 * players):
        step = batch.step(batch.random_actions())
    assert step.terminated.all()
    assert not step.truncated.any()
    assert step.rewards.any()
    for index, rewards in enumerate(step.rewards):
        left = np.array([batch.game(index).distance_to_go(seat) for seat in range(players)])
        left = left + np.roll(left, 2) if variant == "halma-teams" else left
        assert np.array_equal(np.sign(rewards[:, None] - rewards), np.sign(left - left[:, None]))
        assert batch.encoding.rewards(batch.game(index)) == pytest.approx(rewards)


def test_the_environments_judge_by_distance_too():
    variant, fen = f"{SMALL},max_moves=1", "4BB/5B/6/2AA2/2A3/6 A 1"
    turns = pickle.loads(pickle.dumps(env(variant, fen, by_distance=True)))
    for _ in range(2):
        turns.step(turns.legal_actions()[0])
    assert turns.rewards == {"player_0": 1, "player_1": -1}
    assert turns.infos["player_1"] == {"reason": "move_limit", "place": 2}
    assert (turns.terminations["player_0"], turns.truncations["player_0"]) == (True, False)
    single = pickle.loads(pickle.dumps(single_agent(variant, 1, seat=1, fen=fen, by_distance=True)))
    single.reset(seed=1)
    _, reward, terminated, truncated, info = single.step(single.legal_actions()[0])
    assert (reward, terminated, truncated, info["place"]) == (-1, True, False, 2)


def test_a_variants_own_count_comes_before_the_distance():
    batch = Batch("halma-8x8,max_moves=4,count_at_limit=true", 20, seed=1, by_distance=True)
    for _ in range(8):
        step = batch.step(batch.random_actions())
    assert step.terminated.all()
    assert not step.rewards.any()


def test_every_start_has_its_own_forward_opening():
    batch, twin = (Batch("halma-8x8,max_moves=3", 256, seed=1, opening_moves=2, threads=threads) for threads in (1, 2))
    starts = courses(batch)
    for opening in starts[:20]:
        game = halma.Game("halma-8x8,max_moves=3")
        for move in opening:
            assert move in game.forward_moves()
            game.push(move)
    twin = pickle.loads(pickle.dumps(twin))
    for one in batch, twin:
        for _ in range(3):  # two moves to the limit, and one step to start again
            one.step(one.random_actions())
    assert courses(batch) == courses(twin)
    starts += courses(batch)
    batch.reset()
    starts += courses(batch)
    assert {len(opening) for opening in starts} == {4}
    assert len(set(starts)) > 0.98 * 3 * 256


def test_an_opening_stops_short_of_the_end():
    batch = Batch("halma,size=4,pieces=1", 20, seed=1, opening_moves=100)
    assert all(batch.game(index).moves and not batch.game(index).outcome() for index in range(20))


def test_default_self_play_gives_different_games():
    played = []
    for temperature in None, 0:
        batch = Batch("halma-8x8", 32, seed=1)
        for _ in range(6):
            batch.step(batch.search(nodes=500, temperature=temperature).actions)
        played.append(len(set(courses(batch))))
    assert played[0] >= 30
    assert played[1] == 1


def test_the_temperature_draws_by_a_softmax_of_the_leads():
    batch, twin = (Batch("halma-8x8", 1000, seed=1, threads=threads) for threads in (1, 2))
    game, advice = batch.game(0), batch.search(depth=1, temperature=0.25)
    assert np.array_equal(advice.actions, twin.search(depth=1, temperature=0.25).actions)
    lines = halma.Engine(hash_mb=4).search(game, depth=1, lines=8).lines
    weights = {batch.encoding.action(game, line.move): math.exp(line.score.lead / 0.25) for line in lines}
    assert set(advice.actions) <= set(weights)
    assert max(weights.values()) > 2 * min(weights.values())
    for action, weight in weights.items():
        assert np.mean(advice.actions == action) == pytest.approx(weight / sum(weights.values()), abs=0.04)
    assert advice.leads == pytest.approx(lines[0].score.lead)


def test_no_temperature_throws_away_a_win():
    batch = Batch("halma,size=4,pieces=1", 50, fen="4/B1A1/4/4 A 5", seed=1)
    assert batch.step(batch.search(depth=2, temperature=1000).actions).rewards[:, 0].tolist() == [1] * 50


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Batch(SMALL, 1, opening_moves=101), "opening_moves"),
        (lambda: Batch(f"{SMALL},players=1", 1, by_distance=True), "solitaire"),
        (lambda: Batch(SMALL, 1).search(temperature=-1), "temperature"),
        (lambda: Batch(SMALL, 1).search(temperature=math.nan), "temperature"),
    ],
)
def test_bad_settings_are_refused(call, cause):
    with pytest.raises(halma.ArgumentError, match=cause):
        call()
