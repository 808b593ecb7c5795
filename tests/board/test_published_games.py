"""The move lists of G. I. Bell, "The Shortest Game of Chinese Checkers and Related Problems", Appendix A."""

import pytest

import halma
import reference
from playouts import KERNELS, assert_same, rules_on

LENGTHS = {
    "game_cc10_30_fabian": 30,
    "game_cc15_36": 36,
    "transfer_halma19_47": 47,
    "transfer_square9_8move_16": 16,
    "transfer_tri10_4move_30": 30,
    "transfer_tri10_6move_27_eight_steps": 27,
    "transfer_tri10_6move_27_levenspiel": 27,
    "transfer_tri10_8move_20": 20,
    "transfer_tri15_6move_31": 31,
}


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", LENGTHS)
def test_a_published_game_ends_on_its_last_move(published, name, kernel):
    header, *chains = (published / "games" / f"{name}.txt").read_text().splitlines()
    text = header.removeprefix("# variant ")
    game, position = halma.Game(rules_on(kernel, text)), reference.start(reference.read_variant(text))
    for chain in chains:
        assert game.outcome() is None
        path = [position.variant.board.squares[square] for square in chain.split("-")]
        assert reference.accepts_chain(position, path)
        mover, position = game.turn, position.play((path[0], path[-1]))
        game.push(chain)
        assert_same(game, position)
    assert len(game.moves) == LENGTHS[name]
    assert (game.outcome().reason, game.outcome().winners) == (halma.Reason.GOAL, (mover,))
