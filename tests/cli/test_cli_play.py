import os
import signal
import sys

import pytest

import halma
from halma.cli.autosave import Autosave

QUICK = ("--depth", 2, "--hash-mb", 1)
PEOPLE = ("--players", "A=Ann,B=Bo")
SMALL = "winther-4x4-6"


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    monkeypatch.setenv("HALMA_GAMES", str(tmp_path / "games"))
    return tmp_path / "games"


@pytest.fixture
def play(cli):
    def invoke(*arguments, lines=()):
        result = cli("play", *arguments, *QUICK, typed="".join(f"{line}\n" for line in lines))
        assert result.status == 0, result.err
        return result.out

    return invoke


def saved(place):
    (file,) = place.iterdir() if place.is_dir() else [place]
    (record,) = halma.read_records(file)
    return record


def moves(place):
    return [str(move) for move in saved(place).game.moves]


@pytest.mark.parametrize(
    "typed", ["B2-D4", "b2d4", "b2 d4", "b2–d4", "  b2-d4 \r", "\ufeffb2-d4", "B2\nd4", "c3\nb2\nD4"]
)
def test_moves_as_people_type_them(play, games, typed):
    play(*PEOPLE, lines=[typed])
    assert moves(games) == ["b2-d4"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("a1-d1", "a hop clears exactly one piece"),
        ("pass", "pass"),
        ("h8", "h8 is empty"),
        ("p16", "holds a piece of B"),
        ("z9", "no square z9"),
        ("a1", "has no legal move"),
        ("hnit", "did you mean hint?"),
        ("undo", "no move of yours"),
        ("redo", "no move to put back"),
        ("resign now", "takes nothing"),
        ("level 0", "level has to be"),
        ("level", "give a level"),
        ("save .", "is a folder"),
        ("save a\0b", "not the name of a file"),
        ("\x1b[2J", "cannot read the move"),
        ("", ""),
    ],
)
def test_a_bad_line_is_explained_and_the_game_goes_on(play, games, typed, answer):
    out = play("--seat", "A", lines=[typed, "b2-d4"])
    assert answer in out.partition("A> ")[2].partition("\n")[2].partition("A> ")[0]
    assert "\x1b" not in out
    assert moves(games)[::2] == ["b2-d4"]


def test_help_and_the_lists(play):
    out = play(*PEOPLE, lines=["help", "rules", "moves", "b2-d4", "history", "q", "never read"])
    assert "undo, redo" in out
    assert "Nothing is captured" in out
    assert " c3 to e3 d4 c5\n" in out
    assert "  1. A b2-d4\n" in out
    assert "never read" not in out


def test_undo_goes_back_past_the_engines_and_redo_returns(play, tmp_path):
    for name, extra in {"played": [], "undone": ["undo"], "redone": ["undo", "redo"]}.items():
        play("--variant", "halma-3p", "--seat", "A", "--save", tmp_path / name, lines=["b2-d4", *extra])
    assert len(moves(tmp_path / "played")) == 3
    assert moves(tmp_path / "undone") == []
    assert moves(tmp_path / "redone") == moves(tmp_path / "played")


def test_a_hint_a_win_and_its_record(play, games):
    out = play("--variant", SMALL, "--fen", "1AAA/B1AA/BBA1/B1BB A 9", *PEOPLE, lines=["hint", "c2-d2"])
    assert "Hint: c2-d2" in out
    assert "Game over: A wins (goal).\nWell played, Ann!" in out
    assert saved(games).result.winners == (0,)


def test_a_blocked_player_passes_unasked(play, games):
    assert "has no move, and passes" in play("--variant", SMALL, "--fen", "1AAA/1BAA/BBBB/B2A A 13", *PEOPLE)
    assert moves(games) == ["pass"]


def test_resigning(play, games):
    assert "B wins (A resigns)" in play(*PEOPLE, lines=["resign"])
    assert (saved(games).result.reason, saved(games).result.seat) == ("resignation", 0)


@pytest.mark.parametrize(
    "variant", ["halma-8x8,max_moves=4", "chinese-checkers-6p,max_moves=2", "halma,players=1,max_moves=3"]
)
def test_engines_alone_play_to_the_end(play, games, variant):
    assert "Game over" in play("--variant", variant, "--players", "engine:2")
    assert saved(games).result.reason == "move_limit"


