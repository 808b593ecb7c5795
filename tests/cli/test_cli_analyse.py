import json
import os
import tempfile
from xml.etree import ElementTree

import pytest

import halma
from halma import _core
from halma.cli.position_report import csci561_clock

QUICK = ("--depth", 3, "--hash-mb", 1)
SMALL = "winther-4x4-6"
WIN_IN_ONE = "1AAA/B1AA/BBA1/B1BB A 9"


@pytest.fixture
def lapse(tmp_path):
    """A game in which A throws away a win in one, and B wins at once."""
    path = tmp_path / "lapse.halma"
    path.write_text(
        '[Variant "halma,size=6,pieces=1"]\n[FEN "6/4A1/6/6/1B4/6 A 1"]\n[A "Ann\\u001b[2J"]\n\n'
        "1. e5-d5 {my own note} b2-a1\n"
    )
    return path


def analysed(cli, *arguments):
    result = cli("analyse", *arguments, *QUICK, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_a_position(cli):
    result = cli("analyse", "--variant", SMALL, "--fen", WIN_IN_ONE, *QUICK)
    assert result.out.endswith("best move: c2-d2 (wins in 1 ply)\n")
    found = analysed(cli, "--variant", SMALL, "--fen", WIN_IN_ONE)
    assert (found["move"], found["turn"], found["score"]["plies_to_end"], found["verdict"]) == ("c2-d2", "A", 1, None)


def test_several_lines_are_distinct_and_legal(cli):
    lines = analysed(cli, "--lines", 3)["lines"]
    assert len({line["move"] for line in lines}) == 3
    for line in lines:
        assert len(halma.loads(" ".join(line["pv"]), "halma").moves) == len(line["pv"]) > 0


def test_a_position_from_standard_input(cli):
    result = cli("analyse", "-", "--variant", SMALL, *QUICK, typed=WIN_IN_ONE)
    assert "best move: c2-d2" in result.out


def test_csci561_output_is_a_legal_move_and_nothing_else(cli, tmp_path):
    game = halma.Game("csci561")
    rows = ["".join(".BW"[seat + 1] for seat in row) for row in game.to_array()]
    (tmp_path / "input.txt").write_text("\n".join(["GAME", "WHITE", "0.0", *rows]))
    result = cli("analyse", tmp_path / "input.txt", "--format", "csci561", "--hash-mb", 1)
    hops = [line.split() for line in result.out.splitlines()]
    assert {hop[0] for hop in hops} in ({"E"}, {"J"})
    points = [point.split(",") for point in (hops[0][1], *(hop[2] for hop in hops))]
    chain = "-".join(f"{chr(ord('a') + int(x))}{int(y) + 1}" for x, y in points)
    assert halma.load(tmp_path / "input.txt").is_legal(chain)


@pytest.mark.parametrize("start", [0.1, 0.5, 0.9])
def test_our_own_start_is_counted_against_the_tournament_clock(monkeypatch, start):
    monkeypatch.setattr("halma.cli.startup.seconds", lambda: start)
    game, engine, left = halma.Game("csci561"), halma.Engine(hash_mb=1), 100.0
    assert 0 < csci561_clock(game, "SINGLE", 2).left < 2 - start
    while not game.outcome():
        if game.turn == 0:  # as if every search took all that it may
            left -= start + _core.Engine.most_seconds(game, csci561_clock(game, "GAME", left)._plain())
        game.push(engine.search(game, nodes=3000).move)
    assert 0 < left < 50


def test_a_game_names_the_blunder_and_the_better_move(cli, lapse):
    found = analysed(cli, lapse)
    assert [(one["move"], one["mark"], one["best"]["move"]) for one in found["moves"]] == [
        ("e5-d5", "blunder", "e5-f6"),
        ("b2-a1", None, "b2-a1"),
    ]
    assert found["leads"] == ["win", "loss", "loss"]
    assert [player["blunder"] for player in found["players"]] == [1, 0]
    assert analysed(cli, lapse, "--seat", "b")["leads"] == ["loss", "win", "win"]
    text = cli("analyse", lapse, *QUICK).out
    assert "?? blunder  e5-f6 (wins in 1 ply)" in text
    assert "\x1b" not in text
    report = halma.review(next(halma.read_records(lapse)), halma.Engine(hash_mb=1), depth=3)
    assert all(table in text for table in str(report).split("\n\n"))
    assert [(one["error_rate"], one["level"]) for one in found["players"]] == [(report.error_rate[0], 1), (0, 10)]
    assert (found["mistakes"], found["moves"][0]["loss"]) == ([1], report.moves[0].loss)


def test_one_position_of_a_game(cli, lapse):
    assert [analysed(cli, lapse, "--ply", ply)["move"] for ply in (0, 1)] == ["e5-f6", "b2-a1"]
    assert "over" in cli("analyse", lapse, "--ply", "last").err


def test_the_plot_file_marks_the_blunder(cli, lapse, tmp_path):
    analysed(cli, lapse, "--plot", tmp_path / "plot.svg")
    titles = [node.text for node in ElementTree.parse(tmp_path / "plot.svg").iterfind(".//{*}title")]
    assert sum("e5-f6 was better" in title for title in titles) == 1


def test_annotating_in_place_keeps_comments_and_other_games_and_does_not_pile_up(cli, lapse):
    halma.save(halma.Game("halma-8x8"), lapse, append=True)
    for _ in range(2):
        analysed(cli, lapse, "--annotate", lapse)
    first, second = halma.read_records(lapse)
    assert first.comments == {1: "my own note"}
    assert [str(one.best) for one in halma.Review.from_record(first).mistakes()] == ["e5-f6"]
    assert [(str(node.move), node.mark) for node in first.root.children] == [("e5-d5", "??"), ("e5-f6", None)]
    assert second.game == halma.Game("halma-8x8")


def test_no_game_is_written_over(cli, lapse, tmp_path):
    other, before = tmp_path / "other.halma", lapse.read_text()
    other.write_text("b2-d4")
    for arguments in (("--plot", lapse), ("--annotate", other), ("--plot", other)):
        assert cli("analyse", lapse, *arguments, *QUICK).status == 2
    assert (lapse.read_text(), other.read_text()) == (before, "b2-d4")


def test_an_interrupted_review_reports_what_it_has(cli, lapse, tmp_path, monkeypatch):
    review = halma.review

    def interrupted(*arguments, on_progress, **limits):
        on_progress(review(*arguments, **limits).moves[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(halma, "review", interrupted)
    result = cli("analyse", lapse, *QUICK, "--json", "--annotate", tmp_path / "new.halma")
    found = json.loads(result.out)
    assert (result.status, found["complete"], len(found["moves"])) == (130, False, 1)
    assert not (tmp_path / "new.halma").exists()


@pytest.mark.parametrize("variant", ["halma,players=1", "halma-teams", "chinese-checkers-3p", "halma-8x8,first=B"])
def test_a_game_of_any_number_of_players(cli, tmp_path, variant):
    game = halma.Game(variant)
    for _ in range(7):
        game.push(game.legal_moves()[-1])
    halma.save(game, tmp_path / "game.halma")
    found = analysed(cli, tmp_path / "game.halma", "--plot", tmp_path / "plot.svg")
    assert [one["move"] for one in found["moves"]] == list(map(str, game.moves))
    assert len(found["leads"]) == 8
    assert all(one["loss"] >= 0 for one in found["moves"])


@pytest.mark.parametrize("in_place", [True, False])
def test_annotating_checks_that_it_can_write_before_it_thinks(cli, lapse, monkeypatch, in_place):
    def full(**options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(halma, "review", lambda *_, **__: pytest.fail("it began to think"))
    target = lapse if in_place else lapse.with_name("new.halma")
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "TemporaryFile", full)
        assert "No space left" in cli("analyse", lapse, "--annotate", target).err
    target.touch()
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    assert "read-only" in cli("analyse", lapse, "--annotate", target).err


def test_a_position_shows_its_expectation(cli):
    assert analysed(cli, "--variant", SMALL, "--fen", WIN_IN_ONE)["score"]["expectation"] == 1
    assert "wins in 1 ply    100%" in cli("analyse", "--variant", SMALL, "--fen", WIN_IN_ONE, *QUICK).out


def test_a_cached_table_gives_the_verdicts(cli, tmp_path):
    table = halma.solve(SMALL)
    found = analysed(cli, "--variant", SMALL)
    assert found["verdict"] == found["verdicts"][found["move"]] == {"result": "win", "plies": 25}
    assert (len(found["verdicts"]), len(found["pv"]), found["score"]["plies_to_end"]) == (12, 25, 25)
    assert "c1-d1  loses in 20 plies" in cli("analyse", "--variant", SMALL, *QUICK).out
    assert analysed(cli, "--variant", SMALL, "--no-table")["verdicts"] is None

    (tmp_path / "game.txt").write_text("c1-d1")
    (move,) = analysed(cli, tmp_path / "game.txt", "--variant", SMALL)["moves"]
    assert (move["mark"], move["verdict"]["result"], move["best"]["verdict"]["plies"]) == ("blunder", "loss", 25)
    assert cli("analyse", "--table", table.path).status == 2


def test_a_damaged_table_is_an_error_with_a_way_round(cli):
    path = halma.solve("halma,size=4,pieces=1").path
    path.write_bytes(path.read_bytes()[:20])
    assert "--no-table" in cli("analyse", "--variant", "halma,size=4,pieces=1").err
    assert analysed(cli, "--variant", "halma,size=4,pieces=1", "--no-table")["verdict"] is None


@pytest.mark.parametrize(("flag", "name"), [("--plot", "plot.png"), ("--plot", "-"), ("--annotate", "-")])
def test_a_misleading_output_name_is_refused(cli, lapse, tmp_path, monkeypatch, flag, name):
    monkeypatch.chdir(tmp_path)
    assert cli("analyse", lapse, flag, name, *QUICK).status == 2
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["lapse.halma", "notes.halma"])
def test_a_file_that_is_written_during_the_analysis_stays(cli, lapse, monkeypatch, name):
    target, text, judge = lapse.with_name(name), lapse.read_text() + "d5-e5\n", halma.review

    def judge_while_the_game_goes_on(*arguments, **options):
        target.write_text(text)
        return judge(*arguments, **options)

    monkeypatch.setattr(halma, "review", judge_while_the_game_goes_on)
    assert cli("analyse", lapse, "--annotate", target, *QUICK).status == 2
    assert target.read_text() == text


def test_ply_counts_back_from_the_end(cli, lapse):
    assert [analysed(cli, lapse, "--ply", ply)["move"] for ply in (-2, -1)] == ["e5-f6", "b2-a1"]


def test_a_lone_army_is_judged_by_the_moves_that_it_wastes(cli, tmp_path):
    path = tmp_path / "alone.halma"
    path.write_text("# variant halma,size=6,pieces=1,players=1\n6/4A1/6/6/6/6 A 1\ne5-d4 d4-e5 e5-f6")
    found = analysed(cli, path)
    assert [(move["loss"], move["mark"]) for move in found["moves"]] == [(2, "blunder"), (0, None), (0, None)]
    assert found["leads"] == [-1, -2, -1, 0]


def test_names_keep_their_spelling_and_their_column(cli, tmp_path):
    game, path = halma.loads("b2-d4"), tmp_path / "names.halma"
    halma.save(halma.Record(game, {"A": "山田\u3000太郎", "B": "a\u200cb\u202e"}), path)
    one, other = cli("analyse", path, *QUICK).out.splitlines()[-2:]
    assert one.startswith("A 山田\u3000太郎 ")
    assert other.startswith("B a\u200cb\\u202e ")
    assert len(one) + 5 == len(other) - 1  # five characters are two columns wide, and the joiner takes none


@pytest.mark.parametrize(("word", "flag"), [("halma-8x8", "--variant halma-8x8"), (WIN_IN_ONE, "--fen")])
def test_a_variant_or_fen_in_the_place_of_a_file_gets_advice(cli, word, flag):
    result = cli("analyse", word)
    assert result.status == 2
    assert f"did you mean {flag}" in result.err
