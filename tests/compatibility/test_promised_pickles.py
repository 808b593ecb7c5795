"""The files in pickles/ were written by the release that brought their class, and are never written again."""

import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from snapshots import HOW_TO_RECORD

import halma
import public_api
from specimens import DATA, SPECIMENS

SAMPLES = Path(__file__).with_name("pickles")


def portable(name):
    specimen = SPECIMENS[name]()
    if isinstance(specimen, halma.Table | halma.Proof):
        specimen._path = Path(specimen.path.name)
    return specimen


def content(specimen):
    return specimen.__getstate__() if hasattr(specimen, "__setstate__") else specimen


def test_every_public_class_has_a_specimen():
    assert {name for name, kind in public_api.classes().items() if not issubclass(kind, Exception)} == set(SPECIMENS)


@pytest.mark.parametrize("name", sorted({*SPECIMENS, *(file.stem for file in SAMPLES.glob("*.pickle"))}))
def test_the_sample_opens(name, recording, monkeypatch):
    sample = SAMPLES / f"{name}.pickle"
    if recording and not sample.exists():
        sample.write_bytes(pickle.dumps(portable(name), protocol=4))
    assert sample.exists(), f"{name} is new. To keep a sample of it, run {HOW_TO_RECORD}"
    if os.name != "posix" and b"PosixPath" in sample.read_bytes():
        pytest.skip("pathlib opens its pickles only on their own kind of system")
    monkeypatch.chdir(DATA)
    opened, fresh = pickle.loads(sample.read_bytes()), SPECIMENS[name]()
    assert type(opened) is type(fresh)
    np.testing.assert_equal(content(opened), content(fresh))
