"""The API for records and pictures. Files travel in the requests: the server never opens a path."""

from collections.abc import Iterator
from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from halma import FileError, Record, dumps, svg
from halma.records import Entry, Result, scan
from halma.web import limits
from halma.web.answers import Text
from halma.web.bodies import A_FILE, Body, GameBody

router = APIRouter()


class ResultBody(Body):
    winners: tuple[int, ...]
    reason: str
    seat: int | None = None
    detail: str = ""


class RecordBody(GameBody):
    tags: dict[str, str] = Field(default={})
    comments: dict[int, str] = Field(default={})
    result: ResultBody | None = None


class PictureBody(GameBody):
    animated: bool = False
    flipped: bool = False
    caption: str = ""


class ListedGame(BaseModel):
    variant: str
    plies: int
    tags: dict[str, str]


class Loaded(BaseModel):
    record: RecordBody
    assumptions: list[str]
    count: int
    games: list[ListedGame]


@router.post("/load", openapi_extra=A_FILE)
async def load(
    request: Request, index: int = 0, variant: str | None = None, turn: str | None = None, corner: str | None = None
) -> Loaded:
    """One game of the file that is the request's body, and a list of the file's games."""
    return await run_in_threadpool(_read, scan(await request.body(), variant, turn=turn, corner=corner), index)


def _read(entries: Iterator[Entry], index: int) -> Loaded:
    chosen, count = None, 0
    games: list[ListedGame] = []
    for count, loaded in enumerate(entries, 1):
        if loaded.index == index:
            chosen = loaded
        if count <= limits.GAMES_LISTED:
            game = loaded.record.game
            games.append(ListedGame(variant=str(game.rules), plies=len(game.moves), tags=loaded.record.tags))
    if not count:
        raise FileError("the file is empty: it holds no game or position")
    if chosen is None:
        raise FileError(f"the file's games have the indices 0 to {count - 1}, and none has {index}")
    return Loaded(record=_record(chosen.record), assumptions=_assumptions(chosen), count=count, games=games)


def _record(record: Record) -> RecordBody:
    game = record.game
    if (plies := len(game.moves)) > limits.PLIES:
        raise FileError(f"the board takes games of up to {limits.PLIES:,} plies, and this one has {plies:,}")
    return RecordBody(
        variant=str(game.rules),
        fen=game.first_fen(),
        moves=list(map(str, game.moves)),
        tags=record.tags,
        comments=dict(record.comments),
        result=ResultBody(**asdict(record.result)) if record.result else None,
    )


def _assumptions(loaded: Entry) -> list[str]:
    variant = [f"the variant is {loaded.record.game.rules}"] if loaded.variant_assumed else []
    tree = [] if loaded.record.is_plain else ["the main line is meant, without the file's variations and marks"]
    return [*variant, *loaded.assumptions, *tree]


@router.post("/save")
def save(body: RecordBody) -> Text:
    """The text of a game's record."""
    result = None if body.result is None else Result(**dict(body.result))
    return Text(text=dumps(Record(body.replayed(), body.tags, body.comments, result)))


@router.post("/picture")
def picture(body: PictureBody) -> Text:
    """The last position, or the whole game in motion, as SVG."""
    draw = svg.animation if body.animated else svg.board
    return Text(text=draw(body.replayed(), flipped=body.flipped, caption=body.caption))
