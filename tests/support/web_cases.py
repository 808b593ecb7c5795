"""Variants and games for the tests of descriptions and pictures."""

import random

import halma

ODD_VARIANTS = [
    "halma,size=9,pieces=10,directions=6",
    "halma,size=5,pieces=1,players=1",
    "halma-8x8,directions=4",
    "halma-4p,size=6,pieces=3,vacate=3",
    "halma,size=4,pieces=3,forced_jump=true,max_moves=4",
]
OTHER_BOARDS = [
    "halma,size=5x12,camp=5-5",
    "halma,size=16x4,pieces=6,directions=6",
    "chinese-checkers,point=2,players=6",
    "chinese-checkers,homes=0-2",
]
VARIANTS = [*halma.variants(), *ODD_VARIANTS, *OTHER_BOARDS]


def random_game(variant, plies):
    game, chooser = halma.Game(variant), random.Random(1)
    while len(game.moves) < plies and not game.outcome():
        game.push(chooser.choice(game.legal_moves()))
    return game
