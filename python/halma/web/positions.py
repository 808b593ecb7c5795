"""The API for boards and positions."""

from xml.etree.ElementTree import tostring

from fastapi import APIRouter
from pydantic import Field

import halma
from halma import _checks, _core
from halma.game import Game
from halma.move import Move
from halma.records._players import ENGINE_NAMES
from halma.rules import Rules
from halma.svg._colours import SEAT_COLOURS
from halma.svg._ground import ground
from halma.svg._layout import PITCH, Layout
from halma.svg._marks import piece
from halma.web import limits
from halma.web.bodies import Answer, Body, GameBody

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
        "levels": _core.MAX_LEVEL,
        "engine_names": ENGINE_NAMES,
        "colours": SEAT_COLOURS,
        "limits": {
            "request_bytes": limits.REQUEST_BYTES,
            "seconds": limits.SECONDS,
            "searches": limits.SEARCHES,
            "lines": limits.LINES,
            "plies": limits.PLIES,
        },
    }


def _preset(name: str) -> Answer:
    rules = Rules(name)._core
    board = "star" if rules.star else f"{rules.size}×{rules.size}"
    title, summary = _core.preset_words()[name]
    return {
        "name": name,
        "title": title,
        "summary": summary,
        "board": board,
        "players": rules.players,
        "pieces": rules.pieces,
    }


@router.post("/board")
def board(body: BoardBody) -> Answer:
    """Where each square is drawn, and SVG fragments for the empty board and for each seat's piece."""
    rules = Rules(body.variant)
    layout = Layout(rules, flipped=body.flipped)
    return {
        "variant": str(rules),
        "players": rules.players,
        "width": layout.width,
        "height": layout.height,
        "pitch": PITCH,
        "squares": {name: [round(centre.real, 1), round(centre.imag, 1)] for name, centre in layout.centres.items()},
        "ground": tostring(ground(layout), encoding="unicode"),
        "pieces": [tostring(piece(layout, seat), encoding="unicode") for seat in range(rules.players)],
    }


@router.post("/position")
def position(body: PositionBody) -> Answer:
    """The pieces, the legal moves with their chains, the outcome, and the whole game's history."""
    game = body.replayed()
    history = [
        {"move": str(move), "path": [] if move.is_pass else chain.split("-"), "seat": seat, "number": number}
        for move, (number, seat, chain) in zip(game.moves, game._core.history(), strict=True)
    ]
    if body.ply is not None:
        for _ in range(len(history) - _checks.integer("ply", body.ply, 0, len(history))):
            game.pop()
    seats = range(game.rules.players)
    outcome = game.outcome()
    return {
        "variant": str(game.rules),
        "fen": game.fen(),
        "turn": game.turn,
        "move_number": game.move_number,
        "pieces": [game.pieces(seat) for seat in seats],
        "in_goal": [len(set(game.pieces(seat)) & set(game.rules.goal(seat))) for seat in seats],
        "partners": [game.rules._core.partner(seat) for seat in seats],
        "last_reply": game._core.awaits_last_reply(),
        "legal": [with_path(game, move) for move in game.legal_moves()],
        "outcome": outcome and {"winners": outcome.winners, "places": outcome.places, "reason": outcome.reason.value},
        "history": history,
    }


def with_path(game: Game, move: Move) -> Answer:
    return {"move": str(move), "path": game.path(move)}
