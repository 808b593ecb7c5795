"""Both kinds of action, the caller's arrays, starts, copies, mirrors and the engine."""

import pickle
import signal

import numpy as np
import pytest

import halma
from halma.envs import Batch, Encoding, Step
from playouts import KERNELS, mixed_variants

KINDS = ["pieces", "squares"]
TINY = "halma,size=4,pieces=1"
FENS = ["4/2A1/4/3B A 1", "4/4/1A2/3B B 7", "B3/4/4/3A A 3"]


def played_at_random(batch, steps):
    for _ in range(steps):
        step = batch.step(batch.random_actions())
    return step


def games_of(batch):
    return [batch.game(index) for index in range(len(batch))]


def same(one, other):
    return all(np.array_equal(mine, theirs, equal_nan=True) for mine, theirs in zip(one, other, strict=True))


@pytest.mark.parametrize("variant", [*halma.variants(), *mixed_variants(20, seed=2), f"{TINY},backward=false"])
def test_both_kinds_of_action_play_the_same_games(variant):
    by_pieces, by_squares = (Batch(variant, 3, seed=1, actions=kind) for kind in KINDS)
    squares = len(by_pieces.encoding.rules.squares)
    for _ in range(25):
        steps = [batch.step(batch.random_actions()) for batch in (by_pieces, by_squares)]
        for batch, step in zip((by_pieces, by_squares), steps, strict=True):
            for game, mask, listed in zip(games_of(batch), step.masks, batch.legal_actions(), strict=True):
                legal = np.flatnonzero(mask).tolist()
                assert listed.tolist() == legal + [-1] * (batch.encoding.most_legal - len(legal))
                if not game.outcome():
                    assert np.array_equal(listed, batch.encoding.legal_actions(game))
                    assert {batch.encoding.move(game, action) for action in legal} == set(game.legal_moves())
        assert games_of(by_pieces) == games_of(by_squares)
    assert steps[1].masks.shape == (3, squares**2 + 1)


def test_an_action_is_its_squares_in_the_movers_view():
    game, encoding = halma.Game(), Encoding("halma", actions="squares")
    assert encoding.action(game, "e1-f1") == 4 * 256 + 5
    game.push("e1-f1")
    assert encoding.move(game, 4 * 256 + 5) == halma.Move("l16", "k16")
    with pytest.raises(halma.MoveError, match=r"game 0: action 25701 is masked out: .*e7"):
        Batch(games=1, actions="squares").step([100 * 256 + 101])


@pytest.mark.parametrize("kind", KINDS)
def test_the_callers_arrays_are_filled_whatever_they_held(kind):
    batch = Batch("halma-8x8,max_moves=4", 300, seed=1, actions=kind, threads=2)
    twin, bare = batch.copy(), Batch("halma-8x8,max_moves=4", 300, actions=kind, masks=False)
    out, listed = batch.observe(), batch.legal_actions()
    for _ in range(12):
        actions = batch.random_actions()
        for array in (*out, listed):
            array[...] = 1
        assert batch.step(actions, out=out) is out
        assert same(out, twin.step(actions))
        assert same(out._replace(masks=out.masks[:, :0]), bare.step(actions))
        assert batch.legal_actions(out=listed) is listed
        assert np.array_equal(listed, bare.legal_actions())


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("variant", "games"), [("halma", 3001), ("chinese-checkers", 8101)])
def test_a_batch_that_is_too_large_for_the_caches_gives_the_same_rows(kernel, variant, games, monkeypatch):
    monkeypatch.setenv("HALMA_SIMD", kernel)
    large, small = Batch(variant, games, seed=1), Batch(variant, games - 400)
    for _ in range(3):
        actions = large.random_actions()
        assert same([array[400:] for array in large.step(actions)], small.step(actions[400:]))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda array: array[:1], r"shape \(2, 17\), not bool of shape \(1, 17\)"),
        (lambda array: array.astype(np.uint8), "not uint8"),
        (np.asfortranarray, "C-contiguous"),
        (lambda array: np.broadcast_to(array, array.shape), "writable"),
        (np.ndarray.tolist, "a numpy array"),
    ],
)
def test_a_wrong_array_is_refused_and_no_game_moves(spoil, cause):
    batch = Batch(TINY, 2)
    out = batch.observe()
    with pytest.raises(halma.ArgumentError, match=f"masks .*{cause}"):
        batch.step(batch.random_actions(), out=out._replace(masks=spoil(out.masks)))
    assert [game.moves for game in games_of(batch)] == [(), ()]


