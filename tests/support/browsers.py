"""The system's Chromium, and a server of plain files that sets no special header."""

import contextlib
import functools
import http.server
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds; only a failing test waits so long


@contextlib.contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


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
