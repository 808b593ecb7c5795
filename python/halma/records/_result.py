"""How a recorded game ended, on the board or off it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from halma import _checks, _stored
from halma.errors import ArgumentError, FileError
from halma.game import Game
from halma.outcome import Outcome, Reason, seat_letter
from halma.rules import Rules

UNFINISHED = "*"
_ON_THE_BOARD = tuple(reason.value for reason in Reason)
_VERBS = {"resignation": "resigns", "forfeit": "forfeits"}
_ADJUDICATION = "adjudication"
_CONCESSION = re.compile(r"(?:([a-f]) +)?(resign(?:s|ed|ation)?|forfeit(?:s|ed)?)(?:: ?(.*))?", re.I | re.S | re.A)


@dataclass(frozen=True)
class Result(_stored.Versioned):
    """The seats that won (none in a draw) and the reason.

    The reason is the value of a `Reason`, or "resignation" or "forfeit" with the `seat` that gave up, or
    "adjudication" for any other result that was declared before the end. `detail` is free text for those three.

    >>> result = Result.resignation(Game("halma-teams"), 2)
    >>> result
    Result(winners=(1, 3), reason='resignation', seat=2, detail='')
    >>> print(result)
    B and D win (C resigns)
    """

    winners: tuple[int, ...]
    reason: str
    seat: int | None = None
    detail: str = ""

    @classmethod
    def resignation(cls, game: Game, seat: int, detail: str = "") -> Result:
        """The result if this seat resigns now. That stops the game, however many play."""
        return _conceded(game, "resignation", seat, detail)

    @classmethod
    def forfeit(cls, game: Game, seat: int, detail: str = "") -> Result:
        """The result if this seat forfeits now; `detail` says why, such as "out of time"."""
        return _conceded(game, "forfeit", seat, detail)

    def __str__(self) -> str:
        cause = termination(self) if self.reason not in _ON_THE_BOARD else self.reason.replace("_", " ")
        if not self.winners:
            return f"{'no winner' if self.seat is not None or self.reason == 'vacate' else 'draw'} ({cause})"
        verb = "wins" if len(self.winners) == 1 else "win"
        return f"{' and '.join(map(seat_letter, self.winners))} {verb} ({cause})"


def _conceded(game: Game, reason: str, seat: object, detail: str) -> Result:
    _checks.instance("game", game, Game)._core.require_live()
    loser = game.rules._seat(seat)
    return Result(_winners_without(game, loser), reason, loser, _checks.instance("detail", detail, str))


def _winners_without(game: Game, loser: int) -> tuple[int, ...]:
    rules = game.rules
    if rules._core.teams:
        rivals = [side for side in rules._sides() if loser not in side]
        return rivals[0] if len(rivals) == 1 else ()
    if not game.pieces(loser) or game.pieces(loser) == rules.goal(loser):
        raise ArgumentError(f"seat {seat_letter(loser)} has already finished, so it cannot resign or forfeit")
    if rules._core.play_on and (first := _first_to_arrive(game)):
        return first
    others = tuple(seat for seat in range(rules.players) if seat != loser and game.pieces(seat))
    return others if len(others) == 1 else ()


def _first_to_arrive(game: Game) -> tuple[int, ...]:
    """Whoever would have won the same game without `play_on`."""
    replay = Game(str(game.rules).replace(",play_on=true", ""), game._core.first_fen())
    for move in game.moves:
        if replay.outcome():
            break
        replay.push(move)
    outcome = replay.outcome()
    return outcome.winners if outcome else ()


def settled(game: Game, result: object) -> Result | None:
    """The result, checked against the game. One that is reached on the board always follows the board."""
    outcome = game.outcome()
    if not isinstance(result, Result | Outcome | None):
        raise _checks.WrongTypeError.of("result", "a Result or None", result)
    if not isinstance(result, Result) or result.reason in _ON_THE_BOARD:
        return Result(outcome.winners, outcome.reason.value) if outcome else None
    if outcome:
        raise ArgumentError(f"the game ended on the board, not by {result.reason}: {outcome}")
    if result.reason in _VERBS:
        expected = _conceded(game, result.reason, result.seat, result.detail)
        if expected != result:
            raise ArgumentError(f"the result names the wrong winners; in this game it is: {expected}")
        return result
    if result.reason != _ADJUDICATION:
        raise ArgumentError(f"{_checks.shown(result.reason)} is not resignation, forfeit or adjudication")
    winners = sorted({game.rules._seat(seat) for seat in _checks.instance("winners", result.winners, tuple)})
    if winners and tuple(winners) not in game.rules._sides():
        raise ArgumentError(f"a game is won by one {'team' if game.rules._core.teams else 'seat'} or by nobody")
    return Result(tuple(winners), _ADJUDICATION, None, _checks.instance("detail", result.detail, str))


def score(result: Result | None, rules: Rules) -> str:
    """The Result tag: each seat's points. A lone player has the puzzle as an opponent."""
    if result is None:
        return UNFINISHED
    players = rules.players
    if players == 1:
        return "1-0" if result.winners else "0-1"
    if result.winners:
        return "-".join("1" if seat in result.winners else "0" for seat in range(players))
    return "-".join("0" if result.seat in (seat, rules._core.partner(seat)) else "1/2" for seat in range(players))


def termination(result: Result) -> str:
    """The Termination tag."""
    cause = result.reason if result.seat is None else f"{seat_letter(result.seat)} {_VERBS[result.reason]}"
    return f"{cause}: {result.detail}" if result.detail else cause


def read_result(game: Game, points: str | None, cause: str) -> Result | None:
    """What a file's Result and Termination tags stand for. Either may be missing, but neither may be untrue."""
    players = game.rules.players
    if points is not None and points != UNFINISHED:
        parts = points.split("-")
        if len(parts) != max(players, 2) or not set(parts) <= {"0", "1", "1/2"}:
            example = score(Result((0,), _ADJUDICATION), game.rules)
            raise FileError(f"a result is * or each seat's points, such as {example}, not {_checks.shown(points)}")
    conceded = _CONCESSION.fullmatch(cause)
    claimed = cause.lower().replace(" ", "_")
    result = settled(game, None)
    if result:
        if conceded or (claimed in _ON_THE_BOARD and claimed != result.reason):
            raise FileError(f"the Termination tag says {_checks.shown(cause)}, but the moves give: {result}")
        if points == UNFINISHED:  # the last moves were added by hand
            return result
    elif claimed in _ON_THE_BOARD:
        raise FileError(f"the Termination tag says {claimed}, but the moves stop before the game is over")
    elif conceded:
        reason = "resignation" if conceded[2].lower().startswith("resign") else "forfeit"
        result = _conceded(game, reason, _loser(conceded[1], points), conceded[3] or "")
    elif points not in (None, UNFINISHED):
        winners = tuple(seat for seat, part in enumerate(str(points).split("-")[:players]) if part == "1")
        detail = re.sub(rf"\A{_ADJUDICATION}(: |\Z)", "", cause)
        result = settled(game, Result(winners, _ADJUDICATION, None, detail))
    elif claimed not in ("", "unterminated"):
        raise FileError(f"the Termination tag says {_checks.shown(cause)}, but the game has no result")
    if points is not None and points != score(result, game.rules):
        raise FileError(f"the result is given as {points}, but it has to be {score(result, game.rules)}: {result}")
    return result


def _loser(letter: str | None, points: str | None) -> int:
    if letter:
        return ord(letter.upper()) - ord("A")
    parts = (points or "").split("-")
    if parts.count("0") != 1:
        raise FileError('the Termination tag has to name the seat, as in "B resigns"')
    return parts.index("0")