@pytest.mark.parametrize(
    ("named", "played"), [("halma-8x8", "halma-8x8,win=filled"), ("halma-8x8,win=all", "halma-8x8")]
)
def test_a_new_game_cannot_be_spoilt_and_a_saved_one_keeps_its_rules(play, games, named, played):
    said = play(*PEOPLE, "--variant", named, lines=["b1-d3"])
    assert ("(win=filled)" in said) == played.endswith("filled")
    assert "(win=filled)" not in play("--resume", "--variant", "halma-8x8", lines=["h7-f5"])
    assert (str(saved(games).game.rules), moves(games)) == (played, ["b1-d3", "h7-f5"])


def test_seats_are_drawn_by_lot_and_the_seed_repeats_it(play):
    def seats(seed, players):
        out = play("--variant", "halma-3p", "--players", players, "--seed", seed)
        return next(line for line in out.splitlines() if line.startswith("Seats by lot"))

    drawn = [seats(seed, "Ann,Bo,C=Cy") for seed in range(8)]
    assert set(drawn) == {"Seats by lot: A (Ann), B (Bo), C (Cy).", "Seats by lot: A (Bo), B (Ann), C (Cy)."}
    assert drawn == [seats(seed, "Ann,Bo,C=Cy") for seed in range(8)]


def test_resuming_keeps_the_file_the_seats_and_the_level(play, games):
    play("--seat", "A", "--level", 3, lines=["b2-d4", "level 5"])
    before = moves(games)
    assert "The game goes on: A (You), B (level 5)." in play("--resume", lines=["a3-c5"])
    assert moves(games)[:3] == [*before, "a3-c5"]


@pytest.mark.parametrize(
    ("text", "arguments", "lines"),
    [
        ("b2-d4\n", PEOPLE, ["o15-m13"]),
        ('[Variant "halma"]\n\nb2-d4 *\n\n[Variant "halma"]\n\ne1-f1 *\n', PEOPLE, ["o15-m13"]),
        ('[Variant "halma"]\n\nb2-d4 o15-m13 {a note} *\n', PEOPLE, ["undo"]),
        ('[Variant "halma"]\n\nb2-d4 o15-m13 *\n', (*PEOPLE, "--ply", 1), ["l16-k16"]),
        ('[Variant "halma"]\n[A "Cy"]\n\nb2-d4 *\n', PEOPLE, ["o15-m13"]),
    ],
    ids=["move list", "several games", "comment undone", "earlier ply", "other players"],
)
def test_a_file_that_would_lose_something_stays_as_it_is(play, games, tmp_path, text, arguments, lines):
    (tmp_path / "old").write_text(text)
    play(tmp_path / "old", *arguments, lines=lines)
    assert (tmp_path / "old").read_text() == text
    assert moves(games)[0] == "b2-d4"


def test_saving_never_writes_over_another_file(cli, play, tmp_path):
    taken, free = tmp_path / "taken", tmp_path / "my game"
    taken.write_text("precious")
    assert cli("play", "--save", taken).status == 2
    out = play(*PEOPLE, lines=["b2-d4", f"save {taken}", f"save {free}", "o15-m13", f"save {free}"])
    assert out.count("exists already") == 1
    assert (taken.read_text(), moves(free)) == ("precious", ["b2-d4", "o15-m13"])


def test_a_file_that_changed_meanwhile_is_left_alone(games, tmp_path):
    record, autosave = halma.Record(halma.Game()), Autosave(tmp_path / "game")
    assert autosave.write(record) is None
    (tmp_path / "game").write_text("edited")
    assert "another program" in autosave.write(record)
    assert ((tmp_path / "game").read_text(), saved(games)) == ("edited", record)


def test_a_game_that_cannot_be_saved_is_printed(play, games):
    games.write_text("not a folder")
    out = play(*PEOPLE, lines=["b2-d4"])
    assert halma.loads(out.partition("here is its record:")[2]).moves == (halma.Move("b2", "d4"),)


def test_names_stay_text(play, games):
    name = "[bold]Ann\x1b[2J"
    out = play("--players", f"A={name}", lines=["b2-d4"])
    assert "[bold]Ann" in out
    assert "\x1b" not in out
    assert saved(games).tags["A"] == name


