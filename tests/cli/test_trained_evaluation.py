"""The word "trained", wherever an evaluation is given."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import halma
from halma._support._weights import trained_path
from specimens import DATA

VARIANT = "winther-4x4-6"
WEIGHTS = DATA / "winther-4x4-6-v1.weights"


@pytest.fixture(autouse=True)
def trained(private_cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = trained_path(halma.Rules(VARIANT))
    path.parent.mkdir()
    return Path(shutil.copy(WEIGHTS, path))


def engine(evaluation):
    return halma.Engine(hash_mb=1, evaluation=evaluation)


def lead(searcher, variant=VARIANT):
    return searcher.search(halma.Game(variant), depth=2).score.lead


def test_it_is_the_file_of_the_variant_however_that_is_spelt():
    own, expected = engine("trained"), lead(engine(WEIGHTS))
    assert expected not in (lead(engine("learned")), lead(engine("classic")))
    assert lead(own, halma.Rules(VARIANT).canonical_text) == lead(pickle.loads(pickle.dumps(own))) == expected
    game = halma.loads("b1-c2", VARIANT)
    assert engine("trained").evaluate(game) == engine(WEIGHTS).evaluate(game)
    assert halma.review(game, engine("trained"), depth=2) == halma.review(game, engine(WEIGHTS), depth=2)


def test_one_engine_follows_the_variant_to_what_halma_train_has_kept(cli):
    other, own = "halma,size=5,pieces=3,win=filled", engine("trained")
    first = lead(own)
    with pytest.raises(halma.FileError, match=f"run: halma train --variant {other}$"):
        lead(own, other)
    kept = cli("train", "--variant", other, "--samples", 1, "--workers", 0, "--width", 32, "--json")
    assert lead(own, other) == lead(engine(json.loads(kept.out)["weights"]), other)
    assert lead(own) == first


def test_a_file_of_that_name_has_to_be_given_as_a_path(trained):
    Path("trained").touch()
    assert lead(engine("trained")) == lead(engine(WEIGHTS))
    with pytest.raises(halma.FileError, match="trained is empty"):
        engine("./trained")


def test_damaged_weights_are_named(trained):
    trained.write_bytes(b"no weights")
    with pytest.raises(halma.FileError, match=trained.name):
        lead(engine("trained"))


def test_on_the_command_line(cli):
    found = cli("analyse", "--variant", VARIANT, "--depth", 2, "--hash-mb", 1, "--evaluation", "trained", "--json")
    assert json.loads(found.out)["score"]["lead"] == lead(engine(WEIGHTS))
    for command in ("analyse", "--evaluation", "trained"), ("play", "--evaluation", "trained"):
        assert cli(*command, "--variant", VARIANT, "--depth", 1).status == 0
        refused = cli(*command, "--variant", "halma-8x8")
        assert (refused.status, refused.out) == (2, "")
        assert "halma train --variant halma-8x8" in refused.err


def test_in_a_match():
    def games(evaluation, variant=VARIANT):
        players = [f"engine,hash_mb=1,evaluation={evaluation}", "engine,hash_mb=1,evaluation=classic"]
        return [game.moves for game in halma.play_match(players, variant, 4, depth=1, workers=1).games]

    assert games("trained") == games(WEIGHTS) != games("classic")
    with pytest.raises(halma.FileError, match="halma train --variant halma-8x8"):
        games("trained", "halma-8x8")
