"""The examples in the docstrings, the README and the manual do what they say."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest

import halma

ROOT = Path(__file__).resolve().parents[2]
FLAGS = doctest.ELLIPSIS
MODULES = ["halma", *(module.name for module in pkgutil.walk_packages(halma.__path__, "halma."))]
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if ">>>" in page.read_text("utf-8")]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def has_examples(name):
    return any(test.examples for test in doctest.DocTestFinder().find(importlib.import_module(name)))


@pytest.mark.parametrize("name", list(filter(has_examples, MODULES)))
def test_docstrings(name):
    assert doctest.testmod(importlib.import_module(name), optionflags=FLAGS).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page):
    text = page.read_text("utf-8").replace("```", "")  # a fence would read as expected output
    examples = doctest.DocTestParser().get_doctest(text, {"halma": halma}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0
