"""The API for records and pictures. Files travel in the requests: the server never opens a path."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from halma import ArgumentError, FileError, Record, Review, describe, dumps, svg
from halma.records import Entry, Result, scan
from halma.web import limits, trees
from halma.web.answers import Text
from halma.web.bodies import A_FILE, Body, GameBody
from halma.web.reviews import Judgement, Judgements, annotated, judgements_of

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


class SaveBody(RecordBody):
    tree: trees.Tree | None = Field(default=None, description="Instead of `moves` and `comments`.")
    review: list[Judgement] = Field(default=[], max_length=limits.PLIES, description="Of the main line's first moves.")


class ConcessionBody(GameBody):
    reason: Literal["resignation", "forfeit"]
    seat: int
    detail: str = ""


class PictureBody(GameBody):
    animated: bool = False
    flipped: bool = False
    caption: str = ""


class ListedGame(BaseModel):
    variant: str
    plies: int
    tags: dict[str, str]


class Opened(BaseModel):
    record: RecordBody
    tree: list[trees.Node] | None = Field(description="Without the marks and lines that `review` stands for.")
    review: Judgements | None
    assumptions: list[str]


class Loaded(Opened):
    count: int
    games: list[ListedGame]


class AllGames(BaseModel):
    games: list[Opened]


@dataclass
class Hints:
    """What a file may leave open. They are the keywords of `halma.load`."""

    variant: str | None = None
    turn: str | None = None
    corner: str | None = None
    move_number: int | None = None
    numbering: str | None = None
    encoding: str | None = None


async def _entries(request: Request, hints: Annotated[Hints, Depends()]) -> Iterator[Entry]:
    return scan(await request.body(), **asdict(hints))


Entries = Annotated[Iterator[Entry], Depends(_entries)]


@router.post("/load", openapi_extra=A_FILE)
def load(entries: Entries, index: int = 0, tree: bool = False) -> Loaded:
    """One game of the file that is the request's body, and a list of the file's games."""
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
    return Loaded(**dict(_opened(chosen, tree)), count=count, games=games)


@router.post("/games", openapi_extra=A_FILE)
def games(entries: Entries) -> AllGames:
    """Every game of the file that is the request's body, with its tree."""
    return AllGames(games=[_opened(entry, with_tree=True) for entry in entries])


def _opened(entry: Entry, with_tree: bool) -> Opened:
    record = entry.record
    review = Review.from_record(record)
    record.remove_review()
    game = describe(record)
    tree = game.pop("tree")
    if (plies := len(tree) - 1 if with_tree else len(game["moves"])) > limits.PLIES:
        raise FileError(f"the board takes games of up to {limits.PLIES:,} moves, and this one has {plies:,}")
    result = ResultBody(**asdict(record.result)) if record.result else None
    return Opened(
        record=RecordBody(**game, tags=record.tags, result=result),
        tree=tree if with_tree else None,
        review=judgements_of(review) if review.moves else None,
        assumptions=_assumptions(entry, with_tree),
    )


def _assumptions(loaded: Entry, with_tree: bool) -> list[str]:
    variant = [f"the variant is {loaded.record.game.rules}"] if loaded.variant_assumed else []
    tree = (
        []
        if with_tree or loaded.record.is_plain
        else ["the main line is meant, without the file's variations and marks"]
    )
    return [*variant, *loaded.assumptions, *tree]


@router.post("/save")
def save(body: SaveBody) -> Text:
    """The text of a game's record."""
    record = Record(body.replayed(), body.tags, body.comments)
    if body.tree is not None:
        if body.moves or body.comments:
            raise ArgumentError("a tree takes the place of moves and comments, so give only one or the other")
        trees.grow(record, body.tree)
    record.result = None if body.result is None else Result(**dict(body.result))
    return Text(text=dumps(annotated(record, body.review)))


@router.post("/concede")
def concede(body: ConcessionBody) -> ResultBody:
    """The result if a seat resigns or forfeits now."""
    conceded = Result.resignation if body.reason == "resignation" else Result.forfeit
    return ResultBody(**asdict(conceded(body.replayed(), body.seat, body.detail)))


@router.post("/picture")
def picture(body: PictureBody) -> Text:
    """The last position, or the whole game in motion, as SVG."""
    draw = svg.animation if body.animated else svg.board
    return Text(text=draw(body.replayed(), flipped=body.flipped, caption=body.caption))
