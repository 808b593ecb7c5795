"""In every variant, each written form of a random position reads back as that position."""

import contextlib
import io
import random

import pytest
from rich.console import Console

import halma
from halma import Game, Rules
from halma.cli import board
from halma.cli.screen import Screen
from halma.cli.seating import Player
from halma.records import scan

SCATTERED = 3
VARIANTS = [
    *halma.variants(),
    "halma,size=8,pieces=6,players=1",
    "halma-8x8,first=B,camp=3-3-2",
    "halma-4p,size=8,pieces=3,vacate=3",
    "chinese-checkers,players=1",
    "chinese-checkers,point=2",
    "chinese-checkers-73,players=6",
    "chinese-checkers,homes=0-4",
    "halma,size=5x12,camp=5-5",
    "halma,size=16x9,pieces=13,directions=4",
]


def random_games(variant):
    """The start, some games at random, and one in which the seats head for their goals, so that it may end."""
    chance = random.Random(variant)
    for plies, is_greedy in (0, False), (1, False), (25, False), (160, False), (300, True):
        game = Game(variant)
        while len(game.moves) < plies and (moves := game.legal_moves()):
            tried = chance.sample(moves, min(len(moves), 12 if is_greedy else 1))
            game.push(min(tried, key=lambda move: distance_after(game, move)))
        yield game


def scattered(variant):
    """Positions that no game need lead to."""
    chance, rules = random.Random(variant), Rules(variant)
    for _ in range(SCATTERED):
        squares = chance.sample(rules.squares, rules.players * len(rules.home(0)))
        armies = [squares[seat :: rules.players] for seat in range(rules.players)]
        with contextlib.suppress(halma.FenError):  # the mover may have arrived, or be out
            yield Game.from_pieces(rules, armies, chance.randrange(rules.players), chance.randrange(1, 4))


def distance_after(game, move):
    seat = game.turn
    game.push(move)
    distance = game.distance_to_go(seat)
    game.pop()
    return distance


def on_screen(game, width, colours):
    screen = Screen([Player("Ann")] + [Player.engine(3)] * (game.rules.players - 1), None)
    screen.out = Console(file=io.StringIO(), width=width, color_system=colours, soft_wrap=True, markup=False)
    screen.show(game, board.draw(game, screen.out), ["1. A (Ann) played a1-b2."])
    return screen.out.file.getvalue()


def read(text, variant=None, **options):
    (entry,) = scan(text.encode(), variant, **options)
    return entry.record.game


@pytest.mark.parametrize("variant", VARIANTS)
def test_diagrams_read_back(variant):
    for game in [*random_games(variant), *scattered(variant)]:
        fen = game.fen()
        assert read(halma.dumps(game, "grid")) == Game(variant, fen)
        for width, colours in (200, None), (200, "truecolor"), (30, None):
            shown = read(on_screen(game, width, colours))
            assert shown == Game(variant, fen)
        assert read(str(game), variant) == Game(variant, fen)
        if variant in halma.variants():
            assert read(str(game)).fen() == read(fen).fen() == fen


@pytest.mark.parametrize("variant", VARIANTS)
def test_lists_of_moves_read_back(variant):
    rules = Rules(variant)
    forms = ["record", "moves", *(["openspiel"] if rules.star and rules.players > 1 else [])]
    for game in random_games(variant):
        for form in forms:
            assert read(halma.dumps(game, form)) == game


@pytest.mark.parametrize("variant", VARIANTS)
def test_numbers_and_coordinates_read_back(variant):
    rules = Rules(variant)
    game = list(random_games(variant))[2]
    for name in rules.squares.index, rules.xy:
        lines = ["pass" if move.is_pass else f"{name(move.start)} -> {name(move.end)}" for move in game.moves]
        examples = " ".join(f"{square}={name(square)}" for square in rules.squares[:3])
        assert read("\n".join(lines), variant, numbering=examples) == game
        assert read("\n".join(lines), variant) == game
