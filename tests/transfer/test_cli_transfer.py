import json

import pytest

import halma

SMALL = ("transfer", "--variant", "halma,size=9,pieces=4", "--seed", 1)
TEN = ("transfer", "--variant", "halma,size=9,pieces=10,directions=6", "--seed", 1)


def test_prints_each_chain_and_the_verdict(cli):
    result = cli("transfer", "--variant", "halma,size=5,pieces=3", "--fen", "3A1/4A/5/5/A4 A 1")
    assert (result.status, result.err) == (0, "")
    assert result.out == "  1. a1-b2\n  2. b2-c3\n  3. c3-d4\n  4. d4-e5\n4 moves, proved shortest\n"


def test_json_holds_a_line_that_replays(cli):
    answer = json.loads(cli(*SMALL, "--json").out)
    game = halma.Game(answer["variant"], answer["fen"])
    for move in answer["moves"]:
        game.push(move)
    assert game.outcome().winners == (0,)
    assert (answer["length"], answer["lower_bound"], answer["optimal"]) == (12, 12, True)


def test_an_unproved_line_shows_its_bound(cli):
    assert cli("transfer", "--target", 200).out.endswith(" moves; at least 28 are needed\n")


def test_a_search_goes_on_from_a_saved_line(cli, tmp_path):
    file = tmp_path / "best.halma"
    cli(*TEN, "--target", 100, "--save", file)
    first = len(halma.load(file).moves)
    result = cli("transfer", "--load", file, "--save", file, "--target", first - 1, "--seed", 1, "--json")
    assert len(halma.load(file).moves) == json.loads(result.out)["length"] < first

    better = file.read_text()
    assert cli(*TEN, "--target", 100, "--save", file).status == 0
    assert file.read_text() == better


def test_loads_a_bare_move_list(cli, tmp_path):
    (tmp_path / "line.txt").write_text("a1-a2\na2-b3\nb3-c4\nc4-d4\n")
    result = cli("transfer", "--variant", "halma,size=4,pieces=1", "--load", tmp_path / "line.txt")
    assert result.out.endswith("3 moves, proved shortest\n")


def test_saving_replaces_nothing_else(cli, tmp_path):
    file = tmp_path / "mine.halma"
    same = halma.transfer("halma,size=9,pieces=4").game()
    other = halma.transfer("halma,size=5,pieces=3").game()
    annotated = halma.Record(same, comments={1: "mine"})
    for text in ("my notes", *map(halma.dumps, (other, annotated, halma.Game())), halma.dumps(same) * 2):
        file.write_text(text)
        result = cli(*SMALL, "--save", file)
        assert (result.status, result.out, file.read_text()) == (2, "", text)
        assert "mine.halma" in result.err


def test_the_line_is_printed_when_saving_fails(cli, tmp_path):
    result = cli(*SMALL, "--save", tmp_path / "missing" / "best.halma")
    assert result.status == 2
    assert "cannot write" in result.err
    assert " moves" in result.out


def test_ctrl_c_prints_the_best_line_so_far(cli, monkeypatch):
    def interrupt(*arguments, **settings):
        raise KeyboardInterrupt

    monkeypatch.setattr("halma.cli.output.Progress.update", interrupt)
    result = cli("transfer")
    assert result.status == 130
    assert "at least 28 are needed" in result.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mode", "best"], "best"),
        (["--time", "0"], "time has to be above 0"),
        (["--memory", "1"], "at least 8 MB"),
        (["--variant", ""], "variant"),
        (["--load", "missing.halma"], "missing.halma"),
        (["--load", "game.halma"], "not a finished transfer"),
        (["--load", "game.halma", "--fen", "x"], "cannot go with --fen"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    halma.save(halma.Game(), "game.halma")
    result = cli("transfer", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_seed_may_be_negative_as_in_other_commands(cli):
    assert cli(*SMALL, "--seed", -1).status == 0