def test_with_threads_the_first_bad_action_is_named_and_no_game_moves():
    batch = Batch("halma-8x8", 1000, threads=2)
    actions = batch.random_actions()
    actions[[700, 999]] = 0
    with pytest.raises(halma.MoveError, match="game 700"):
        batch.step(actions)
    assert not batch.observe().turns.any()


def test_each_game_keeps_its_own_start():
    batch = Batch(f"{TINY},max_moves=8", 3, fen=FENS, seed=1)
    batch.reset([False, True, False], fen=[FENS[0]])
    played_at_random(batch, 40)
    starts = [FENS[0], FENS[0], FENS[2]]
    with pytest.raises(halma.StateError, match="game 2: "):
        batch.reset(fen=[*FENS[:2], "3A/4/4/3B B 2"])
    with pytest.raises(halma.ArgumentError, match="3 FENs"):
        batch.reset(fen=FENS[:2])
    assert [game.first_fen() for game in games_of(batch)] == starts
    assert games_of(pickle.loads(pickle.dumps(batch))) == games_of(batch)


def test_games_are_copied_with_their_history_and_stepped_alone():
    batch = Batch(TINY, 3, fen=FENS, actions="squares")
    shuffle = ["a4-a3", "d1-d2", "a3-a4", "d2-d1"]
    batch.reset([True, False, False], fen="A3/4/4/3B A 1")
    for move in (shuffle * 2)[:-1]:
        batch.step([batch.encoding.action(batch.game(0), move), -5, -5], where=[True, False, False])
    first, second, _ = games_of(batch)
    batch.copy_games([0, 1, 0], [1, 0, 2])
    assert games_of(batch) == [second, first, first]
    step = batch.step([batch.encoding.action(first, shuffle[-1])] * 3, where=[False, True, False])
    assert step.terminated.tolist() == [False, True, False]
    for sources, targets, cause in [(0, [1, 1], "twice"), (3, 0, "source"), ([0, 1], [2], "one length")]:
        with pytest.raises(halma.ArgumentError, match=cause):
            batch.copy_games(sources, targets)


def mirrored_square(rules, square):
    """From the squares' names alone."""
    file, rank = ord(square[0]) - ord("a"), int(square[1:])
    if rules.star:
        return chr(ord("a") + sum(name[1:] == square[1:] for name in rules.squares) - 1 - file) + square[1:]
    return f"{chr(ord('a') + rank - 1)}{file + 1}"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers", "chinese-checkers-81", "ugolki", "winther-5x5-6"])
def test_the_mirror_gives_what_the_mirrored_game_does(variant, kind):
    batch = Batch(variant, 4, seed=3, actions=kind)
    step, encoding, rules = played_at_random(batch, 9), batch.encoding, batch.encoding.rules

    def mirrored(game):
        pieces = [[mirrored_square(rules, square) for square in game.pieces(seat)] for seat in (0, 1)]
        return halma.Game.from_pieces(rules, pieces, game.turn, game.move_number).fen()

    twin = Batch(variant, 4, fen=list(map(mirrored, games_of(batch))), actions=kind)
    seen = twin.observe()
    assert np.array_equal(encoding.mirror_observations(step.observations), seen.observations)
    assert np.array_equal(encoding.mirror_masks(step.masks, step.observations), seen.masks)
    assert np.array_equal(encoding.mirror_masks(step.masks[0], step.observations[0]), seen.masks[0])
    assert np.array_equal(
        np.sort(encoding.mirror_actions(batch.legal_actions(), step.observations)), np.sort(twin.legal_actions())
    )
    actions = batch.random_actions()
    twin.step(images := encoding.mirror_actions(actions, step.observations))
    batch.step(actions)
    assert [game.fen() for game in games_of(twin)] == list(map(mirrored, games_of(batch)))
    assert encoding.mirror_actions(actions[0], step.observations[0]) == images[0]


