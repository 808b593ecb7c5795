import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import halma

TINY = "setoption name Variant value halma,size=4,pieces=1"


@pytest.fixture
def ugi(cli):
    """What `halma ugi` prints for these lines."""

    def converse(*lines, arguments=()):
        ran = cli("ugi", *arguments, typed="\n".join(lines))
        assert (ran.status, ran.err) == (0, "")
        return ran.out.splitlines()

    return converse


def field(line, name):
    words = line.split()
    return words[words.index(name) + 1]


def test_the_handshake_lists_the_options(ugi):
    said = ugi("ugi", "isready", "quit", "isready", arguments=["--variant=grasshopper", "--threads=2"])
    assert said[0] == f"id name halma {halma.__version__}"
    assert said[-2:] == ["ugiok", "readyok"]
    defaults = {field(line, "name"): field(line, "default") for line in said if line.startswith("option")}
    assert defaults.items() >= {"Variant": "halma-8x8", "Threads": "2", "Hash": "64", "MultiPV": "1"}.items()


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers-6p", "winther-5x5-6", "halma-teams"])
def test_a_search_is_the_engines_own(ugi, variant):
    game = halma.Game(variant)
    fen = game.fen()
    for _ in range(3):
        game.push(game.legal_moves()[-1])
    best = halma.Engine(hash_mb=1).search(game, nodes=2000)
    setup = ["setoption name Hash value 1", f"setoption name Variant value {variant}"]
    moves = " ".join(map(str, game.moves))
    for start in ("startpos", f"fen {fen}"):
        *_, info, answer = ugi(*setup, f"position {start} moves {moves}", "go nodes 2000")
        assert answer == f"bestmove {best.move}"
        assert re.fullmatch(r"info depth \d+ multipv 1 score (cp|mate) -?\d+ nodes \d+ time \d+ nps \d+ pv .+", info)
        assert int(field(info, "nodes")) == best.nodes
        assert info.endswith(" pv " + " ".join(map(str, best.pv)))


def test_searches_queue_and_a_new_game_forgets(ugi):
    said = ugi("go depth 4", "go depth 4", "uginewgame", "go depth 4")
    finals = [said[index - 1] for index, line in enumerate(said) if line.startswith("bestmove")]
    assert [field(line, "depth") for line in finals] == ["4"] * 3
    cold, warm, reset = (field(line, "nodes") for line in finals)
    assert cold == reset != warm


def test_several_lines_among_chosen_moves(ugi):
    said = ugi("setoption name multipv value 3", "go searchmoves b2-d4 e1-f1 depth 2")
    assert [field(line, "multipv") for line in said[-3:-1]] == ["1", "2"]
    assert {field(line, "pv") for line in said[-3:-1]} == {"b2-d4", "e1-f1"}


def test_the_expectation_is_shown_on_request_in_thousandths(ugi):
    expected = halma.Engine().search(halma.Game(), depth=2).score.expectation
    info = ugi("setoption name ShowExpectation value true", "go depth 2")[-2]
    assert int(field(info, "expectation")) == pytest.approx(1000 * expected, abs=0.5)


@pytest.mark.parametrize(("fen", "score"), [("4/2A1/4/3B A 1", "1"), ("4/4/1A2/3B A 1", "2"), ("4/2A1/4/3B B 1", "-1")])
def test_a_proved_result_counts_the_movers_moves(ugi, fen, score):
    assert field(ugi(TINY, f"position fen {fen}", "go depth 6")[-2], "mate") == score


def test_a_blocked_player_passes(ugi):
    variant = "setoption name Variant value halma,size=4,pieces=1,directions=4,backward=false"
    assert ugi(variant, "position fen 2AB/4/4/4 A 1", "go depth 1")[-1] == "bestmove pass"


@pytest.mark.parametrize(
    ("position", "answers"),
    [
        ("startpos", "true false none"),
        ("startpos moves a1-a2", "false false none"),
        ("fen 4/2A1/4/3B A 1 moves c3-d4", "false true p1win"),
        ("fen 4/2A1/4/1B2 B 1 moves b1-a1", "true true p2win"),
        ("startpos moves" + " a1-a2 d4-d3 a2-a1 d3-d4" * 2, "true true draw"),
    ],
)
def test_queries(ugi, position, answers):
    said = ugi(TINY, f"position {position}", "query p1turn", "query gameover", "query result")
    assert said == [f"response {answer}" for answer in answers.split()]


