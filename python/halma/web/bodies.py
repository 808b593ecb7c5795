"""What the requests have in common."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import JSONResponse

from halma import Game, MoveError, StateError
from halma.web import limits

Answer = dict[str, Any]


class AsciiJson(JSONResponse):
    """Escapes all but ASCII, so that any string that came in can go out again, even half of a surrogate pair."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt field must not pass for a default


class GameBody(Body):
    """A game is sent whole with each request, since the server keeps none."""

    variant: str = "halma"
    fen: str | None = None
    moves: list[str] = Field(default=[], max_length=limits.PLIES)

    def replayed(self) -> Game:
        game = Game(self.variant, self.fen)
        try:
            for move in self.moves:
                game.push(move)
        except (MoveError, StateError) as error:
            index = len(game.moves)
            if index == len(self.moves) - 1:  # the move that a player has just tried
                raise
            raise MoveError(f"moves[{index}]: {error}") from None
        return game
