"""Reading and writing a file of many games: pytest bench/test_records_speed.py"""

import functools
import pickle
import random
import time
import timeit
import tracemalloc

import pytest

import halma

PLIES = 200


def advancing_game(seed):
    """Long chains are the costly moves, so this prefers them as players do."""
    game, chance = halma.Game("halma"), random.Random(seed)

    def gain(move):
        return (sum(game.rules.xy(move.end)) - sum(game.rules.xy(move.start))) * (-1 if game.turn else 1)

    for _ in range(PLIES):
        moves = game.legal_moves()
        game.push(max(chance.sample(moves, len(moves) // 2), key=gain))
        if game.outcome():
            break
    return game


@pytest.fixture(scope="module")
def games():
    return [advancing_game(seed) for seed in range(20)]


def write_file(folder, games, count, commented=False):
    def text(game):
        comments = dict.fromkeys(range(len(game.moves)), "+0.25/12 0.1s") if commented else {}
        return halma.dumps(halma.Record(game, {"A": "level 9", "B": "level 10", "Date": "2026-01-31"}, comments))

    file = folder / f"{count}.halma"
    file.write_text("".join(map(text, games)) * (count // len(games)))
    return file


def count_games(file):
    return sum(1 for _ in halma.read_records(file))


@pytest.mark.parametrize(("count", "commented"), [(1_000, False), (10_000, False), (10_000, True)])
def test_read(benchmark, tmp_path, games, count, commented):
    file = write_file(tmp_path, games, count, commented)
    benchmark.extra_info["plies per game"] = sum(len(game.moves) for game in games) / len(games)
    assert benchmark.pedantic(count_games, (file,), rounds=1) == count


def test_dumps(benchmark, games):
    assert halma.loads(benchmark(halma.dumps, games[0])) == games[0]


def test_memory_is_a_few_times_the_file(tmp_path, games):
    count_games(write_file(tmp_path, games, 100))  # loads the decoder
    file = write_file(tmp_path, games, 5_000)
    tracemalloc.start()
    count_games(file)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 4 * file.stat().st_size


def long_record(plies):
    """Half of it is the main line and half one variation, with a comment on each of their later moves."""
    chance, record = random.Random(0), halma.Record(halma.Game("halma,max_moves=100000"))
    for first in ("b2-d4", "e1-f1"):
        node = record.root.add(first)
        game = node.game()
        for _ in range(plies // 2 - 1):
            game.push(move := chance.choice(game.legal_moves()))
            node = node.add(move)
            node.comment = "a comment"
    return record


def walk(record):
    waiting = [record.root]
    for node in waiting:
        waiting += node.children
    return [(node.move, node.comment, node.mark) for node in waiting]


def test_long_records_take_linear_time(tmp_path):
    seconds = {}
    for plies in (25_000, 100_000):
        record, file = long_record(plies), tmp_path / f"{plies}.halma"
        halma.save(record, file)
        steps = {
            "building": functools.partial(long_record, plies),
            "walking": functools.partial(walk, record),
            "saving over its file": functools.partial(halma.save, record, file),
            "pickling": lambda record=record: pickle.loads(pickle.dumps(record)),
        }
        for name, step in steps.items():
            seconds[name, plies] = min(timeit.repeat(step, timer=time.process_time, repeat=3, number=1))
    for name in steps:
        print(f"{name}: {seconds[name, 25_000]:.2f} s at 25,000 plies, {seconds[name, 100_000]:.2f} s at 100,000")
        assert seconds[name, 100_000] < 8 * seconds[name, 25_000]  # quadratic would be 16
