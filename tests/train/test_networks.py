import math
from pathlib import Path

import numpy as np
import pytest

import halma
from halma import Game, _core, training
from trials import GAME_VARIANTS, engine, opened, replay

UNSEEN = [
    "halma,size=11,pieces=13,hops=long",
    "halma,size=13,pieces=10,directions=6",
    "halma,size=9,directions=4,pieces=6",
]


def midgame(variant, seed):
    game, player = opened(variant, seed), engine()
    for _ in range(game.rules.size * game.rules.players // 2):
        game.push(player.search(game, depth=1).move)
    return game


@pytest.mark.parametrize(
    ("variant", "network"),
    [
        ("chinese-checkers", "chinese-checkers"),
        ("chinese-checkers-3p", "chinese-checkers-3p"),
        *((f"chinese-checkers-{players}p", "chinese-checkers-6p") for players in (4, 5, 6)),
        ("halma-teams", "halma-4p"),
        ("halma", "halma"),
        ("ugolki", "ugolki"),
        ("halma,size=8,pieces=9,directions=4", "general-4"),
        ("halma,players=1", "halma-alone"),
        ("winther-8x8-10", "winther-8x8-10"),
        ("winther-8x8-15", "general-8"),
    ],
)
def test_a_variant_gets_the_network_that_learned_from_it(variant, network):
    game, weights = midgame(variant, 1), Path(__file__).parents[2] / "cpp" / "weights" / f"{network}.weights"
    assert vars(engine().evaluate(game)) == vars(engine(evaluation=weights).evaluate(game))


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers-3p", *UNSEEN])
def test_every_instruction_set_searches_alike(variant, monkeypatch):
    game, results = midgame(variant, 1), set()
    for simd in ("portable", "avx2", "avx512"):
        monkeypatch.setenv("HALMA_SIMD", simd)
        try:
            found = engine().search(game, nodes=5000)
        except halma.ArgumentError:  # this processor lacks it
            continue
        results.add((tuple(found.pv), found.score, found.nodes))
    assert len(results) == 1


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers", *UNSEEN])
def test_a_move_is_rated_like_the_position_that_it_leads_to(variant):
    game = midgame(f"{variant},win=filled", 2)
    lines = engine().search(game, depth=1, lines=len(game.legal_moves())).lines
    assert [line.score.lead for line in lines] == [-engine().evaluate(replay(game, line.pv[:1])).lead for line in lines]


def pair(game, lead):
    """The two samples of a position on a square board, with targets that differ as `lead` says."""
    samples, cell = np.zeros(2, training.SAMPLE), {name: i for i, name in enumerate(game.rules.squares)}
    for seat, sample in enumerate(samples):
        for side, owner in (("own", seat), ("others", 1 - seat)):
            board = np.zeros(256, np.uint8)
            board[[len(cell) - 1 - cell[name] if seat else cell[name] for name in game.pieces(owner)]] = 1
            sample[side] = np.packbits(board, bitorder="little")
    samples["moves_next"][game.turn] = 1
    samples["moves_to_go"][1 - game.turn] = lead - 0.5
    return samples.tobytes()


@pytest.mark.parametrize("variant", [*UNSEEN, "halma", "ugolki-4x4,equal_moves=false,vacate=0", "winther-7x7-6"])
def test_the_learner_and_the_search_compute_the_same_lead(variant):
    game = midgame(f"{variant},win=filled", 3)
    learner = _core.Learner(_core.first_weights(game.rules._core, b"", None, None, False, 0), 0)
    samples = pair(game, engine().evaluate(game).lead)
    # The learner mirrors a sample by lot.
    assert min(learner.learn(game.rules._core, samples, 0) for _ in range(30)) < 0.06
    assert min(learner.learn(game.rules._core, pair(game, 30), 0) for _ in range(30)) > 10


def test_the_error_of_a_lone_army_is_that_of_its_moves_to_go():
    game = Game("halma-8x8,players=1")
    learner = _core.Learner(_core.first_weights(game.rules._core, b"", None, None, False, 0), 0)
    samples = np.zeros(2, training.SAMPLE)
    samples["own"] = np.packbits(np.isin([*game.rules.squares, *[""] * 192], [*game.pieces(0)]), bitorder="little")
    samples["moves_next"], samples["moves_to_go"] = 1, 3 - engine().evaluate(game).lead
    assert math.isclose(learner.learn(game.rules._core, samples.tobytes(), 0), 3, abs_tol=0.2)


@pytest.mark.parametrize("variant", UNSEEN)
def test_training_starts_from_the_general_network_cut_down_to_the_board(variant, tmp_path):
    game = midgame(variant, 4)
    (tmp_path / "w").write_bytes(_core.first_weights(game.rules._core, b"", None, None, False, 0))
    assert math.isclose(
        engine(evaluation=tmp_path / "w").evaluate(game).lead, engine().evaluate(game).lead, abs_tol=0.1
    )
    with pytest.raises(halma.ArgumentError, match="do not fit"):
        engine(evaluation=tmp_path / "w").evaluate(Game("halma-8x8"))


def test_widened_weights_start_with_nearly_the_same_values(tmp_path):
    rules, narrow = halma.Rules("winther-7x7-6")._core, tmp_path / "narrow"
    training.train("winther-7x7-6", narrow, width=32, samples=200_000, depth=1, workers=0)
    training.train("winther-7x7-6", tmp_path / "wide", start=narrow, width=128, channels=64, samples=1, rate=1e-6)
    wide = (tmp_path / "wide").read_bytes()
    assert len(wide) > 2 * narrow.stat().st_size
    for seed in range(5):
        game = midgame("winther-7x7-6", seed)
        leads = [engine(evaluation=tmp_path / name).evaluate(game).lead for name in ("narrow", "wide")]
        assert math.isclose(*leads, abs_tol=0.2)
    for width, channels in ((64, None), (None, 32)):
        with pytest.raises(halma.ArgumentError, match="128 board units and 64 channels, and cannot be made narrower"):
            _core.first_weights(rules, wide, width, channels, False, 0)


def test_general_weights_fit_every_board_with_their_directions(tmp_path):
    training.train(["halma", "halma-8x8"], tmp_path / "w", general=True, width=32, samples=1, depth=1, workers=0)
    player, game = engine(evaluation=tmp_path / "w"), Game("halma,size=11,pieces=6")
    assert player.search(game, depth=2).move in game.legal_moves()
    with pytest.raises(halma.ArgumentError, match="do not fit"):
        player.evaluate(Game("chinese-checkers"))


@pytest.mark.parametrize("variant", GAME_VARIANTS)
def test_no_variant_falls_back_to_the_handcrafted_evaluation(variant):
    games = [opened(variant, seed) for seed in range(3)]
    assert [engine().evaluate(game) for game in games] != [
        engine(evaluation="classic").evaluate(game) for game in games
    ]
