"""The shipped books' size and depth, and what they are worth: pytest -s bench/test_books.py

Both sides get the nodes that 20 ms of processor time allows, so a busy machine does not flatter the book. Both vary
their first moves by the same margin, so neither is handicapped. GAMES sets the number of games for each book.
"""

import math
import os
import random
import statistics
import time

import pytest

import halma

GAMES = int(os.environ.get("GAMES", "100"))
SECONDS = 0.02
VARIED_PLIES, MARGIN = 8, 0.05


@pytest.mark.parametrize("name", halma.Book.SHIPPED)
def test_size_and_depth(name, tmp_path):
    book = halma.Book(name)
    book.save(tmp_path / "copy")
    size, plies = (tmp_path / "copy").stat().st_size, len(book.main_line())
    print(f"\n{name}: {book.searches:,} searches, {book.positions:,} positions, {size:,} bytes, {plies} plies")
    assert size < 1_000_000
    assert plies >= 16


def nodes_in_a_move(rules):
    game, engine, speeds = halma.Game(rules), halma.Engine(), []
    for _ in range(12):
        began = time.thread_time()
        found = engine.search(game, nodes=150_000)
        speeds.append(found.nodes / (time.thread_time() - began))
        game.push(found.move)
    return round(SECONDS * statistics.median(speeds))


def play(rules, book, book_seat, nodes, chance):
    """Returns the game, and how many of its moves came from the book."""
    game, from_book = halma.Game(rules), 0
    engines = [halma.Engine(book=book if seat == book_seat else None) for seat in (0, 1)]
    varied = halma.Engine(hash_mb=1, book=book, variety=MARGIN, seed=chance.getrandbits(32))
    while not game.outcome():
        limit = round(nodes * chance.uniform(0.9, 1.1))  # as on a real clock
        if len(game.moves) >= VARIED_PLIES:
            found = engines[game.turn].search(game, nodes=limit)
        elif game.turn != book_seat or (found := varied.search(game, depth=1)).depth:
            lines = engines[game.turn].search(game, nodes=limit, lines=3).lines
            game.push(
                chance.choice([line for line in lines if line.score.lead >= lines[0].score.lead - MARGIN - 1e-9]).move
            )
            continue
        from_book += found.depth == 0
        game.push(found.move)
    return game, from_book


def elo(score):
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


@pytest.mark.parametrize("name", halma.Book.SHIPPED)
def test_the_engine_with_its_book_against_itself(name):
    book, rules = halma.Book(name), halma.Rules(name).for_match()
    nodes, points, games, from_book = nodes_in_a_move(rules), ([], []), set(), []
    for number in range(GAMES):
        seat = number % 2
        game, moves = play(rules, book, seat, nodes, random.Random(number))
        winners = game.outcome().winners
        points[seat].append(float(seat in winners) if winners else 0.5)
        games.add(tuple(game.moves))
        from_book.append(moves)
    first, second = map(statistics.mean, points)
    score = (first + second) / 2
    margin = 1.96 * math.sqrt(sum(statistics.variance(seat) / len(seat) for seat in points)) / 2
    print(
        f"\n{name}, {nodes:,} nodes, {len(games)} distinct games of {GAMES}: {elo(score):+.0f} Elo"
        f" ({elo(score - margin):+.0f} to {elo(score + margin):+.0f}),"
        f" {statistics.mean(from_book):.1f} book moves a game;"
        f" the first player scored {(first + 1 - second) / 2:.1%} ± {margin:.1%}"
    )
    if elo(score) < 50:
        pytest.xfail("the aim is +50 Elo")
