"""The API for positions."""

import reprlib
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from halma import ArgumentError, Game, describe
from halma.web import limits
from halma.web.answers import Chain, Played
from halma.web.bodies import GameBody, VariantBody

router = APIRouter()


class PositionBody(GameBody):
    ply: int | None = Field(default=None, description="Show the position after this many of the moves.")


class PiecesBody(VariantBody):
    pieces: list[list[str]]
    turn: int
    move_number: int = 1


class ChainBody(GameBody):
    path: list[str] = Field(min_length=2, max_length=limits.CHAIN)


class Fen(BaseModel):
    fen: str


class Onward(BaseModel):
    squares: list[str]


class Outcome(BaseModel):
    winners: list[int]
    places: list[int]
    reason: Literal["goal", "vacate", "repetition", "move_limit"]


class Position(BaseModel):
    variant: str
    fen: str
    turn: int
    move_number: int
    pieces: list[list[str]]
    in_goal: list[int]
    partners: list[int]
    last_reply: bool
    forced_jump: bool
    moves_made: list[int]
    finished: list[bool]
    legal: list[Chain]
    outcome: Outcome | None
    history: list[Played]


@router.post("/compose")
def compose(body: PiecesBody) -> Fen:
    """The FEN of a position, from the squares of each seat's pieces."""
    return Fen(fen=Game.from_pieces(body.variant, body.pieces, body.turn, body.move_number).fen())


@router.post("/onward")
def onward(body: ChainBody) -> Onward:
    """The squares one hop further along this chain, on or beyond which a move can end."""
    return Onward(squares=body.replayed().onward_hops(body.path))


@router.post("/position")
def position(body: PositionBody) -> Position:
    """The pieces, the legal moves with their chains, the outcome, and the whole game's history."""
    game = body.replayed()
    if body.ply is None:
        return Position(**describe(game))
    history = describe(game)["history"]
    if not 0 <= body.ply <= len(history):
        raise ArgumentError(f"ply has to be from 0 to {len(history):,}, not {reprlib.repr(body.ply)}")
    for _ in history[body.ply :]:
        game.pop()
    return Position(**describe(game) | {"history": history})
