"""What the answers have in common."""

import contextlib
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from typing import Any, TypeVar

from pydantic import BaseModel
from starlette.responses import JSONResponse, StreamingResponse

T = TypeVar("T")


class AsciiJson(JSONResponse):
    """Escapes all but ASCII, so that any string that came in can go out again, even half of a surrogate pair."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


def streaming(item: type[BaseModel]) -> dict[str, Any]:
    """The arguments of a route that answers with one such object to a line."""
    content = {JsonLines.media_type: {"schema": {"type": "object"}}}
    return {"response_class": JsonLines, "responses": {200: {"model": item, "content": content}}}


async def json_lines(results: AsyncGenerator[T, None], describe: Callable[[T], BaseModel]) -> JsonLines:
    first = await anext(results)  # while an error can still set the status

    async def lines() -> AsyncIterator[str]:
        async with contextlib.aclosing(results):
            yield describe(first).model_dump_json() + "\n"
            async for result in results:
                yield describe(result).model_dump_json() + "\n"

    return JsonLines(lines())


class Refusal(BaseModel):
    error: str


class Text(BaseModel):
    text: str


class Chain(BaseModel):
    """A move, with its start and every landing square. A pass has none."""

    move: str
    path: list[str]


class Played(Chain):
    seat: int
    number: int
