"""The system's browser, and a server of plain files that sets no special header."""

import contextlib
import functools
import http.server
import os
import shutil
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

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
            return
        with tempfile.TemporaryDirectory() as downloads:
            # This channel drives an ordinary Firefox, where the default needs Playwright's patched one.
            firefox = playwright.firefox.launch(
                executable_path=path,
                channel="moz-firefox",
                downloads_path=downloads,
                firefox_user_prefs={"browser.download.alwaysOpenPanel": False},  # it would take the keys
            )
            firefox.new_context = functools.partial(_completed, firefox.new_context, Path(downloads))
            yield firefox


def _completed(new_context, downloads, **settings):
    """On that channel Playwright cannot reduce motion, tap, or see a link's download. The mouse passes for a finger."""
    context = new_context(**settings)
    if settings.get("reduced_motion") == "reduce":
        context.add_init_script(
            "matchMedia = ((real) => (query) => real(query.includes('reduced-motion') ? 'all' : query))(matchMedia)"
        )
    if settings.get("has_touch"):
        context.add_init_script("Object.defineProperty(PointerEvent.prototype, 'pointerType', { get: () => 'touch' })")

    def complete(page):
        page.tap, page.touchscreen.tap = page.click, page.mouse.click
        page.expect_download = functools.partial(_next_file, page, downloads)

    context.on("page", complete)
    return context


@contextlib.contextmanager
def _next_file(page, folder):
    earlier, download = set(folder.iterdir()), SimpleNamespace()
    yield download
    for _ in range(PATIENCE // 100):
        page.wait_for_timeout(100)
        with contextlib.suppress(FileNotFoundError, ValueError):
            (file,) = set(folder.iterdir()) - earlier
            if file.suffix != ".part" and file.stat().st_size:
                download.value = SimpleNamespace(path=functools.partial(Path, file))
                return
    pytest.fail("nothing was downloaded")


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
