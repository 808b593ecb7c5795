"""The system's browser, and a server of plain files that sets no special header."""

import contextlib
import functools
import http.server
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds; only a failing test waits so long
BROWSER = os.environ.get("HALMA_BROWSER", "chromium")

_PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox", "firefox-esr")}


@contextlib.contextmanager
def launched(name=BROWSER):
    path = next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
    if path is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{name} is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(executable_path=path)
        else:  # this channel drives an ordinary Firefox, where the default needs Playwright's patched one
            firefox = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
            firefox.new_context = functools.partial(_emulating, firefox.new_context)
            yield firefox


def _emulating(new_context, **settings):
    """On that channel Playwright neither taps nor reduces motion. So the mouse passes for a finger."""
    context = new_context(**settings)
    if settings.get("reduced_motion") == "reduce":
        context.add_init_script(
            "matchMedia = ((real) => (query) => real(query.includes('reduced-motion') ? 'all' : query))(matchMedia)"
        )
    if settings.get("has_touch"):
        context.add_init_script("Object.defineProperty(PointerEvent.prototype, 'pointerType', { get: () => 'touch' })")
        context.on("page", _tap_by_mouse)
    return context


def _tap_by_mouse(page):
    page.tap, page.touchscreen.tap = page.click, page.mouse.click


chromium = functools.partial(launched, "chromium")


@contextlib.contextmanager
def serving_files(folder, asked=None):
    """Yields the address. Each path that is asked for is added to the list `asked`."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            if asked is not None:
                asked.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
