"""The API for Basilinda."""

import json

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from halma import FileError, basilinda
from halma.basilinda import ARMY, CANNONS, SPACES
from halma.web import limits
from halma.web.answers import Text
from halma.web.bodies import A_FILE, Body

router = APIRouter(prefix="/basilinda")


class BattlesBody(Body):
    start: tuple[int, int] = (ARMY, ARMY)
    battles: list[tuple[str, str]] = Field(default=[], max_length=limits.BATTLES)

    def replayed(self) -> basilinda.Game:
        game = basilinda.Game(self.start)
        for placements in self.battles:
            game.play(*placements)
        return game


class CheckBody(BattlesBody):
    seat: int
    placement: str


class PlaceBody(BattlesBody):
    seat: int
    level: str = "perfect"
    seed: int | None = None


class Due(BaseModel):
    cannons: int
    men: int
    captain: int


class Battle(BaseModel):
    placements: list[tuple[int | str, ...]]
    losses: list[tuple[int, ...]]
    men: tuple[int, int]


class Winners(BaseModel):
    winners: tuple[int, ...]


class Campaign(BaseModel):
    spaces: int
    start: tuple[int, int]
    men: tuple[int, int]
    due: list[Due]
    battles: list[Battle]
    outcome: Winners | None


class Placement(BaseModel):
    placement: str
    spaces: tuple[int | str, ...]


class Share(BaseModel):
    split: tuple[int, ...]
    share: float


class Odds(BaseModel):
    value: float
    strategies: list[list[Share]]


@router.post("/position")
def position(body: BattlesBody) -> Campaign:
    """The armies, what each side has to place, every battle so far, and the outcome."""
    game = body.replayed()
    outcome = game.outcome()
    return Campaign(
        spaces=SPACES,
        start=body.start,
        men=game.men,
        due=[Due(cannons=CANNONS, men=men, captain=int(not men)) for men in map(game.due, (0, 1))],
        battles=[
            Battle(placements=[side.spaces for side in battle.placements], losses=list(battle.losses), men=battle.men)
            for battle in game.battles
        ],
        outcome=Winners(winners=outcome.winners) if outcome else None,
    )


@router.post("/check")
def check(body: CheckBody) -> Placement:
    """One side's placement if it is legal, or the rule that it breaks."""
    return _placement(body.replayed().check(body.seat, body.placement))


@router.post("/place")
def place(body: PlaceBody) -> Placement:
    """The computer's placement. The request does not hold the other side's, so it cannot look."""
    return _placement(basilinda.Opponent(body.level, body.seed).place(body.replayed(), body.seat))


def _placement(placement: basilinda.Placement) -> Placement:
    return Placement(placement=str(placement), spaces=placement.spaces)


@router.post("/odds")
def odds(body: BattlesBody) -> Odds:
    """A's expected score under perfect play, and how often each seat then picks each split."""
    game = body.replayed()
    if outcome := game.outcome():
        return Odds(value=outcome.scores[0], strategies=[[], []])
    strategies = (basilinda.strategy(*men).items() for men in (game.men, game.men[::-1]))
    return Odds(
        value=basilinda.value(*game.men),
        strategies=[[Share(split=split, share=share) for split, share in mix if share] for mix in strategies],
    )


@router.post("/load", openapi_extra=A_FILE)
async def load(request: Request) -> BattlesBody:
    """The saved game that is the request's body, in the form that the other calls take."""
    game = await run_in_threadpool(basilinda.Game.loads, await request.body())
    if len(game.battles) > limits.BATTLES:
        raise FileError(f"the board takes games of up to {limits.BATTLES:,} battles")
    saved = json.loads(game.dumps())
    return BattlesBody(**{key: saved[key] for key in BattlesBody.model_fields})


@router.post("/save")
def save(body: BattlesBody) -> Text:
    """The text of a saved game."""
    return Text(text=body.replayed().dumps())
