"""Puts the page and the API together."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

import halma
from halma.web import advice, battles, files, positions, reviews, trees, variants
from halma.web.answers import AsciiJson, Refusal
from halma.web.guard import Guard, refusal
from halma.web.searches import Searches

_STATIC = Path(__file__).with_name("static")
_LONGEST_NAME = 60
_REFUSAL = {"application/json": {"schema": Refusal.model_json_schema()}}


def create_app(host: str = "127.0.0.1", origins: Sequence[str] = ()) -> FastAPI:
    # FastAPI's own documentation pages are off, because they load scripts from the network.
    api = FastAPI(
        title="halma", version=halma.__version__, docs_url=None, redoc_url=None, default_response_class=AsciiJson
    )
    for area in (variants, positions, advice, reviews, trees, files, battles):
        api.include_router(area.router, responses={"4XX": {"description": "Refused", "content": _REFUSAL}})
    _answer_errors_in_json(api)

    # Windows takes these types from its registry, where they are often wrong, and browsers then refuse the files.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)
    app.state.searches = api.state.searches = Searches()
    app.mount("/api", api)
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    if origins:
        methods = ("GET", "POST")
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=methods, expose_headers=["Retry-After"])
    app.add_middleware(Guard, host=host, origins=origins)
    return app


def _answer_errors_in_json(api: FastAPI) -> None:
    @api.exception_handler(halma.HalmaError)
    @api.exception_handler(ClientDisconnect)
    async def bad_input(_: Request, error: Exception) -> Response:
        return refusal(400, str(error))

    @api.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail, dict(error.headers or {}))

    @api.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or tuple(first["loc"]) == ("body",):
            return refusal(400, "the body has to be a JSON object, sent as application/json")
        field = ".".join(str(part)[:_LONGEST_NAME] for part in first["loc"][1:])
        return refusal(400, f"{field}: {first['msg']}")
