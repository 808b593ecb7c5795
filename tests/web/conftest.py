"""The page's tests run on `halma serve`, or on the static site in the folder HALMA_SITE if that is set."""

import os

import pytest
from playwright.sync_api import expect

from browsers import PATIENCE, launched, serving_files
from web_server import serving


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def address():
    with serving_files(os.environ["HALMA_SITE"]) if "HALMA_SITE" in os.environ else serving() as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens the page in a new profile. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def opened(fragment="#halma", script="", **settings):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **settings}))
        contexts[-1].add_init_script(f"if (location.host) {{ {script} }}")  # not in the empty tab that comes first
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: address[:-1] in request.url or faults.append(request.url))
        page.goto(address + fragment)
        expect(page.locator("main:visible")).to_have_count(1)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
