import pytest

import halma
from halma import svg

RECORD = '[Variant "halma-8x8"]\n[A "Léft <b>"]\n[B "Right"]\n\n1. b1-d3 g8-e6 2. a4-a5 *\n'
PLAYERS = "A: Léft <b> · B: Right"


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.halma"
    path.write_text(RECORD, encoding="utf-8")
    return path


@pytest.fixture
def show(cli, tmp_path):
    def drawn(*arguments):
        result = cli("show", *arguments, "-o", tmp_path / "out.svg")
        assert (result.status, result.out, result.err) == (0, "", "")
        return (tmp_path / "out.svg").read_text(encoding="utf-8").rstrip()

    return drawn


def test_a_pipe_gets_the_picture_in_ascii(cli):
    assert cli("show").out == svg.board(halma.Game()) + "\n"
    assert "L&#233;ft &lt;b&gt;" in cli("show", "-", typed=RECORD).out


def test_a_terminal_gets_a_diagram(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    result = cli("show", "--variant", "winther-4x4-6")
    assert result.out == f"{halma.Game('winther-4x4-6')}\n"
    assert "-o board.svg" in result.err
    assert cli("show", "-o", "-").out.startswith("<svg")


def test_a_record_is_drawn_with_its_players(show, record):
    game = halma.load(record)
    assert show(record) == svg.board(game, caption=PLAYERS)
    assert show(record, "--animate", "--pace", 2) == svg.animation(game, seconds_per_move=2, caption=PLAYERS)


@pytest.mark.parametrize("ply", [2, -1])
def test_ply_picks_a_position(show, record, ply):
    game = halma.load(record)
    game.pop()
    assert show(record, "--ply", ply, "--caption", "") == svg.board(game)


def test_the_options_reach_the_picture(show):
    game = halma.Game("halma-8x8", "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1")
    flags = ["--arrow", "a2-e4", "--arrow", "A1 h8", "--flip", "--plain", "--size", 200, "--caption", "Hop"]
    assert show("--variant", "halma-8x8", "--fen", game.fen(), *flags) == svg.board(
        game, arrows=["a2-e4", ("a1", "h8")], flipped=True, coordinates=False, size=200, caption="Hop"
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--ply", 4], "--ply has to be from -3 to 3"),
        (["--arrow", "a1-z9"], "z9"),
        (["--arrow", "up"], "up"),
        (["--animate", "--arrow", "a1-b2"], "cannot go with --animate"),
        (["--pace", 2], "needs --animate"),
        (["--animate", "--pace", 0], "--pace has to be"),
        (["--size", 0], "size has to be"),
        (["-o", "board.png"], "end in .svg"),
        (["-o", "no/such/folder/board.svg"], "cannot write"),
    ],
)
def test_bad_input_is_one_line(cli, record, flags, cause):
    result = cli("show", record, *flags)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_record_is_not_overwritten_by_its_picture(cli, record):
    assert cli("show", record, "-o", record).status == 2
    assert record.read_text(encoding="utf-8") == RECORD


def test_ply_may_be_last(show, record):
    assert show(record, "--ply", "last") == show(record)
