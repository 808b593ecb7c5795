"""What the requests have in common."""

from pydantic import BaseModel, ConfigDict, Field

from halma import Game, MoveError, StateError
from halma.web import limits

# The schema of a route whose body is a file.
A_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt field must not pass for a default


class VariantBody(Body):
    variant: str = "halma"


class GameBody(VariantBody):
    """A game is sent whole with each request, since the server keeps none."""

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
