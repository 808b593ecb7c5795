"""The engine, `analyse` and `prove` itself with a saved proof."""

import json
import pickle
import random
from pathlib import Path

import pytest

import halma
from claim_trials import distance_to_end
from halma import Engine, Game, Proof
from proof_trials import sample
from trials import replay


def saved(game, path):
    halma.prove(game, threads=1, path=path)
    return Proof(path)


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    return saved(Game("winther-5x5-6"), tmp_path_factory.mktemp("proofs") / "5x5.proof")


@pytest.mark.parametrize("seed", range(6))
def test_the_engine_wins_on_time_without_a_search(proof, seed):
    game, chance = Game("winther-5x5-6"), random.Random(seed)
    engine, opponent = (
        pickle.loads(pickle.dumps(Engine(hash_mb=1, evaluation="classic", proof=proof))),
        Engine(hash_mb=1),
    )
    while game.outcome() is None:
        if game.turn == 0:
            best = engine.search(game, depth=1)
            assert best.score.expectation == 1
            # The proof's distance is only a bound, and one that is claimed has to be exact.
            assert best.score.plies_to_end in (None, distance_to_end(game, best.move, 3))
            game.push(best.move)
        else:
            at_random = chance.random() < seed / 5
            game.push(chance.choice(game.legal_moves()) if at_random else opponent.search(game, nodes=3000).move)
    assert game.outcome().winners == (0,)
    assert len(game.moves) <= proof.probe(Game("winther-5x5-6")).plies


def test_a_win_that_the_move_limit_may_cut_short_is_not_reported_as_sure(proof):
    game = Game("winther-5x5-6,max_moves=3")
    best = Engine(hash_mb=1, proof=proof).search(game, depth=1)
    assert best.move in proof.verdicts(game)
    assert best.score.expectation < 1


def test_nor_is_one_that_a_repetition_may_cut_short(tmp_path):
    fresh = Game("halma,size=5,pieces=3,win=filled", "2A1A/5/1A2B/5/B1B2 A 20")
    repeated = replay(fresh, ["b3-c3", "c1-d1", "c3-b3", "d1-c1"])
    engine = Engine(hash_mb=1, proof=saved(fresh, tmp_path / "proof"))
    assert engine.search(fresh, depth=1).score.expectation == 1
    assert engine.search(repeated, depth=1).score.expectation < 1


def test_perfect_play_gets_no_marks_where_it_leaves_the_proof(tmp_path):
    game = halma.load(Path(__file__).parents[1] / "data" / "search" / "perfect-play.halma")
    report = halma.review(game, engine=Engine(proof=saved(Game(game.rules), tmp_path / "proof")))
    assert [str(one.move) for one in report.moves if one.seat == 0 and one.mark] == []
    assert (str(report.moves[22].move), report.moves[22].score.plies_to_end) == ("a3-b4", 3)


def test_the_engine_keeps_a_proved_draw_that_it_would_lose(tmp_path):
    table, lost_alone = halma.solve("winther-4x4-6"), 0

    def is_tense(game):
        return table.probe(game).result == "draw" and list(table.verdicts(game).values())[-1].result == "loss"

    def loses(start, engine):
        game, opponent = start.copy(), Engine(hash_mb=1, table=table)
        while game.outcome() is None and len(game.moves) < 40:
            game.push((engine if game.turn == start.turn else opponent).search(game, depth=1).move)
        return game.outcome() is not None and 1 - start.turn in game.outcome().winners

    for number, game in enumerate(sample("winther-4x4-6", 6, is_tense)):
        assert not loses(game, Engine(hash_mb=1, evaluation="classic", proof=saved(game, tmp_path / str(number))))
        lost_alone += loses(game, Engine(hash_mb=1, evaluation="classic"))
    assert lost_alone > 0


def test_outside_the_proof_the_engine_searches_as_ever(proof):
    game = Game("winther-5x5-6", "1BB1B/A2BB/4B/AA3/A1AA1 A 3")
    assert (proof.probe(game), proof.verdicts(game)) == (None, {})
    assert Engine(proof=proof).search(game, depth=4).pv == Engine().search(game, depth=4).pv
    with pytest.raises(halma.ArgumentError, match="is a proof for winther-5x5-6, not for halma"):
        Engine(proof=proof).search(Game(), depth=1)


