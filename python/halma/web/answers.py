"""What the answers have in common."""

import json
from typing import Any

from pydantic import BaseModel
from starlette.responses import JSONResponse, StreamingResponse

from halma import Game, Move


class AsciiJson(JSONResponse):
    """Escapes all but ASCII, so that any string that came in can go out again, even half of a surrogate pair."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


def streaming(item: type[BaseModel]) -> dict[str, Any]:
    """The arguments of a route that answers with one such object to a line. Another route has to answer with the
    same model, which puts it in the schema."""
    content = {JsonLines.media_type: {"schema": {"type": "object", "$ref": f"#/components/schemas/{item.__name__}"}}}
    return {"response_class": JsonLines, "responses": {200: {"content": content}}}


class Refusal(BaseModel):
    error: str


class Text(BaseModel):
    text: str


class Chain(BaseModel):
    """A move, with its start and every landing square. A pass has none."""

    move: str
    path: list[str]


def chain(game: Game, move: Move) -> Chain:
    return Chain(move=str(move), path=game.path(move))
