import json

import pytest

import halma


def test_the_report(cli):
    run = cli("solve", "winther-4x4-6", "--verify", 1000)
    assert (run.status, run.err) == (0, "")
    for text in (
        "winther-4x4-6: 1,681,680 positions with A to move",
        "540,574 wins, 299,364 losses, 841,532 draws, 210 already won; the longest takes 32 plies",
        "1,000 random positions",
        "1BBB/A1BB/AA1B/AAA1 A 1: win in 25 for A\n  b1-c2   win in 25\n",
        "c1-d1   loss in 20",
        "A best line: b1-c2 ",
    ):
        assert text in run.out


def test_json_with_a_line_that_outlasts_the_move_limit(cli):
    report = json.loads(cli("solve", "--variant", "winther-4x4-6,first=B,max_moves=3", "--json").out)
    assert report["counts"] == {"wins": 540574, "losses": 299364, "draws": 841532, "already_won": 210}
    assert report["verdict"] == report["moves"]["c4-b3"] == {"result": "win", "plies": 25}
    game = halma.Game("winther-4x4-6,first=B")
    for move in report["line"]:
        game.push(move)
    assert (len(game.moves), game.outcome().winners) == (25, (1,))


def test_a_draw_has_no_line(cli):
    report = json.loads(cli("solve", "halma,size=4,pieces=6", "--json").out)
    assert (report["verdict"], report["line"]) == ({"result": "draw", "plies": None}, [])


def test_a_table_names_its_own_variant(cli, tmp_path):
    assert cli("solve", "winther-4x4-6", "--table", tmp_path / "mine", "--threads", 1).status == 0
    run = cli("solve", "--table", tmp_path / "mine", "--fen", "1AAA/B1AA/BBA1/B1BB A 9")
    assert run.out.endswith("A best line: c2-d2\n")
    assert not (tmp_path / "cache").exists()


def test_the_estimate_solves_nothing_and_is_right(cli, tmp_path):
    run = cli("solve", "winther-5x5-6", "--estimate")
    assert run.out == "winther-5x5-6: 4.81 billion positions take 4.84 GB of memory and 9.72 GB of disk\n"
    cost = json.loads(cli("solve", "winther-4x4-6", "--estimate", "--json").out)
    assert not (tmp_path / "cache").exists()
    assert cost["positions"] == 1681680
    assert cost["table_bytes"] == pytest.approx(halma.solve("winther-4x4-6").path.stat().st_size, rel=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the variant"),
        (["halma"], "bytes of memory"),
        (["halma-4p", "--estimate"], "more than two players"),
        (["winther-4x4-6", "--variant", "halma"], "not both"),
        (["winther-4x4-6", "--fen", "4/4/4/4 A 1"], "empty"),
        (["winther-4x4-6", "--verify", -1], "--verify has to be"),
        (["winther-4x4-6", "--threads", 0], "threads has to be"),
        (["--table", "no such\nfile"], "cannot read"),
    ],
)
def test_bad_input_is_refused_before_any_solving(cli, tmp_path, arguments, cause):
    run = cli("solve", *arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
    assert not (tmp_path / "cache").exists()


def test_ctrl_c(cli, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("halma.cli.output.Progress.update", interrupt)
    run = cli("solve", "winther-4x4-6")
    assert (run.status, run.out) == (130, "")
    assert "goes on from the last checkpoint" in run.err
