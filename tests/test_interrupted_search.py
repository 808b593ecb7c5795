"""What a search may claim when its limit falls in the middle of a depth."""

import pytest

from halma import Engine, Game


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("halma-8x8,vacate=12", "5BA1/3BA3/3BBB2/1A1BABB1/BAAA2B1/2AA4/4A3/8 B 11"),
        ("halma,size=5,pieces=6,vacate=9", "BB1A1/2BA1/1AAB1/ABBA1/5 A 8"),
    ],
)
def test_no_loss_is_proved_before_every_move_has_been_searched(variant, fen):
    """The move that looks best at first breaks `vacate` in three plies, but another leaves home in time."""
    game = Game(variant, fen)
    for nodes in range(50, 1000, 50):
        assert Engine(hash_mb=1).search(game, nodes=nodes).score.plies_to_end is None, nodes
