import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from halma import ArgumentError, FileError, MoveError, StateError
from halma.basilinda import Game, Opponent, Placement

DATA = Path(__file__).parents[1] / "data"
SAMPLE = DATA / "basilinda_game_v1.json"
SIX = "C 3 . C 2 . 1 C ."
REPLY = "2 C C . 1 C 1 . 2"


def test_each_space_is_settled_by_what_faces_it():
    game = Game()
    battle = game.play("1 1 2 1 1 C C C .", "C 2 1 1 . C 2 . C")
    assert battle.losses == ((1, 1, 0, 0, 0, 0, 0, 0, 0), (0, 0, 1, 0, 0, 0, 2, 0, 0))
    assert battle.men == game.men == (16, 15)
    assert battle.outcome is game.outcome() is None
    assert game.battles == (battle,)


def test_an_army_refills_to_six_until_it_has_fewer():
    game = Game((8, 7))
    game.play("C C C 2 4 . . . .", "3 . . C 3 C C . .")
    assert (game.men, game.due(0), game.due(1)) == ((6, 1), 6, 1)
    game.play("C C C 6 . . . . .", "1 . . . . . C C C")
    assert (game.men, game.due(1), game.outcome()) == ((6, 0), 0, None)


@pytest.mark.parametrize(
    ("men", "a", "b", "left", "scores"),
    [
        ((6, 0), "6ccc.....", "k...ccc..", (0, 0), None),
        ((0, 0), "kccc.....", "k...ccc..", (0, 0), None),
        ((0, 0), "kccc.....", ".k..ccc..", (0, 0), (1, 0)),
        ((0, 9), "kccc.....", "c6..cc...", (0, 3), (0, 1)),
        ((1, 0), "1ccc.....", "ck..cc...", (0, 0), (1, 0)),
        ((0, 0), "kccc.....", "ck..cc...", (0, 0), (0.5, 0.5)),
    ],
)
def test_the_captain_kills_men_and_dies_only_to_a_cannon(men, a, b, left, scores):
    game = Game(men)
    game.play(a, b)
    assert game.men == left
    assert (game.outcome() and game.outcome().scores) == scores


def test_nothing_is_played_after_the_end():
    game = Game((0, 0))
    game.play("kccc.....", "ck..cc...")
    assert (game.outcome().winners, str(game)) == ((), "draw: both captains are dead")
    with pytest.raises(StateError, match="the game is over"):
        game.play("kccc.....", "kccc.....")
    with pytest.raises(StateError, match="the game is over"):
        Opponent().place(game, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "c 3 . c 2 . 1 c .",
        "C,3,.,C,2,.,1,C,.",
        " c, 3, ., c, 2, ., 1, c, .,\r\n",
        "C,3,,C,2,,1,C,",
        "C 3 ., C 2 ., 1 C .",
        "C\t3\t0\tC\t2\t-\t1\tC\t0",
        "c3.c2.1c.",
        "\ufeff\uff23\u00a0\uff13 . C 2 . 1 C .",
        ["c", "3", ".", "C", np.int64(2), 0, 1, "C", 0],
    ],
)
def test_a_placement_is_read_as_people_type_it(typed):
    assert Placement(typed).spaces == ("C", 3, 0, "C", 2, 0, 1, "C", 0)


