"""The API for boards and positions."""

import reprlib
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

import halma
from halma import ArgumentError, Engine, Game, Rules, svg
from halma.web import limits
from halma.web.answers import Chain, Played, chain
from halma.web.bodies import Body, GameBody
from halma.web.names import ENGINE_NAMES

router = APIRouter()


class PositionBody(GameBody):
    ply: int | None = Field(default=None, description="Show the position after this many of the moves.")


class VariantBody(Body):
    variant: str = "halma"


class BoardBody(VariantBody):
    flipped: bool = False


class PiecesBody(VariantBody):
    pieces: list[list[str]]
    turn: int
    move_number: int = 1


class ChainBody(GameBody):
    path: list[str] = Field(min_length=2, max_length=limits.CHAIN)


class Preset(BaseModel):
    name: str
    title: str | None
    summary: str | None
    board: str
    players: int
    pieces: int


class Limits(BaseModel):
    request_bytes: int
    seconds: int
    searches: int
    lines: int
    plies: int


class Info(BaseModel):
    version: str
    variants: list[Preset]
    levels: int
    engine_names: list[str] = Field(description="Each level's name in a record.")
    colours: list[str]
    limits: Limits


class Board(BaseModel):
    variant: str
    players: int
    width: int
    height: int
    pitch: int
    squares: dict[str, tuple[float, float]]
    ground: str
    pieces: list[str]


class Variant(BaseModel):
    variant: str
    for_match: str = Field(description="The variant for a new game that is to find a winner.")
    title: str | None
    players: int
    star: bool
    options: dict[str, bool | int | str]
    squares: dict[str, tuple[int, int]] = Field(description="Column and row; axial coordinates on the star.")
    homes: list[tuple[str, ...]]
    goals: list[tuple[str, ...]]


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


@router.get("/info")
def info() -> Info:
    """The version, the presets, the seats' colours and the limits."""
    return Info(
        version=halma.__version__,
        variants=[_preset(name) for name in halma.variants()],
        levels=Engine.MAX_LEVEL,
        engine_names=list(ENGINE_NAMES),
        colours=list(svg.SEAT_COLOURS),
        limits=Limits(**{name: getattr(limits, name.upper()) for name in Limits.model_fields}),
    )


def _preset(name: str) -> Preset:
    rules = Rules(name)
    board = "star" if rules.star else f"{rules.size}×{rules.size}"
    pieces = len(rules.home(0))
    return Preset(
        name=name, title=rules.title, summary=rules.summary, board=board, players=rules.players, pieces=pieces
    )


@router.post("/board")
def board(body: BoardBody) -> Board:
    """Where each square is drawn, and SVG fragments for the empty board and for each seat's piece."""
    rules = Rules(body.variant)
    return Board(variant=str(rules), players=rules.players, **svg.parts(rules, flipped=body.flipped))


@router.post("/rules")
def rules(body: VariantBody) -> Variant:
    """A variant's options and board, for those who draw it themselves."""
    rules = Rules(body.variant)
    return Variant(
        variant=str(rules),
        for_match=str(rules.for_match()),
        title=rules.title,
        players=rules.players,
        star=rules.star,
        options=dict(rules.options),
        squares={square: rules.xy(square) for square in rules.squares},
        homes=list(map(rules.home, range(rules.players))),
        goals=list(map(rules.goal, range(rules.players))),
    )


@router.post("/compose")
def compose(body: PiecesBody) -> Fen:
    """The FEN of a position, from the squares of each seat's pieces."""
    return Fen(fen=Game.from_pieces(body.variant, body.pieces, body.turn, body.move_number).fen())


@router.post("/onward")
def onward(body: ChainBody) -> Onward:
    """The squares on which a move can end, one hop further along this chain."""
    game = body.replayed()
    ends = [move.end for move in game.legal_moves() if move.start == body.path[0] and move.end not in body.path]
    return Onward(squares=[end for end in ends if end and game.is_legal("-".join([*body.path, end]))])


@router.post("/position")
def position(body: PositionBody) -> Position:
    """The pieces, the legal moves with their chains, the outcome, and the whole game's history."""
    game = body.replayed()
    history = [
        Played(move=str(move), path=[] if move.is_pass else squares.split("-"), seat=seat, number=number)
        for move, (number, seat, squares) in zip(game.moves, game.history(), strict=True)
    ]
    if body.ply is not None:
        if not 0 <= body.ply <= len(history):
            raise ArgumentError(f"ply has to be from 0 to {len(history):,}, not {reprlib.repr(body.ply)}")
        for _ in range(len(history) - body.ply):
            game.pop()
    seats = range(game.rules.players)
    partners = {seat: partner for team in game.rules.teams for seat, partner in (team, team[::-1])}
    outcome = game.outcome()
    return Position(
        variant=str(game.rules),
        fen=game.fen(),
        turn=game.turn,
        move_number=game.move_number,
        pieces=[list(game.pieces(seat)) for seat in seats],
        in_goal=[len(set(game.pieces(seat)) & set(game.rules.goal(seat))) for seat in seats],
        partners=[partners.get(seat, seat) for seat in seats],
        last_reply=game.awaits_last_reply(),
        forced_jump=game.is_jump_forced(),
        moves_made=list(map(game.moves_made, seats)),
        finished=list(map(game.has_finished, seats)),
        legal=[chain(game, move) for move in game.legal_moves()],
        outcome=Outcome(winners=list(outcome.winners), places=list(outcome.places), reason=outcome.reason.value)
        if outcome
        else None,
        history=history,
    )
