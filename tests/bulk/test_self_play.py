import itertools
import json
from collections import Counter
from pathlib import Path

import pytest

import halma
from halma import bulk
from specimens import DATA

SMALL = "halma,size=6,pieces=3"
SHIPPED = Path(halma.__file__).parent / "web" / "static" / "puzzles"


def self_play(variant=SMALL, games=5, **settings):
    return halma.self_play(variant, games, **{"nodes": 50, "workers": 1, "opening_moves": 2} | settings)


def replayed(rows):
    for _, (first, *rest) in itertools.groupby(rows, lambda row: row["game"]):
        game = halma.Game(first["variant"])
        for row in (first, *rest):
            game.push(row["played"])
        yield game


@pytest.mark.parametrize("variant", [SMALL, f"{SMALL},players=1", f"{SMALL},players=4", "chinese-checkers-3p"])
def test_the_rows_are_those_of_analysing_the_games(variant):
    rows = list(self_play(variant, 2))
    games = list(replayed(rows))
    assert all(game.outcome() and game.rules == halma.Rules(variant).for_match() for game in games)
    assert rows == [row | {"source": "self-play"} for row in halma.analyse_many(games, nodes=50, workers=1)]
    assert all(row["played"] == row["move"] for row in rows if row["ply"] > 2 * games[0].rules.players)


def test_a_seed_fixes_the_games_and_more_games_begin_with_the_same():
    rows = list(self_play(seed=1))
    assert list(self_play(games=6, seed=1, workers=2))[: len(rows)] == rows != list(self_play(seed=2))


def test_no_game_comes_twice_even_when_the_openings_run_out():
    start, keys = halma.Game(SMALL), set()
    for first in start.forward_moves():
        start.push(first)
        for second in start.forward_moves():
            start.push(second)
            keys.add(start.key(canonical=True))
            start.pop()
        start.pop()
    games = list(replayed(self_play(games=len(keys), opening_moves=1, nodes=1)))
    assert len({game.moves for game in games}) == len(keys)
    with pytest.raises(halma.ArgumentError, match=f"only {len(keys)} different openings"):
        list(self_play(games=len(keys) + 1, opening_moves=1, nodes=1))


@pytest.mark.parametrize("variant", ["halma-8x8", "chinese-checkers", "winther-4x4-6"])
def test_training_samples_are_whole_games_as_the_mover_sees_them(tmp_path, monkeypatch, variant):
    monkeypatch.setattr("halma.training._run._SAMPLES_IN_A_JOB", 600)
    halma.training.train(variant, tmp_path / "a.weights", samples=1, games=tmp_path / "games", workers=0)
    (samples,) = halma.training.read_games(next((tmp_path / "games").glob("*.npz"))).values()
    rows = list(bulk.training_rows(tmp_path / "games"))
    assert [row["lead"] for row in rows] == (samples["lead"][::2] / 100).tolist()
    assert list(rows[0]) == list(self_play().columns)
    assert rows[-1]["fen"] == halma.Game(variant).fen()  # a game's samples run from its end to its start
    squares, pairs = halma.Rules(variant).squares, 0
    turned = dict(zip(squares, reversed(squares), strict=True))

    def armies(row, turns):
        """The mover's and the other's, with the mover in A's place, or in B's if `turns` is 1."""
        game = halma.Game(variant, row["fen"])
        own = (game.pieces(game.turn), game.pieces(1 - game.turn))
        return [set(army if game.turn == turns else map(turned.get, army)) for army in own]

    for after, before in itertools.pairwise(rows):
        if after["fen"] != halma.Game(variant).fen():
            (mover, waiting), (next_mover, moved) = armies(before, 0), armies(after, 1)
            assert (waiting, len(mover - moved) <= 1, before["result"] + after["result"]) == (next_mover, True, 1)
            pairs += 1
    assert pairs > len(rows) / 2


def test_training_games_in_format_1_decode():
    assert list(bulk.training_rows(DATA / "games_v1.npz"))[-1]["fen"] == halma.Game("winther-4x4-6").fen()


def test_samples_of_more_players_are_not_made_up(tmp_path, monkeypatch):
    monkeypatch.setattr("halma.training._run._SAMPLES_IN_A_JOB", 100)
    halma.training.train("chinese-checkers-3p", tmp_path / "a.weights", samples=1, games=tmp_path / "g", workers=0)
    assert {(row["fen"], "whose" in row["error"]) for row in bulk.training_rows(tmp_path / "g")} == {(None, True)}


def gain(game, move):
    after = game.copy()
    after.push(move)
    return game.distance_to_go(game.turn) - after.distance_to_go(game.turn)


def test_a_puzzle_has_one_best_move_which_is_not_the_longest():
    puzzles = list(bulk.find_puzzles(variant="chinese-checkers", games=5, nodes=30_000, gap=0.6, workers=1))
    assert len(puzzles) >= 3
    for puzzle in puzzles:
        game = halma.Game(puzzle["variant"], puzzle["fen"])
        best, second = halma.Engine().search(game, nodes=30_000, lines=2).lines
        assert (str(best.move), best.score.lead) == (puzzle["move"], puzzle["lead"])
        assert puzzle["gap"] == pytest.approx(best.score.lead - second.score.lead)
        assert puzzle["gap"] >= 0.6
        assert gain(game, best.move) < gain(game, puzzle["tempting"]) == max(gain(game, m) for m in game.legal_moves())
    again = bulk.find_puzzles(puzzles, nodes=30_000, gap=0.6, workers=1)
    assert [(row["fen"], row["theme"]) for row in again] == [(row["fen"], row["theme"]) for row in puzzles]


@pytest.mark.parametrize("name", ["halma", "chinese-checkers", "ugolki"])
def test_the_shipped_puzzles_are_legal_and_varied(name):
    shipped = json.loads((SHIPPED / f"{name}.json").read_text())
    puzzles = shipped["puzzles"]
    assert (shipped["format"], shipped["variant"]) == (1, str(halma.Rules(name).for_match()))
    assert len({puzzle["fen"] for puzzle in puzzles}) == 100
    for puzzle in puzzles:
        game = halma.Game(shipped["variant"], puzzle["fen"])
        assert puzzle["line"][0] == puzzle["move"]
        assert gain(game, puzzle["move"]) < gain(game, puzzle["tempting"])
        for move in puzzle["line"]:
            game.push(move)
    for trait, kinds in (("difficulty", 5), ("theme", 4)):
        counts = Counter(puzzle[trait] for puzzle in puzzles)
        assert len(counts) == kinds
        assert max(counts.values()) <= 50