def test_go_after_the_end_leaves_nobody_waiting(ugi):
    said = ugi(TINY, "position fen 3A/4/4/3B B 7", "go movetime 10")
    assert said == ["info string the game is over (goal)", "bestmove none"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("uci", "unknown command 'uci'"),
        ("\x00\x1b[2J\udcff" + "é" * 999, "unknown command"),
        ("quit now", "takes nothing"),
        ("position", "write position startpos"),
        ("position fen", "write position startpos"),
        ("position startpos b2-d4", "write position startpos"),
        ("position fen 16/16 A 1", "bad FEN"),
        ("position startpos moves b2-d4 o15-m13 a1-a9", "move 3 of the list: illegal move a1-a9"),
        ("setoption name Variant value halmo", "halmo"),
        ("setoption name Hash value 0", "Hash takes a whole number from 1"),
        ("setoption name Threads value 99999999999999999999999", "Threads takes a whole number"),
        ("setoption name MultiPV value 2.5", "not '2.5'"),
        ("setoption name ShowExpectation value 2", "true or false"),
        ("setoption name Contempt value 3", "unknown option 'contempt'"),
        ("setoption name Weights value no such.weights", "no such.weights"),
        (f"setoption name Weights value {__file__}", "test_ugi.py: "),
        (f"setoption name Table value {__file__}", "test_ugi.py"),
        ("setoption name Hash", "write setoption name"),
        ("perft 0", "perft takes a whole number"),
        ("bench deep", "bench takes a whole number"),
        ("query path a1-a2", "illegal move"),
        ("query winner", "query takes"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(ugi, line, cause):
    def timeless(lines):
        return [re.sub(r"time \d+ nps \d+", "", line) for line in lines]

    before, after = ["position startpos moves e1-f1"], ["query p1turn", "go depth 2"]
    complaint, *rest = ugi(*before, line, *after)
    assert complaint.startswith("info string error: ")
    assert complaint.isprintable()
    assert cause in complaint
    assert timeless(rest) == timeless(ugi(*before, *after))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("go depth", "depth takes a whole number"),
        ("go movetime -1 nodes 5", "movetime takes a whole number"),
        ("go quickly nodes 5", "does not know 'quickly'"),
        ("go p2time 1000", "lacks p1time"),
        ("go searchmoves a1-a2 depth 1", "illegal move"),
    ],
)
def test_a_bad_go_is_explained_and_still_gives_a_move(ugi, line, cause):
    complaint, *_, answer = ugi(line)
    assert complaint.startswith("info string error: ")
    assert cause in complaint
    assert halma.Game().is_legal(answer.removeprefix("bestmove "))


def test_a_front_end_needs_no_rules_of_its_own(ugi):
    game = halma.Game()
    for move in ("b2-d4", "o15-m13"):
        game.push(move)
    longest = max(game.legal_moves(), key=lambda move: len(game.path(move)))
    said = ugi("position startpos moves b2-d4 o15-m13", "query fen", "query moves", f"query path {longest}", "d")
    answers = [game.fen(), " ".join(map(str, game.legal_moves())), "-".join(game.path(longest))]
    assert said[:3] == [f"response {answer}" for answer in answers]
    assert said[3:] == [f"info string {row}" for row in [*str(game).splitlines()[:-1], f"fen {game.fen()}"]]


def test_perft_is_divided_among_the_moves(ugi):
    *moves, _, total = ugi("perft 3")
    assert {field(line, "currmove") for line in moves} == set(map(str, halma.Game().legal_moves()))
    assert (
        total == f"response {sum(int(field(line, 'nodes')) for line in moves)}" == f"response {halma.Game().perft(3)}"
    )
    assert ugi("go perft 1")[-2:] == ["response 40", "bestmove none"]
    assert ugi("perft 12", "stop")[-1] == "response none"


def test_bench_counts_the_engines_nodes(ugi):
    games = [halma.Game(variant, fen) for variant, _, fen in halma.Engine.BENCH_POSITIONS]
    nodes = sum(halma.Engine(hash_mb=halma.Engine.BENCH_HASH_MB).search(game, depth=2).nodes for game in games)
    assert ugi("bench 2")[-1] == f"response {nodes}"


def test_weights_and_a_table_can_be_chosen(ugi, tmp_path):
    game = halma.Game("winther-4x4-6")
    variant = "setoption name Variant value winther-4x4-6"
    weights = shutil.copy(Path(__file__).parents[1] / "data" / "winther-4x4-6-v1.weights", tmp_path / "My Poids é")
    for value in ("classic", "learned", weights):
        lead = halma.Engine(evaluation=value).search(game, depth=2).score.lead
        assert int(field(ugi(variant, f"setoption name Weights value {value}", "go depth 2")[-2], "cp")) == round(
            100 * lead
        )
    halma.solve(game.rules, tmp_path / "Table")
    table = f'setoption name Table value "{tmp_path / "Table"}"'
    assert field(ugi(variant, table, "go depth 1")[-2], "mate") == "13"
    assert " cp " in ugi(variant, table, "setoption name Table value <empty>", "go depth 1")[-2]


