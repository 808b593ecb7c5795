import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import halma
from halma import training

VARIANT = "halma,size=7,pieces=6"
JOB = 32_768


def train(out, **settings):
    return training.train(VARIANT, out, **{"width": 32, "depth": 1, "workers": 0, "samples": 3 * JOB, **settings})


def cut_off(out, steps, **settings):
    count = itertools.count(1)

    def interrupt(_):
        if next(count) == steps:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(out, on_progress=interrupt, **settings)


@pytest.fixture(scope="module")
def games_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    train(folder / "w", samples=1, games=folder / "games")
    return folder / "games" / "games-0000001.npz"


def test_a_run_that_was_cut_off_goes_on_with_new_games(tmp_path):
    cut_off(tmp_path / "w", 2, games=tmp_path / "games")
    seen = []
    train(tmp_path / "w", games=tmp_path / "games", on_progress=seen.append)
    assert [(step.samples // JOB, step.share_done) for step in seen] == [(3, 1)]
    files = sorted((tmp_path / "games").iterdir())
    assert len({training.read_games(file)[VARIANT].tobytes() for file in files}) == len(files) == 3


def test_a_finished_run_leaves_only_its_weights(tmp_path):
    cut_off(tmp_path / "w", 1)
    train(tmp_path / "w")
    assert [file.name for file in tmp_path.iterdir()] == ["w"]


def test_other_settings_do_not_take_over_a_run(tmp_path):
    cut_off(tmp_path / "w", 1)
    with pytest.raises(halma.FileError, match="exists"):
        train(tmp_path / "w", depth=2)
    train(tmp_path / "w", samples=1, width=None, start=tmp_path / "w.games" / "unfinished.weights")
    assert [file.name for file in tmp_path.iterdir()] == ["w"]


@pytest.mark.parametrize("name", [None, "w"])
def test_finished_weights_stay_until_the_next_run_finishes(tmp_path, name):
    out = name and tmp_path / name
    file = train(out, samples=1).weights
    finished, again = file.read_bytes(), {"width": None, "start": out}
    cut_off(out, 1, **again)
    assert file.read_bytes() == finished
    assert train(out, **again).samples // JOB == 3
    assert file.read_bytes() != finished
    assert list(file.parent.iterdir()) == [file]


def test_without_a_name_other_settings_go_on_from_the_unfinished_weights():
    cut_off(None, 1)
    file = train(None, width=None, samples=1).weights
    assert list(file.parent.iterdir()) == [file]
    assert int.from_bytes(file.read_bytes()[10:12], "little") == 32


def test_a_second_run_on_one_output_or_folder_is_refused(tmp_path):
    def intrude(_):
        for out, games in [("w", None), ("w", tmp_path / "elsewhere"), ("other", tmp_path / "w.games")]:
            with pytest.raises(halma.FileError, match="another run"):
                train(tmp_path / out, games=games)

    train(tmp_path / "w", samples=1, on_progress=intrude)
    assert [file.name for file in tmp_path.iterdir()] == ["w"]


def test_an_output_that_appears_during_the_run_stays(tmp_path):
    out = tmp_path / "w"
    with pytest.raises(halma.FileError, match="has changed"):
        train(out, samples=1, on_progress=lambda _: out.write_text("mine"))
    with pytest.raises(halma.FileError, match="has changed"):
        train(out, samples=1)
    assert out.rename(tmp_path / "mine").read_text() == "mine"
    assert train(out, samples=1).weights == out


def test_games_that_an_earlier_run_kept_are_not_deleted(tmp_path):
    out, folder = tmp_path / "w", tmp_path / "w.games"
    train(out, samples=1, games=folder)
    train(out, samples=1, width=None, start=out)
    assert [file.name for file in folder.iterdir()] == ["games-0000001.npz"]


def test_a_run_of_format_1_goes_on(tmp_path):
    """The sample stands for runs that users have cut off. Never regenerate it."""
    shutil.copytree(Path(__file__).parents[1] / "data" / "run_v1", tmp_path, dirs_exist_ok=True)
    seen = []
    train(tmp_path / "w", on_progress=seen.append)
    assert [step.samples // JOB for step in seen] == [2, 3]
    assert [file.name for file in tmp_path.iterdir()] == ["w"]


@pytest.mark.parametrize(("state", "cause"), [("{", "damaged"), (json.dumps({"format": 3}), "newer release")])
def test_a_state_that_cannot_be_read_is_named(tmp_path, state, cause):
    cut_off(tmp_path / "w", 1)
    (tmp_path / "w.games" / "run.json").write_text(state)
    with pytest.raises(halma.FileError, match=cause):
        train(tmp_path / "w")


def test_numpy_alone_reads_the_games(games_file):
    with np.load(games_file) as arrays:
        assert (arrays["format"], list(arrays["variants"])) == (1, [VARIANT])
        samples = arrays["samples"]
    own, others = (np.unpackbits(samples[side], axis=1, bitorder="little") for side in ("own", "others"))
    assert own[:, :49].sum(axis=1).tolist() == others[:, :49].sum(axis=1).tolist() == [6] * len(samples)
    # The two seats of a position see each other's pieces from opposite corners.
    assert (own[::2, :49] == others[1::2, 48::-1]).mean() > 0.99
    assert set(samples["half_points"]) >= {0, 2}
    assert games_file.stat().st_size < 20 * len(samples)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 2}, "format 2"), ({"counts": [5]}, "damaged"), ({"samples": [1]}, "damaged")],
)
def test_games_that_do_not_add_up_are_refused(games_file, tmp_path, change, cause):
    with np.load(games_file) as arrays:
        np.savez(tmp_path / "games.npz", **{**arrays, **change})
    with pytest.raises(halma.FileError, match=cause):
        training.read_games(tmp_path / "games.npz")


@pytest.mark.parametrize("size", [0, 3, 5000])
def test_games_that_are_cut_short_are_refused(games_file, tmp_path, size):
    (tmp_path / "games.npz").write_bytes(games_file.read_bytes()[:size])
    with pytest.raises(halma.FileError, match="not a file of training games, or is damaged"):
        training.read_games(tmp_path / "games.npz")