@pytest.mark.parametrize(
    ("variant", "cause"), [("ugolki-3x4", "camps"), ("halma-4p", "clockwise"), (TINY, "observations")]
)
def test_a_mirror_that_would_be_wrong_is_refused(variant, cause):
    with pytest.raises(halma.ArgumentError, match=cause):
        Encoding(variant).mirror_actions([0])


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers-3p", "halma,size=6,pieces=3,players=4,vacate=5"])
def test_progress_is_the_movers_and_a_round_trip_earns_none(variant):
    batch, plain = (Batch(variant, 1, actions="squares", seed=1, progress=share) for share in (2, 0))
    for _ in range(12):
        before, actions = batch.game(0), batch.random_actions()
        extra = (batch.step(actions).rewards - plain.step(actions).rewards)[0]
        assert not np.delete(extra, before.turn).any()
    batch.reset()
    firsts = [batch.search(depth=1).actions[0]] * batch.encoding.rules.players
    squares = len(batch.encoding.rules.squares)
    out = sum(batch.step([action]).rewards for action in firsts)
    back = sum(batch.step([action % squares * squares + action // squares]).rewards for action in firsts)
    assert (out > 0).all()
    assert np.array_equal(out, -back)


def test_a_whole_crossing_earns_exactly_the_progress():
    batch, total = Batch("halma-8x8,players=1", 1, progress=0.5), 0
    while not (step := batch.step(batch.search(nodes=500).actions)).terminated[0]:
        total += step.rewards[0, 0]
    assert total + step.rewards[0, 0] == pytest.approx(1.5)


@pytest.mark.parametrize("kind", KINDS)
def test_search_gives_each_game_a_new_engines_answer(kind):
    batch = Batch("halma-8x8", 5, seed=1, threads=2, actions=kind)
    played_at_random(batch, 7)
    advice = batch.search(nodes=3000, where=np.arange(5) != 2)
    assert (advice.actions[2], np.isnan(advice.leads[2])) == (batch.encoding.actions - 1, True)
    for index in (0, 1, 3, 4):
        best = halma.Engine(hash_mb=4).search(batch.game(index), nodes=3000)
        assert batch.encoding.move(batch.game(index), advice.actions[index]) == best.move
        assert (advice.leads[index], advice.expectations[index]) == pytest.approx(
            (best.score.lead, best.score.expectation)
        )


def test_a_level_varies_from_game_to_game_and_repeats_with_its_seed():
    one, two = (Batch("halma-8x8", 40, seed=1, threads=threads) for threads in (1, 2))
    first = one.search(2)
    assert same(first, two.search(2))
    assert len(set(first.actions)) > 5
    assert not np.array_equal(first.actions, one.search(2).actions)


def test_a_pickle_keeps_the_options():
    batch = Batch(TINY, 2, seed=1, actions="squares", masks=False, progress=1)
    played_at_random(batch, 3)
    twin = pickle.loads(pickle.dumps(batch))
    assert isinstance(step := played_at_random(twin, 1), Step)
    assert same(step, played_at_random(batch, 1))
    assert pickle.loads(pickle.dumps(batch.encoding)).actions == 257


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs POSIX timers")
def test_a_signals_handler_cannot_wait_for_the_search_that_it_has_interrupted():
    batch = Batch("halma", 2)
    earlier = signal.signal(signal.SIGALRM, lambda *_: batch.observe())
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(halma.StateError, match="is searching"):
            batch.search(nodes=10**12)
    finally:
        signal.signal(signal.SIGALRM, earlier)
    batch.copy_games([], [])
    assert not batch.observe().turns.any()
