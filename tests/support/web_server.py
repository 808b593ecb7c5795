"""A real server for the tests of the browser board, on a free loopback port."""

import contextlib
import threading

from halma.web.server import Server, address_of, listen


@contextlib.contextmanager
def serving(host="127.0.0.1", origins=()):
    """Yields the address. `host` is only what the server is told, for its check of the Host header."""
    with listen("127.0.0.1", 0) as listener:
        address, server = address_of(listener), Server(host, origins)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address
        finally:
            server.stop()
            thread.join()
