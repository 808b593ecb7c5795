"""The API for records and pictures. Files travel in the requests: the server never opens a path."""

from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from halma import svg
from halma.errors import FileError
from halma.records import Record, Result, dumps
from halma.records._hints import Hints, Loaded
from halma.records._reading import make_hints, read_all
from halma.web import limits
from halma.web.bodies import Answer, Body, GameBody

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


@router.post("/load")
async def load(
    request: Request, index: int = 0, variant: str | None = None, turn: str | None = None, corner: str | None = None
) -> Answer:
    """One game of the file that is the request's body, and a list of the file's games."""
    return await run_in_threadpool(_read, await request.body(), make_hints(variant, turn, corner), index)


def _read(content: bytes, hints: Hints, index: int) -> Answer:
    chosen, count = None, 0
    games: list[Answer] = []
    for count, loaded in enumerate(read_all(content, hints), 1):
        if loaded.index == index:
            chosen = loaded
        if count <= limits.GAMES_LISTED:
            game = loaded.record.game
            games.append({"variant": str(game.rules), "plies": game._core.plies(), "tags": loaded.record.tags})
    if not count:
        raise FileError("the file is empty: it holds no game or position")
    if chosen is None:
        raise FileError(f"the file's games have the indices 0 to {count - 1}, and none has {index}")
    return {"record": _record(chosen.record), "assumptions": _assumptions(chosen), "count": count, "games": games}


def _record(record: Record) -> Answer:
    """In the form that /save takes."""
    game = record.game
    if (plies := game._core.plies()) > limits.PLIES:
        raise FileError(f"the board takes games of up to {limits.PLIES:,} plies, and this one has {plies:,}")
    return {
        "variant": str(game.rules),
        "fen": game._core.first_fen(),
        "moves": list(map(str, game.moves)),
        "tags": record.tags,
        "comments": record.comments,
        "result": record.result and asdict(record.result),
    }


def _assumptions(loaded: Loaded) -> list[str]:
    variant = [f"the variant is {loaded.record.game.rules}"] if loaded.variant_assumed else []
    tree = [] if loaded.record.is_plain else ["the main line is meant, without the file's variations and marks"]
    return [*variant, *loaded.assumptions, *tree]


@router.post("/save")
def save(body: RecordBody) -> Answer:
    """The text of a game's record."""
    result = None if body.result is None else Result(**dict(body.result))
    return {"text": dumps(Record(body.replayed(), body.tags, body.comments, result))}


@router.post("/picture")
def picture(body: PictureBody) -> Answer:
    """The last position, or the whole game in motion, as SVG."""
    draw = svg.animation if body.animated else svg.board
    return {"text": draw(body.replayed(), flipped=body.flipped, caption=body.caption)}
