"""The API for Basilinda."""

import json

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from halma import FileError, basilinda
from halma.basilinda import ARMY, CANNONS, SPACES
from halma.web import limits
from halma.web.bodies import Answer, Body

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


@router.post("/position")
def position(body: BattlesBody) -> Answer:
    """The armies, what each side has to place, every battle so far, and the outcome."""
    game = body.replayed()
    outcome = game.outcome()
    return {
        "spaces": SPACES,
        "start": body.start,
        "men": game.men,
        "due": [{"cannons": CANNONS, "men": men, "captain": int(not men)} for men in map(game.due, (0, 1))],
        "battles": [
            {"placements": [side.spaces for side in battle.placements], "losses": battle.losses, "men": battle.men}
            for battle in game.battles
        ],
        "outcome": outcome and {"winners": outcome.winners},
    }


@router.post("/check")
def check(body: CheckBody) -> Answer:
    """One side's placement if it is legal, or the rule that it breaks."""
    return _placement(body.replayed().check(body.seat, body.placement))


@router.post("/place")
def place(body: PlaceBody) -> Answer:
    """The computer's placement. The request does not hold the other side's, so it cannot look."""
    return _placement(basilinda.Opponent(body.level, body.seed).place(body.replayed(), body.seat))


def _placement(placement: basilinda.Placement) -> Answer:
    return {"placement": str(placement), "spaces": placement.spaces}


@router.post("/odds")
def odds(body: BattlesBody) -> Answer:
    """A's expected score under perfect play, and how often each seat then picks each split."""
    game = body.replayed()
    if outcome := game.outcome():
        return {"value": outcome.scores[0], "strategies": [[], []]}
    strategies = (basilinda.strategy(*men).items() for men in (game.men, game.men[::-1]))
    return {
        "value": basilinda.value(*game.men),
        "strategies": [[{"split": split, "share": share} for split, share in mix if share] for mix in strategies],
    }


@router.post("/load")
async def load(request: Request) -> Answer:
    """The saved game that is the request's body, in the form that the other calls take."""
    game = await run_in_threadpool(basilinda.Game.loads, await request.body())
    if len(game.battles) > limits.BATTLES:
        raise FileError(f"the board takes games of up to {limits.BATTLES:,} battles")
    saved = json.loads(game.dumps())
    return {key: saved[key] for key in BattlesBody.model_fields}


@router.post("/save")
def save(body: BattlesBody) -> Answer:
    """The text of a saved game."""
    return {"text": body.replayed().dumps()}
