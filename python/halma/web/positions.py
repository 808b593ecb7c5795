"""The API for boards and positions."""

import reprlib

from fastapi import APIRouter
from pydantic import Field

import halma
from halma import ArgumentError, Engine, Game, Move, Rules, svg
from halma.web import limits
from halma.web.bodies import Answer, Body, GameBody
from halma.web.names import ENGINE_NAMES

router = APIRouter()


class BoardBody(Body):
    variant: str = "halma"
    flipped: bool = False


class PositionBody(GameBody):
    ply: int | None = Field(default=None, description="Show the position after this many of the moves.")


@router.get("/info")
def info() -> Answer:
    """The version, the presets, the seats' colours and the limits."""
    return {
        "version": halma.__version__,
        "variants": [_preset(name) for name in halma.variants()],
        "levels": Engine.MAX_LEVEL,
        "engine_names": ENGINE_NAMES,
        "colours": svg.SEAT_COLOURS,
        "limits": {
            "request_bytes": limits.REQUEST_BYTES,
            "seconds": limits.SECONDS,
            "searches": limits.SEARCHES,
            "lines": limits.LINES,
            "plies": limits.PLIES,
        },
    }


def _preset(name: str) -> Answer:
    rules = Rules(name)
    board = "star" if rules.star else f"{rules.size}×{rules.size}"
    return {
        "name": name,
        "title": rules.title,
        "summary": rules.summary,
        "board": board,
        "players": rules.players,
        "pieces": rules.options["pieces"],
    }


@router.post("/board")
def board(body: BoardBody) -> Answer:
    """Where each square is drawn, and SVG fragments for the empty board and for each seat's piece."""
    rules = Rules(body.variant)
    return {"variant": str(rules), "players": rules.players, **svg.parts(rules, flipped=body.flipped)}


@router.post("/position")
def position(body: PositionBody) -> Answer:
    """The pieces, the legal moves with their chains, the outcome, and the whole game's history."""
    game = body.replayed()
    history = [
        {"move": str(move), "path": [] if move.is_pass else chain.split("-"), "seat": seat, "number": number}
        for move, (number, seat, chain) in zip(game.moves, game.history(), strict=True)
    ]
    if body.ply is not None:
        if not 0 <= body.ply <= len(history):
            raise ArgumentError(f"ply has to be from 0 to {len(history):,}, not {reprlib.repr(body.ply)}")
        for _ in range(len(history) - body.ply):
            game.pop()
    seats = range(game.rules.players)
    partners = {seat: partner for team in game.rules.teams for seat, partner in (team, team[::-1])}
    outcome = game.outcome()
    return {
        "variant": str(game.rules),
        "fen": game.fen(),
        "turn": game.turn,
        "move_number": game.move_number,
        "pieces": [game.pieces(seat) for seat in seats],
        "in_goal": [len(set(game.pieces(seat)) & set(game.rules.goal(seat))) for seat in seats],
        "partners": [partners.get(seat, seat) for seat in seats],
        "last_reply": game.awaits_last_reply(),
        "legal": [with_path(game, move) for move in game.legal_moves()],
        "outcome": outcome and {"winners": outcome.winners, "places": outcome.places, "reason": outcome.reason.value},
        "history": history,
    }


def with_path(game: Game, move: Move) -> Answer:
    return {"move": str(move), "path": game.path(move)}
