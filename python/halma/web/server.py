"""Listens on a socket until Ctrl-C."""

import errno
import reprlib
import socket
from collections.abc import Sequence
from types import FrameType

import uvicorn

from halma import ArgumentError
from halma.web.app import create_app


def listen(host: str, port: int) -> socket.socket:
    """The socket is opened here, so that a failure is one clear line, and port 0 can be told."""
    if not 0 <= port <= 65535:
        raise ArgumentError(f"--port has to be from 0 to 65,535, not {reprlib.repr(port)}")
    if not host.strip():
        raise ArgumentError("--host is empty; 0.0.0.0 listens on every network")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ArgumentError(f"port {port} is in use; pick another with --port, where 0 takes any") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ArgumentError(f"cannot listen on {reprlib.repr(host)}, port {port}: {cause}") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Server(uvicorn.Server):
    def __init__(self, host: str, origins: Sequence[str] = ()) -> None:
        app = create_app(host, origins)
        self._closing = app.state.searches.closing
        config = uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=3)
        super().__init__(config)

    def stop(self) -> None:
        self._closing.set()  # or the searches would run out their time first
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.stop()
