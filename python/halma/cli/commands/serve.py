"""`halma serve`: the board in a browser."""

import importlib.util
import sys
import threading
from typing import Annotated

from halma import HalmaError
from halma.cli.parser import Option

DEFAULT_PORT = 8884


def serve(
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[int, Option(help="The port; 0 takes any that is free.")] = DEFAULT_PORT,
    open_browser: Annotated[bool, Option("--open", help="Open the board in your browser.")] = False,
    origins: Annotated[
        list[str] | None,
        Option("--allow-origin", metavar="ORIGIN", help="Let this site's pages call the API; may be repeated."),
    ] = None,
) -> None:
    """Play and analyse in a browser."""
    if not all(map(importlib.util.find_spec, ("fastapi", "uvicorn"))):
        raise HalmaError("the browser board needs FastAPI and Uvicorn: pip install fastapi uvicorn")
    import webbrowser

    from halma.web.guard import is_loopback, parse_origin
    from halma.web.server import Server, address_of, listen

    allowed = [parse_origin(origin) for origin in origins or ()]
    with listen(host, port) as listener:
        server, address = Server(host, allowed), address_of(listener)
        if not is_loopback(listener.getsockname()[0]):
            print("halma: anyone who can reach this machine can use the board and its engine", file=sys.stderr)
        print(f"The board is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:  # a text browser would not return until it is closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])
