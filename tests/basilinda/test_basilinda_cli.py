import json
import runpy
import sys
from pathlib import Path

import pytest

from halma.basilinda import Game, Opponent, strategy, value
from halma.cli.basilinda_play import EXAMPLES

SIX = "C 3 . C 2 . 1 C ."


def test_solve_prints_one_state_or_all(cli):
    assert cli("basilinda", "solve", 6, 3).out.splitlines()[1:] == [
        "  6        3  0.652029  4+1+1 (63.81%), 3+3 (36.19%)"
    ]
    everything = cli("basilinda", "solve").out
    assert everything.count("%)\n") == 361
    assert everything.splitlines()[-1].split()[:3] == ["18", "98", "97"]


def test_solve_prints_json(cli):
    states = json.loads(cli("basilinda", "solve", "--json").out)["states"]
    assert len(states) == 361
    for state in states:
        men = state["men"], state["against"]
        assert state["value"] == value(*men)
        assert {tuple(row["split"]): row["probability"] for row in state["strategy"]} == strategy(*men)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve 19", "from 0 to 18"),
        ("play --men 3 30", "B's men"),
        ("play --opponent hard", "hard"),
        ("play --load missing.json", "cannot read missing.json"),
        ("play --load a.json --men 1 1", "cannot go with --load"),
        ("play --save no/such/folder.json", "cannot write"),
    ],
)
def test_bad_input_gives_one_line(cli, arguments, cause):
    result = cli("basilinda", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


@pytest.mark.parametrize("level", ["perfect", "easy"])
def test_a_whole_game_against_the_computer(cli, tmp_path, level):
    typed = "\n".join(EXAMPLES * 60)  # one in seven is legal
    result = cli("basilinda", "play", "--opponent", level, "--seed", 1, "--save", tmp_path / "g.json", typed=typed)
    game = Game.load(tmp_path / "g.json")
    assert result.status == 0
    assert result.out.lower().endswith(f"{game.outcome()}.\n".lower())
    assert all(str(battle) in result.out for battle in game.battles)


def test_each_example_is_legal_when_it_is_offered():
    assert [sum(Game((men, 1)).check(0, example).split) for men, example in enumerate(EXAMPLES)] == list(range(7))


@pytest.mark.parametrize("typed", [SIX, "ccc6.....", f"nonsense\nhint\nhelp\n\nsave\n{SIX}"])
def test_the_computer_commits_first_whatever_is_typed(cli, tmp_path, typed):
    out = cli("basilinda", "play", "--seed", 7, "--save", tmp_path / "g.json", typed=typed).out
    assert Game.load(tmp_path / "g.json").battles[0].placements[1] == Opponent(seed=7).place(Game(), 1)
    assert out.index("B has placed") < out.index("A, place")


def test_a_saved_game_goes_on_and_is_never_overwritten_by_another(cli, tmp_path):
    path = tmp_path / "My game.json"
    assert "unfinished, and saved in" in cli("basilinda", "play", typed=f"{SIX}\nsave {path}\nquit\n").out
    assert cli("basilinda", "play", "--save", path).status == 2
    assert "exists already" in cli("basilinda", "play", typed=f"save {path}\n").out
    first = Game.load(path).battles
    cli("basilinda", "play", "--load", path, "--save", path, typed=SIX)
    assert Game.load(path).battles[:-1] == first != ()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_two_people_see_nothing_until_the_screen_is_lifted():
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "halma", "basilinda", "play", "--opponent", "human", "--men", "0", "0"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as terminal:
        terminal.expect_exact("(hidden): ")
        terminal.sendline("kc c c . . . . . .")
        terminal.expect_exact("A, place 3 cannons and the captain (hidden): ")
        assert terminal.before.strip() == "illegal placement: a cannon stands alone in its space"
        terminal.sendline("k c c c . . . . .")
        terminal.expect_exact("B, place 3 cannons and the captain (hidden): ")
        assert terminal.before.strip() == ""
        terminal.sendline("c k . . c c . . .")
        terminal.expect_exact("Draw: both captains are dead.")
        assert "K  C  C  C  .  .  .  .  .   the captain dies" in terminal.before


def test_the_picture_in_the_docs_is_what_its_script_draws(capsys):
    script = Path(__file__).parents[2] / "docs" / "images" / "basilinda.py"
    runpy.run_path(str(script), run_name="__main__")
    drawn, committed = capsys.readouterr().out.splitlines(), script.with_suffix(".svg").read_text().splitlines()
    # Only the figures: where two strategies are equally good, the bars depend on the solver's version.
    assert [line for line in drawn if "<text" in line] == [line for line in committed if "<text" in line] != []


def test_a_seed_may_be_negative_as_in_other_commands(cli):
    first, second = (cli("basilinda", "play", "--seed", -1, typed="c3.c2.1c.\n") for _ in range(2))
    assert first.status == 0
    assert first == second
