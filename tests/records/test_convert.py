"""`halma convert`, and through it the file argument that other commands share."""

import subprocess
import sys

import pytest

import halma


def test_records_pass_through_unchanged(cli, samples):
    done = cli("convert", samples / "format_1.halma")
    assert (done.status, done.out, done.err) == (0, (samples / "format_1.halma").read_text(encoding="utf-8"), "")


def test_moves_and_fens_read_back_with_their_variants(cli, samples):
    games = [halma.Game(), *(record.game for record in halma.read_records(samples / "format_1.halma"))]
    text = "".join(map(halma.dumps, games))
    moves, fens = (cli("convert", "-", "--to", to, typed=text).out.encode() for to in ("moves", "FEN"))
    assert [record.game for record in halma.read_records(moves)] == games
    assert [repr(record.game) for record in halma.read_records(fens)] == list(map(repr, games))


def test_a_fen_needs_no_variant_line_for_a_plain_game(cli, samples, tmp_path):
    assert cli("convert", samples / "moves.txt", tmp_path / "end.fen").status == 0
    assert (tmp_path / "end.fen").read_text() == (samples / "position.fen").read_text()


def test_csci561_keeps_its_header(cli, samples):
    text = (samples / "input.txt").read_text()
    assert cli("convert", "-", "--to", "csci561", typed=text).out == text
    assert cli("convert", "-", "--to", "csci561", "--time", 7, typed=text).out == text.replace("42.5", "7.0")


def test_a_grid_reads_back(cli, samples):
    grid = cli("convert", samples / "input.txt", "--to", "grid")
    back = cli("convert", "-", typed=grid.out)
    assert (halma.loads(back.out), back.err) == (halma.load(samples / "input.txt"), "")


def test_assumptions_are_stated_once_on_stderr(cli, samples):
    assert cli("convert", "-", typed="b2-d4 *\ne1-f1 *").err.splitlines() == [
        "halma: standard input: assuming that the variant is halma; --variant changes that"
    ]
    stated = cli("convert", samples / "grid.txt", "--corner", "bottom-right").err
    assert "the variant is halma-8x8" in stated
    assert "player 1 (seat A) is to move; --turn" in stated


def test_an_output_is_replaced_only_on_request(cli, samples, tmp_path):
    output = tmp_path / "out.halma"
    arguments = ("convert", samples / "format_1.halma", output, "--game", 2)
    flags = ([], [], ["--append"], ["--force"])
    counts = [(cli(*arguments, *flag).status, len(list(halma.read_records(output)))) for flag in flags]
    assert counts == [(0, 1), (2, 1), (0, 2), (0, 1)]


def test_a_bad_game_at_the_end_means_no_output(cli, samples, tmp_path):
    text = (samples / "format_1.halma").read_text(encoding="utf-8") + "oops"
    for output in ("-", tmp_path / "out.halma"):
        done = cli("convert", "-", output, typed=text)
        assert (done.status, done.out) == (2, "")
    assert not (tmp_path / "out.halma").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grid.txt", "give player 1's with --corner"),
        ("format_1.halma --game 6", "holds 5 games, so it has no game 6"),
        ("format_1.halma --game 0", "--game has to be from 1"),
        ("format_1.halma --to grid", "pick a game with --game"),
        ("moves.txt --to openspiel", "is for a star"),
        ("moves.txt --to csci561", "16×16"),
        ("moves.txt --variant halma", "but --variant says halma"),
        ("moves.txt --turn 2", "--turn is for a diagram"),
        ("moves.txt --append", "--append adds records"),
        ("moves.txt --time 3", "--time is for --to csci561"),
        ("missing.txt", "cannot read missing.txt"),
        ("-", "standard input is empty"),
    ],
)
def test_refusals(cli, samples, monkeypatch, arguments, cause):
    monkeypatch.chdir(samples)
    done = cli("convert", *arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_the_file_argument_and_its_alternatives(cli, samples):
    assert "a file or --fen, not both" in cli("show", samples / "moves.txt", "--fen", halma.Game().fen()).err
    assert "--corner is for a file" in cli("show", "--corner", "top-left").err


def test_pipes_carry_bytes_whatever_the_locale(samples, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    text = (samples / "format_1.halma").read_text(encoding="utf-8")
    command = [sys.executable, "-m", "halma", "convert", "-"]
    assert subprocess.run(command, input=text.encode("utf-16"), capture_output=True, check=True).stdout == text.encode()
