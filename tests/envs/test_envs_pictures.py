"""The render mode rgb_array."""

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import render_test

import halma
from halma.envs import basilinda_env, env
from halma.svg._style import ARROW, SEAT_COLOURS


def pixels_of(picture, colour):
    return (picture == list(bytes.fromhex(colour[1:]))).all(axis=-1)


@pytest.mark.parametrize("variant", [*halma.variants(), "halma,size=5x9,pieces=3"])
def test_every_piece_is_where_the_svg_has_it(variant):
    environment = env(variant, render_mode="rgb_array")
    first = environment.render()
    environment.step(environment.legal_actions()[0])
    picture, game, drawn = environment.render(), environment.game, halma.svg.parts(variant, coordinates=False)
    assert (picture.dtype, picture.shape) == (np.uint8, first.shape)
    assert picture.shape[0] % 16 == picture.shape[1] % 16 == 0
    top, left = (picture.shape[0] - drawn["height"]) / 2, (picture.shape[1] - drawn["width"]) / 2

    def squares_in(colour):
        painted = pixels_of(picture, colour)
        return {square for square, (x, y) in drawn["squares"].items() if painted[int(top + y), int(left + x)]}

    for seat in range(game.rules.players):
        assert squares_in(SEAT_COLOURS[seat]) == set(game.pieces(seat))
    assert squares_in(ARROW) == {game.moves[0].start}
    assert not pixels_of(first, ARROW).any()


def test_basilinda_shows_the_men_that_are_left():
    def area(men):
        picture = basilinda_env(men, render_mode="rgb_array").render()
        return [pixels_of(picture, colour).sum() for colour in SEAT_COLOURS[:2]]

    assert area((18, 3)) == [men * one for men, one in zip((18, 3), area((1, 1)), strict=True)]
    environment = basilinda_env((1, 1), render_mode="rgb_array")
    before = environment.render()
    environment.step({"player_0": 0, "player_1": 38807})
    assert environment.render().shape == before.shape
    assert not np.array_equal(environment.render(), before)


def test_the_libraries_take_the_pictures():
    render_test(lambda render_mode: env("halma-8x8", render_mode=render_mode))
    environment = gymnasium.make("halma/SingleAgent-v0", variant="halma-8x8", opponent=1, render_mode="rgb_array_list")
    _, info = environment.reset(seed=1)
    environment.step(info["action_mask"].argmax())
    before, after = environment.render()
    assert not np.array_equal(before, after)
