import json
import pickle
from pathlib import Path

import pytest

import halma
import halma.training
from proof_trials import sample
from trials import engine, opened

VARIANT = "halma,size=7,pieces=6,win=filled"
SAMPLE = Path(__file__).parents[1] / "data" / "winther-4x4-6-v1.weights"


def train(cli, out, *arguments, samples=1):
    return cli("train", out, "--variant", VARIANT, "--samples", samples, "--workers", 0, *arguments)


def score(player, opponent, games=60):
    points = 0
    for number in range(games):
        game, seat = opened(VARIANT, number // 2), number % 2
        while not game.outcome():
            game.push((player if game.turn == seat else opponent).search(game, depth=1).move)
        points += seat in game.outcome().winners
    return points / games


def test_training_beats_the_hand_written_evaluation(cli, tmp_path):
    result = train(cli, tmp_path / "w", "--width", 64, "--rate", 0.003, "--json", samples=1_500_000)
    assert json.loads(result.out)["samples"] >= 1_500_000
    assert score(engine(evaluation=tmp_path / "w"), engine(evaluation="classic")) > 0.65


def test_a_small_board_learns_the_results_of_its_table(tmp_path):
    variant = "winther-4x4-6"
    halma.training.train(variant, tmp_path / "w", samples=1_000_000, width=64, workers=0)
    table, player = halma.solve(variant, tmp_path / "table"), engine(evaluation=tmp_path / "w")
    points = {"loss": 0, "draw": 0.5, "win": 1}
    pairs = [(player.evaluate(game).expectation, points[table.probe(game).result]) for game in sample(variant, 1000)]
    assert sum((guess - truth) ** 2 for guess, truth in pairs) < 0.85 * sum((0.5 - truth) ** 2 for _, truth in pairs)


def test_a_seed_and_a_number_of_samples_make_it_repeatable(cli, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert train(cli, tmp_path / name, "--width", 32, "--seed", seed).status == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()


def test_it_goes_on_from_earlier_weights_in_worker_processes(cli, tmp_path):
    train(cli, tmp_path / "w", "--width", 32)
    before = (tmp_path / "w").read_bytes()
    assert train(cli, tmp_path / "w", "--start", tmp_path / "w", "--workers", 2, samples=100_000).status == 0
    after = (tmp_path / "w").read_bytes()
    assert len(after) == len(before)
    assert after != before


def test_it_does_not_write_over_other_weights(cli, tmp_path):
    (tmp_path / "w").write_text("an hour's work")
    result = train(cli, tmp_path / "w")
    assert (result.status, (tmp_path / "w").read_text()) == (2, "an hour's work")
    assert "exists" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--width", 100], "32, 64, 128, 256 or 512"),
        (["--rate", "nan"], "rate has to be"),
        (["--time", -1], "time has to be"),
        (["--variant", "halma"], "another board"),
        (["--start", SAMPLE], "another board"),
        (["--channels", 48], "32 or 64 channels"),
        (["--start", "missing.weights"], "cannot read the weights file"),
    ],
)
def test_bad_arguments_write_nothing(cli, tmp_path, arguments, cause):
    result = train(cli, tmp_path / "w", *arguments)
    assert (result.status, (tmp_path / "w").exists()) == (2, False)
    assert cause in result.err


@pytest.mark.parametrize(("version", "leads"), [(1, [0.41, 1.31]), (2, [0.02, 0.14])])
def test_weights_of_earlier_formats_keep_their_meaning(version, leads):
    player = pickle.loads(pickle.dumps(engine(evaluation=SAMPLE.with_name(f"winther-4x4-6-v{version}.weights"))))
    games = [halma.Game("winther-4x4-6", fen) for fen in ("1BAB/A1BA/BA1B/ABA1 A 4", "1ABB/AABB/A1BA/1BA1 A 4")]
    assert [player.evaluate(game).lead for game in games] == leads
    with pytest.raises(halma.ArgumentError, match="the weights are for halma,size=4"):
        player.search(halma.Game("halma"), depth=1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"PK" + data, "not a file of weights"),
        (lambda data: data[:9], "cut short"),
        (lambda data: data[:-100], "cut short"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data[:8] + b"\x02" + data[9:], "damaged"),
        (lambda data: data[:8] + b"\x04" + data[9:], "format 4, which takes a newer release"),
        (lambda data: data[:10] + b"\xff\x7f" + data[12:], "damaged"),
        (lambda data: data[:15] + b"\xff" + data[16:], "damaged"),
        (lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:], "damaged"),
    ],
)
def test_damaged_weights_are_refused(tmp_path, damage, cause):
    (tmp_path / "w").write_bytes(damage(SAMPLE.read_bytes()))
    with pytest.raises(halma.FileError, match=cause):
        engine(evaluation=tmp_path / "w")
