"""The API for variants and their boards."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

import halma
from halma import Rules, describe, svg
from halma.web import limits
from halma.web.bodies import VariantBody

router = APIRouter()


class BoardBody(VariantBody):
    flipped: bool = False
    coordinates: bool = True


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
    marks: dict[str, str] = Field(description="Each of a review's marks, with its glyph.")
    colours: list[str]
    style: dict[str, float | str | list[str]] = Field(description="The pictures' other colours, and their measures.")
    limits: Limits


class Board(BaseModel):
    variant: str
    players: int
    width: int
    height: int
    pitch: int
    squares: dict[str, tuple[float, float]]
    arches: dict[str, tuple[float, float]]
    ground: str
    pieces: list[str]


class Variant(BaseModel):
    variant: str
    for_match: str = Field(description="The variant for a new game that is to find a winner.")
    title: str | None
    summary: str | None
    players: int
    partners: list[int]
    width: int
    height: int
    star: bool
    options: dict[str, bool | int | str]
    squares: dict[str, tuple[int, int]] = Field(description="Column and row; axial coordinates on the star.")
    homes: list[tuple[str, ...]]
    goals: list[tuple[str, ...]]


@router.get("/info")
def info() -> Info:
    """The version, the presets, the seats' colours and the limits."""
    ours = Limits(**{name: getattr(limits, name.upper()) for name in Limits.model_fields})
    return Info(version=halma.__version__, limits=ours, **describe())


@router.post("/board")
def board(body: BoardBody) -> Board:
    """Where each square is drawn, and SVG fragments for the empty board and for each seat's piece."""
    rules = Rules(body.variant)
    parts = svg.parts(rules, flipped=body.flipped, coordinates=body.coordinates)
    return Board(variant=str(rules), players=rules.players, **parts)


@router.post("/rules")
def rules(body: VariantBody) -> Variant:
    """A variant's options and board, for those who draw it themselves."""
    return Variant(**describe(Rules(body.variant)))