def test_a_cached_table_judges_every_move_and_only_the_top_level_plays_by_it(play, tmp_path):
    def game_at(level, name):
        players = f"A=engine:{level},B=engine:{level}"
        return play("--variant", SMALL, "--players", players, "--seed", 1, "--save", tmp_path / name)

    game_at(2, "before")
    halma.solve(SMALL)
    assert ", which " in game_at(2, "after")
    assert moves(tmp_path / "after") == moves(tmp_path / "before")
    assert "which wins in 25 plies" in game_at(10, "perfect")
    assert (len(moves(tmp_path / "perfect")), saved(tmp_path / "perfect").result.winners) == (25, (0,))
    assert "c1-d1   loses in 20 plies" in play("--variant", SMALL, *PEOPLE, lines=["moves"])
    assert "loses" not in play("--variant", SMALL, *PEOPLE, "--no-table", lines=["moves"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("opponent", "waiting", "stop", "status"),
    [
        ("Bo", "B> ", "\x03", 130),
        ("Bo", "B> ", "\x04", 0),
        ("engine", "thinking", "\x03", 130),
        ("Bo", "B> ", None, None),
    ],
    ids=["Ctrl-C", "Ctrl-D", "Ctrl-C in a search", "killed"],
)
def test_nothing_is_lost_in_a_real_terminal(games, opponent, waiting, stop, status):
    import pexpect

    arguments = ["-m", "halma", "play", "--players", f"A=Ann,B={opponent}", "--time", "600", "--hash-mb", "1"]
    with pexpect.spawn(sys.executable, arguments, env={**os.environ, "TERM": "xterm"}, timeout=60) as child:
        child.expect("A> ")
        child.sendline("b2-d4")
        child.expect(waiting)
        if stop:
            child.send(stop)
            child.expect("To go on: halma play")
        else:
            child.kill(signal.SIGKILL)
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    assert child.exitstatus == status
    assert moves(games) == ["b2-d4"]


@pytest.mark.parametrize("blank", ["", '[A ""]'])
def test_a_game_from_the_browser_keeps_its_seats_and_level(play, tmp_path, blank):
    path = tmp_path / "page.halma"
    path.write_text(f'[Variant "halma-8x8"]{blank}[B "Engine (level 2)"] *')
    assert "The game goes on: A (You), B (level 2)." in play(path, lines=["b1-d3"])
    assert len(moves(path)) == 2


def test_resume_finds_the_variant_that_is_asked_for(play, cli):
    play("--variant", "halma-8x8", *PEOPLE, lines=["b1-d3"])
    play(*PEOPLE, lines=["b2-d4"])
    assert "A b1-d3" in play("--resume", "--variant", "halma-8x8")
    assert f"no unfinished game of {SMALL}" in cli("play", "--resume", "--variant", SMALL).err


def test_clocks_are_saved_resumed_and_wound_back(play, games):
    def minutes():
        return [round(halma.Clock.parse(text).left / 60) for text in saved(games).tags["Clocks"].split()]

    assert "A 60:00.0> " in play(*PEOPLE, "--clock", "60:00+600", lines=["b2-d4", "o15-m13", "c1-e3", "undo"])
    assert minutes() == [70, 70]
    play("--resume", lines=["c1-e3"])
    assert (minutes(), saved(games).tags["TimeControl"]) == ([80, 70], "3600+600")
    assert [round(node.clock / 60) for node in (saved(games).end.parent, saved(games).end)] == [70, 80]


def test_engines_play_on_a_clock(play, games):
    play("--players", "engine,engine", "--variant", SMALL, "--clock", "600")
    assert saved(games).game.outcome()
    assert all(0 < float(left) < 600 for left in saved(games).tags["Clocks"].split())


@pytest.mark.skipif(os.name != "posix", reason="it needs a terminal")
def test_a_person_who_types_nothing_loses_on_time(games):
    import pexpect

    arguments = ["-m", "halma", "play", *PEOPLE, "--clock", "0.2"]
    with pexpect.spawn(sys.executable, arguments, env={**os.environ, "TERM": "xterm"}, timeout=60) as child:
        child.expect(pexpect.EOF)
    assert (child.exitstatus, str(saved(games).result)) == (0, "B wins (A forfeits: out of time)")
