"""Turns away requests that another web site made the browser send, and those that are too large."""

import ipaddress
import re
import reprlib
import socket
from collections.abc import Sequence

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from halma import ArgumentError
from halma.web import limits

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or an upgrade would mix old scripts with new
}


def refusal(status: int, cause: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": cause.encode(errors="backslashreplace").decode()}, status, headers)


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def parse_origin(text: str) -> str:
    """As a browser writes it in the Origin header."""
    scheme, _, host = text.strip().lower().removesuffix("/").partition("://")
    if not (re.fullmatch("[a-z][a-z0-9+.-]*", scheme) and _HOST.fullmatch(host)):
        wanted = "a scheme, a host and perhaps a port, such as http://localhost:5173"
        raise ArgumentError(f"--allow-origin takes {wanted}, not {reprlib.repr(text)}")
    return f"{scheme}://{host}".removesuffix({"http": ":80", "https": ":443"}.get(scheme, ""))


class Guard:
    """`host` is the name or address that the server listens on. Pages from the `origins` may call it too."""

    def __init__(self, app: ASGIApp, host: str, origins: Sequence[str]) -> None:
        self._app = app
        self._origins = origins
        self._is_shared = not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        objection = None if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        await (objection or self._app)(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(403, "the Host header does not name this server; use its address, or the name in --host")
        if "origin" in headers and headers["origin"].lower() not in (
            f"http://{host}",
            f"https://{host}",
            *self._origins,
        ):
            return refusal(403, "the request comes from another site's page; --allow-origin would let it in")
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not re.fullmatch("[0-9]{1,20}", length):
            return refusal(411, "a request has to give its size in Content-Length")
        if int(length) > limits.REQUEST_BYTES:
            return refusal(413, f"a request has at most {limits.REQUEST_BYTES:,} bytes")
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot pass for a bare address."""
        found = _HOST.fullmatch(host)
        if not found:
            return False
        name = found[1] or found[2]
        return is_loopback(name) or (self._is_shared and (name in self._names or _address(name) is not None))
