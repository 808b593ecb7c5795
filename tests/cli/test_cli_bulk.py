import json

import pytest

import halma
from halma import bulk

FENS = ["6/4A1/6/6/1B4/6 A 1", "6/4A1/6/6/1B4/6 B 1", "6/6/2A3/6/1B4/6 A 1"]
QUICK = ["--nodes=200", "--workers=1"]


@pytest.fixture
def positions(tmp_path):
    (tmp_path / "list.fen").write_text("\n".join(FENS))
    return tmp_path / "list.fen"


@pytest.fixture
def games(tmp_path):
    game = halma.Game("halma,size=6,pieces=1", FENS[0])
    game.push("e5-d5")
    game.push("b2-a1")
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "games.halma").write_text(halma.dumps(halma.Record(game, {"A": "Ann\x1b", "B": "Bo"})) * 2)
    return tmp_path / "club" / "games.halma"


def rows_of(ran):
    assert ran.status == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def test_a_list_of_positions_is_scored_whole_without_asking(cli, positions, monkeypatch):
    monkeypatch.setattr("halma.bulk._engines.available_cores", lambda: 1)
    ran = cli("analyse", positions, "--json")
    assert [row["fen"] for row in rows_of(ran)] == FENS
    assert ran.err.count("assuming that the variant is") == 1
    (one,) = rows_of(cli("analyse", positions, "--json", "--game=2", "--depth=1"))
    assert (one["fen"], one["chain"]) == (FENS[1], "b2-a1")


def test_the_first_of_many_is_not_taken_silently(cli, games):
    assert "first of its 3 games" in cli("analyse", "-", "--depth=1", typed="\n".join(FENS)).err
    assert "first of its 2 games" in cli("analyse", games, "--depth=1").err


def test_several_files_are_printed_with_their_errors(cli, positions, games):
    ran = cli("analyse", positions, "-", games.parent, *QUICK, typed="b2-d5")
    lines = ran.out.splitlines()
    assert (ran.status, len(lines), lines[0]) == (0, 12, f"# {positions}")
    assert lines[2].split()[:4] == ["1", "1", "A", "e5-f6"]
    assert "game 1: line 1: illegal move b2-d5" in lines[5]
    assert "1 row with an error, first" in ran.err


def test_it_fails_if_nothing_could_be_analysed(cli):
    ran = cli("analyse", "-", "--all", *QUICK, typed="b2-d5")
    assert ran.status == 2
    assert "nothing could be analysed" in ran.err


def test_a_review_sums_up_the_players_whether_or_not_it_is_saved(cli, games, tmp_path):
    bo, ann = rows_of(cli("analyse", games, "--review", "--json", *QUICK))
    assert (ann["player"], ann["blunders"], ann["losses"], bo["wins"], bo["accuracy"]) == ("Ann\x1b", 2, 2, 2, 100)
    ran = cli("analyse", games, "--review", f"--out={tmp_path / 'moves.csv'}", *QUICK)
    assert [line.split()[:3] for line in ran.out.splitlines()[1:]] == [["Bo", "2", "2"], ["Ann\\u001b", "2", "0"]]
    assert [row["mark"] for row in bulk.read_rows(tmp_path / "moves.csv")] == ["blunder", None] * 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--lines=2"], "--lines is for one"),
        (["--game=1"], "--game is for one"),
        (["--workers=0"], "workers has to be"),
        (["--workers=1", "--scheduler=x"], "only one of"),
        (["--out=scores.txt"], "ends in .parquet"),
        (["missing.fen"], "cannot read missing.fen"),
    ],
)
def test_bad_flags(cli, positions, flags, cause, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    ran = cli("analyse", positions, "--all", *flags)
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", [positions])
    assert cause in ran.err


def test_selfplay_says_which_rule_it_adds(cli):
    ran = cli("selfplay", "--variant=halma-8x8", "--games=2", "--seed=3", "--json", *QUICK)
    assert rows_of(ran) == list(halma.self_play("halma-8x8", 2, seed=3, nodes=200, workers=1))
    assert "win=filled" in ran.err


def test_puzzles_come_from_self_play_or_from_a_file(cli, tmp_path):
    flags, out = ["--nodes=20000", "--workers=1"], tmp_path / "puzzles.jsonl"
    assert cli("puzzles", "--variant=chinese-checkers", "--games=3", f"--out={out}", *flags).status == 0
    answers = [row["move"] for row in bulk.read_rows(out)]
    assert [line.split()[1] for line in cli("puzzles", out, *flags).out.splitlines()[2:]] == answers != []
