"""Judges each move of a game against the best one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from halma import Engine, Game, Move, Record, Score, SearchResult, Table, Verdict
from halma.cli import describe
from halma.cli.thinking import Limits, verdict_words, worth

GLYPHS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_LEAST_LOSS = {"blunder": 2.0, "mistake": 1.0, "inaccuracy": 0.5}  # in moves
_CLEAR_LEAD = 1.0
_OWN_NOTE = re.compile(r"^(?:\?!|\?\??) (?:Inaccuracy|Mistake|Blunder): .* was better .*\.$\n?", re.MULTILINE)


@dataclass(frozen=True)
class Choice:
    """A move and its value for the mover: a table's verdict, or else a search's score."""

    move: Move
    chain: str
    value: Score | Verdict
    alone: bool = False  # a lone army always arrives, so only the number of moves counts

    @property
    def lead(self) -> float:
        """Infinite once the result is proved. A lone army's is minus the moves that it still needs."""
        if self.alone and isinstance(self.value, Score):
            return self.value.lead
        if isinstance(self.value, Verdict):
            return worth(self.value) * math.inf if worth(self.value) else 0.0
        return math.copysign(math.inf, self.value.plies_to_end) if self.value.plies_to_end else self.value.lead

    @property
    def words(self) -> str:
        return verdict_words(self.value) if isinstance(self.value, Verdict) else str(self.value)


@dataclass(frozen=True)
class Judgement:
    number: int
    seat: int
    played: Choice
    best: Choice

    @property
    def loss(self) -> float | None:
        """The moves given away, unless a proved result makes that meaningless."""
        if isinstance(self.best.value, Verdict) or math.isinf(self.best.lead) or math.isinf(self.played.lead):
            return None
        return round(self.best.lead - self.played.lead, 2)

    @property
    def mark(self) -> str | None:
        best, played = self.best.lead, self.played.lead
        if (loss := self.loss) is not None:
            return next((mark for mark, least in _LEAST_LOSS.items() if loss >= least), None)
        if played >= best:
            return None
        # A search may just not see far enough to prove what a clear lead already says.
        return None if max(played, -best) >= _CLEAR_LEAD else "blunder"

    @property
    def note(self) -> str:
        return f"{self.best.chain} was better ({self.best.words} against {self.played.words})"


def judge(game: Game, engine: Engine, limits: Limits, table: Table | None) -> Iterator[Judgement]:
    replay, alone = Game(game.rules, game._core.first_fen()), game.rules.players == 1
    for move in game.moves:
        values = _by_table(replay, move, table) if table else _by_search(replay, move, engine, limits)
        choices = {one: Choice(one, describe.chain(replay, one), value, alone) for one, value in values}
        yield Judgement(replay.move_number, replay.turn, choices[move], next(iter(choices.values())))
        replay.push(move)


def _by_table(game: Game, move: Move, table: Table) -> Sequence[tuple[Move, Score | Verdict]]:
    verdicts = table.verdicts(game)
    best = next(iter(verdicts.values()))
    return [(move, best)] if verdicts[move] == best else list(verdicts.items())


def _by_search(game: Game, move: Move, engine: Engine, limits: Limits) -> Sequence[tuple[Move, Score | Verdict]]:
    """The move played, after a better one if there is one."""
    best = limits.search(engine, game)
    if best.move == move:
        return [(move, best.score)]
    # Scores from different depths do not compare, so both moves are weighed at one depth that was searched to its end.
    depths: list[SearchResult] = []
    again = limits if best.score.plies_to_end else replace(limits, depth=max(best.depth, 1))  # a proof stops early
    last = again.search(engine, game, lines=2, moves=[best.move, move], on_progress=depths.append)
    scores = {line.move: line.score for line in (depths[-1] if depths else last).lines}
    return [(move, scores[move])] if scores[move] == scores[best.move] else list(scores.items())


def leads(game: Game, judgements: Sequence[Judgement], seat: int) -> list[float]:
    """The seat's lead in each position of the game, from the first to the last."""
    sides = len(game.rules._sides())

    def for_seat(judgement: Judgement, choice: Choice) -> float | None:
        if (judgement.seat - seat) % sides == 0:
            return choice.lead
        return 0.0 - choice.lead if sides == 2 else None  # one of several rivals' score says little about this seat's

    known = [for_seat(judgements[0], judgements[0].best), *(for_seat(one, one.played) for one in judgements)]
    if game.rules.players == 1:  # a score counts the move itself, which has been made by then
        known[1:] = [one.played.lead + 1 for one in judgements]
    elif outcome := game.outcome():
        known[-1] = math.inf if seat in outcome.winners else -math.inf if outcome.winners else 0.0
    latest = next((lead for lead in known if lead is not None), 0.0)
    return [latest := latest if lead is None else lead for lead in known]


def annotated(record: Record, judgements: Sequence[Judgement]) -> Record:
    """The record with a comment on each marked move. Its own comments stay, and those of an earlier review go."""
    comments = dict(record.comments)
    for ply, judgement in enumerate(judgements, 1):
        own = _OWN_NOTE.sub("", comments.pop(ply, "")).removesuffix("\n")
        note = f"{GLYPHS[judgement.mark]} {judgement.mark.capitalize()}: {judgement.note}." if judgement.mark else ""
        if own or note:
            comments[ply] = "\n".join(filter(None, (own, note)))
    return Record(record.game, record.tags, comments, record.result)