def test_the_overhead_comes_off_a_fixed_time(ugi):
    """Without it this would take ten seconds, and tens of millions of nodes."""
    assert int(field(ugi("setoption name MoveOverhead value 10000", "go movetime 10000")[-2], "nodes")) < 1_000_000


def test_lines_as_people_type_them(ugi):
    said = ugi("\ufeffISREADY\r", "", " position\tstartpos  moves B2D4 \r", "query  p1turn")
    assert said == ["readyok", "response false"]


@pytest.mark.parametrize("ending", [[], ["stop"], ["quit"]])
def test_an_endless_search_ends_with_one_legal_move(ugi, ending):
    (answer,) = (line for line in ugi("go infinite", *ending) if not line.startswith("info"))
    assert halma.Game().is_legal(answer.removeprefix("bestmove "))


@pytest.mark.parametrize("short", ["p2time 50", "p2time 0 p2inc 9999999", "p2time -20", "p2time 9999999 movetime 0"])
def test_only_the_movers_clock_counts(ugi, short):
    """On the first seat's clock this would take minutes."""
    said = ugi("position startpos moves b2-d4", f"go p1time 99999999 p1inc 99999 {short}")
    assert said[-1].startswith("bestmove")
    assert int(field(said[-2], "nodes")) < 5_000_000


def test_a_forced_move_leaves_the_clock_alone(ugi):
    game = halma.Game("winther-9x9-10", "4B4/6B2/4B2A1/A6B1/6B2/1A2BA2B/A1B1A2BA/2A3B2/5A1A1 A 22")
    assert len(game.legal_moves()) == 1
    said = ugi(
        "setoption name Variant value winther-9x9-10", f"position fen {game.fen()}", "go p1time 99999 p2time 99999"
    )
    assert int(field(said[-2], "nodes")) < 100_000


def test_a_longer_clock_or_an_increment_buys_more_time(ugi):
    for clock in ("p1time 40000", "p1time 600 p1inc 300", "p1time 600 movestogo 2"):
        assert int(field(ugi(f"go {clock}")[-2], "time")) >= 80


@pytest.fixture
def session():
    command = [sys.executable, "-m", "halma", "ugi"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()

        def until(keyword, *lines):
            print(*lines, sep="\n", file=process.stdin, flush=True)
            heard = []
            while not (heard and heard[-1].startswith(keyword)):
                heard.append(process.stdout.readline())
                assert heard[-1]
            return heard

        yield process, until
        watchdog.cancel()
        process.kill()


def test_an_infinite_search_listens_and_holds_its_move_until_stop(session):
    process, until = session
    heard = until("info depth", TINY, "position fen 4/2A1/4/3B A 1", "go infinite")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.2)
    heard += until("readyok", "position startpos", "isready")
    assert not any(line.startswith("bestmove") for line in heard)
    assert until("bestmove", "stop")[-1] == "bestmove c3-d4\n"
    assert until("bestmove", "stop", "go depth 1")[-1].startswith("bestmove a1-")


@pytest.mark.parametrize("ending", ["ponderhit", "stop"])
def test_pondering_outlasts_its_time_and_the_pv_has_the_reply(session, ending):
    process, until = session
    heard = until("info depth 4", "setoption name Ponder value true", "go ponder movetime 1")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.2)
    heard += until("readyok", "isready")
    assert not any(line.startswith("bestmove") for line in heard)
    *_, last_info, answer = (line for line in heard + until("bestmove", ending) if line != "readyok\n")
    move, reply, *_ = last_info.partition(" pv ")[2].split()
    game = halma.Game()
    game.push(move)
    assert answer.split() == ["bestmove", move]  # cutegames takes no further word
    assert game.is_legal(reply)


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")
@pytest.mark.parametrize("input_has_ended", [False, True])
def test_ctrl_c_ends_a_search(session, input_has_ended):
    process, until = session
    until("info depth", "go depth 99")
    if input_has_ended:
        process.stdin.close()
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, "")


def test_a_controller_that_goes_away_ends_a_search(session):
    process, until = session
    until("readyok", "isready")
    process.stdout.close()
    process.stdin.write("go depth 99\n")
    process.stdin.close()
    assert process.wait(30) == 141
    assert process.stderr.read() == ""


@pytest.mark.parametrize(("moves", "result"), [("c3-d4", "none"), ("c3-d4 b2-a1", "draw"), ("c3-d4 b2-a2", "p1win")])
def test_the_last_reply_decides_the_result(ugi, moves, result):
    position = f"position fen 4/2A1/1B2/4 A 2 moves {moves}"
    assert ugi(f"{TINY},equal_moves=true", position, "query result") == [f"response {result}"]