@pytest.mark.parametrize(
    ("men", "typed", "rule"),
    [
        (18, "C 3 . C 2 . 1 . .", "exactly 3 cannons have to be placed, not 2"),
        (18, "C 3 C C 2 . 1 C .", "exactly 3 cannons have to be placed, not 4"),
        (18, "C3 . . C 2 . 1 C .", "a cannon stands alone in its space, but space 1 has 'C3'"),
        (18, "C 3 . 2+c . . 1 C .", "a cannon stands alone in its space, but space 4"),
        (18, "C 3 . C 2 . . C .", "6 men have to be placed, not 5"),
        (18, "C 3 . C 2 . 2 C .", "6 men have to be placed, not 7"),
        (4, SIX, r"4 men \(all that are left\) have to be placed, not 6"),
        (18, "C 3 K C 2 . 1 C .", "the captain is placed only when no men are left"),
        (1, "C . K C . . . C .", "the captain is placed only when no men are left, and this side has 1 man"),
        (0, "C . . C . . . C .", "no men left places the captain"),
        (0, "C 1 K C . . . C .", "no men left places the captain"),
        (0, "C K K C . . . C .", "only one captain"),
        (0, "C K1 . C . . . C .", "the captain stands alone"),
        (18, "C 3 . C 2 . 1 C", "9 spaces, not 8"),
        (18, "C,3,,C,2,.,1,C,.,.", "9 spaces, not 10"),
        (18, "", "9 spaces, not 0"),
        (18, "C 7 -1 C . . . C .", "space 3 has '-1'"),
        (18, "C 6 \x1b[2J C . . . C .", r"space 3 has '\\x1b\[2J'"),
        pytest.param(18, f"C {'9' * 5000} . C . . . C .", "space 2 has", id="huge"),
    ],
)
def test_an_illegal_placement_names_the_rule_and_changes_nothing(men, typed, rule):
    game = Game((18, men))
    with pytest.raises(MoveError, match=f"^B's illegal placement: .*{rule}"):
        game.play(SIX, typed)
    assert game == Game((18, men))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game(18),
        lambda: Game((19, 1)),
        lambda: Game((1, 2, 3)),
        lambda: Game((True, 2)),
        lambda: Game().due(2),
        lambda: Game().play(None, SIX),
        lambda: Game().play(SIX.encode(), SIX),
        lambda: Game().save(None),
        lambda: Game.loads(None),
        lambda: Placement(["C", "C", "C", 6.0, 0, 0, 0, 0, 0]),
        lambda: Placement(["C", "C", "C", 6, 1, -1, 0, 0, 0]),
        lambda: Opponent("hard"),
        lambda: Opponent(seed="1"),
        lambda: Opponent().place(None, 0),
    ],
)
def test_wrong_arguments_are_refused(call):
    with pytest.raises(ArgumentError):
        call()


@pytest.mark.parametrize(
    "duplicate",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game, 0)),
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.loads(game.dumps()),
    ],
)
def test_a_duplicate_is_equal_and_independent(duplicate):
    game = Game((18, 12))
    game.play(SIX, REPLY)
    twin = duplicate(game)
    assert twin == game
    twin.play(SIX, REPLY)
    assert twin != game
    assert (game.men, twin.men) == ((15, 9), (12, 6))


def test_format_1_opens():
    game = Game.load(SAMPLE)
    assert [battle.men for battle in game.battles] == [(5, 4), (5, 4), (4, 0), (0, 0), (0, 0)]
    assert game.outcome().winners == (0,)
    assert pickle.loads((DATA / "basilinda_v1.pickle").read_bytes()) == (game, game.battles[-1])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_opens_as_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "game.json").write_text(SAMPLE.read_text(), encoding=encoding, newline="\r\n")
    assert Game.load(tmp_path / "game.json") == Game.load(SAMPLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "has format 2"),
        ({"format": "1"}, 'a whole number as its "format"'),
        ({"game": "halma"}, "not a saved game of Basilinda"),
        ({"start": [19, 1]}, "at start: A's men"),
        ({"start": None}, "at start"),
        ({"battles": {}}, "at battles"),
        ({"battles": [[SIX]]}, "battle 1: it has to be a list of two"),
        ({"battles": [[SIX, 3]]}, "battle 1: a placement has to be text"),
        ({"battles": [[SIX, REPLY], [SIX, REPLY]]}, "battle 2: A's illegal placement: 5 men"),
    ],
)
def test_a_damaged_game_names_the_place(change, cause):
    with pytest.raises(FileError, match=cause):
        Game.loads(json.dumps(json.loads(SAMPLE.read_text()) | change))


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\xfe", b"[" * 100_000, b"[]", b'{"game": "basilinda"}'],
    ids=["empty", "binary", "deep", "list", "bare"],
)
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(FileError, match=r"cannot read .*other: "):
        Game.load(tmp_path / "other")


def test_highs_is_loaded_only_for_a_value():
    program = """
import sys
from halma.basilinda import Game, Opponent, value
Game().play(Opponent("easy").place(Game(), 0), "ccc6.....")
assert "highspy" not in sys.modules
value(1, 1)
assert "highspy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