def test_ugi_and_matches_take_a_proof(proof):
    lines = iter(["setoption name Variant value winther-5x5-6", "setoption name Weights value classic",
                  f"setoption name Proof value {proof.path}", "go depth 1"])  # fmt: skip
    answers = []
    halma.serve_ugi(lambda: next(lines, ""), answers.append)
    assert answers[-1].split()[1] in map(str, proof.verdicts(Game("winther-5x5-6")))
    players = [f'engine,hash_mb=1,depth=1,evaluation=classic,proof="{proof.path}"', "engine,hash_mb=1,nodes=3000"]
    (played,) = halma.play_match(players, "winther-5x5-6", games=1, opening_moves=0, workers=1).games[:1]
    assert played.winners == (0,)


def test_analyse_shows_the_verdicts(proof, cli, tmp_path):
    game = Game("winther-5x5-6")
    move, verdict = next(iter(proof.verdicts(game).items()))
    shown = cli("analyse", "--variant", "winther-5x5-6", "--proof", proof.path).out
    assert "verdict of the proof" in shown
    assert shown.endswith(f"(wins in at most {verdict.plies} plies)\n")
    report = json.loads(cli("analyse", "--variant", "winther-5x5-6", "--proof", proof.path, "--json").out)
    assert (
        report["verdict"] == report["verdicts"][str(move)] == {"result": "win", "plies": verdict.plies, "exact": False}
    )
    game.push(move)
    game.push(game.legal_moves()[0])
    halma.save(game, tmp_path / "game.halma")
    report = json.loads(cli("analyse", tmp_path / "game.halma", "--proof", proof.path, "--depth", 2, "--json").out)
    assert [one["verdict"]["result"] for one in report["moves"]] == ["win", "loss"]


def test_play_takes_a_proof(proof, cli):
    arguments = ("--variant", "winther-5x5-6", "--players", "A=engine,B=engine:9", "--evaluation", "classic")
    assert "A wins" in cli("play", *arguments, "--depth", 1, "--proof", proof.path).out.replace("Level 10 (A)", "A")


def test_the_command_proves_saves_and_checks(cli, tmp_path):
    path = tmp_path / "4x4.proof"
    first = cli("prove", "winther-4x4-6", "--proof", path, "--threads", 1)
    assert (first.status, first.err) == (0, "")
    assert first.out.startswith(f"{Game('winther-4x4-6').fen()}: win in ")
    report = json.loads(cli("prove", "--proof", path, "--check", "--json").out)
    assert (report["verdict"]["result"], report["checked"], report["positions"]) == ("win", True, Proof(path).positions)
    assert set(report["moves"]) <= {"b1-c2", "c1-c2", "a2-b3", "a3-b3"}


def test_outside_a_terminal_the_search_and_the_check_log_their_progress(cli, proof, monkeypatch):
    monkeypatch.setattr("halma.cli.commands.prove._SECONDS_BETWEEN_LINES", 0)
    assert " positions searched, memory " in cli("prove", "winther-7x7-6", "--memory-mb", 16, "--time", 1).err
    assert cli("prove", "--proof", proof.path, "--check").err.startswith("halma: checked 0.0%\n")


def test_the_command_takes_a_game_and_a_ply(cli, tmp_path):
    (tmp_path / "game.txt").write_text("c1-d1")
    arguments = ("prove", tmp_path / "game.txt", "--variant", "winther-4x4-6")
    assert "for B" in cli(*arguments).out
    assert ": win in " in cli(*arguments, "--ply", 0).out


def test_the_command_says_what_ran_out(cli, tmp_path):
    late = cli("prove", "halma-8x8", "--time", 0.05, "--proof", tmp_path / "proof")
    assert late.status == 0
    assert "undecided when the time ran out" in late.out
    assert late.out.endswith("with more --time\n")
    report = json.loads(cli("prove", "--variant", "winther-7x7-6", "--memory-mb", 4, "--json").out)
    assert (report["verdict"], report["limit"]) == (None, "memory")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name the position to prove"),
        ("winther-4x4-6 --check", "--check needs a saved proof"),
        ("winther-4x4-6 --variant halma", "not both"),
        ("halma-4p", "exactly two players"),
        ("winther-4x4-6 --memory-mb 1", "memory_mb has to be"),
        ("--proof absent.proof --check", "cannot read"),
    ],
)
def test_bad_command_lines(cli, arguments, cause):
    done = cli("prove", *arguments.split())
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
