"""A game with what is said about it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from halma import _checks, _stored
from halma.errors import ArgumentError
from halma.game import Game
from halma.records._result import Result, settled

# These are written from the game and its result, so they are never among a record's own tags.
RESERVED_TAGS = ("format", "variant", "fen", "result", "termination")


@dataclass
class Record(_stored.Versioned):
    """A game with its tags, comments and result.

    `tags` maps names to text. By convention the players are under their seats' letters, and the day under "Date".
    `comments` maps a count of plies to the text that follows them, so 0 is before the first move.
    `result` is None while the game goes on, and is filled in for a game that has ended on the board.

    >>> game = Game("halma")
    >>> game.push("b2-d4")
    >>> record = Record(game, {"A": "level 3", "Date": "2026-01-31"}, {0: "A warm-up.", 1: "The usual start."})
    >>> record.result = Result.forfeit(game, 1, "out of time")
    >>> print(record.result)
    A wins (B forfeits: out of time)
    """

    game: Game
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    result: Result | None = None

    def __post_init__(self) -> None:
        _checks.instance("game", self.game, Game)
        self.tags = _checked_tags(self.tags)
        self.comments = _checked_comments(self.comments, self.game._core.plies())
        self.result = settled(self.game, self.result)


def as_record(subject: object) -> Record:
    """A freshly checked record, since its fields and its game may have changed since it was made."""
    if isinstance(subject, Record):
        return Record(subject.game, subject.tags, subject.comments, subject.result)
    if isinstance(subject, Game):
        return Record(subject)
    raise _checks.WrongTypeError.of("what is saved", "a Game or a Record", subject)


def _checked_tags(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise _checks.WrongTypeError.of("tags", "a dict of names and texts", tags)
    for name, value in tags.items():
        if _checks.instance("a tag's name", name, str).lower() in RESERVED_TAGS:
            raise ArgumentError(f"the tag {name} is written from the game and its result, so it cannot be set")
        _checks.instance(f"the tag {_checks.shown(name)}", value, str)
    return dict(tags)


def _checked_comments(comments: object, plies: int) -> dict[int, str]:
    if not isinstance(comments, Mapping):
        raise _checks.WrongTypeError.of("comments", "a dict of plies and texts", comments)
    return {
        _checks.integer("a comment's ply", ply, 0, plies): _checks.instance("a comment", text, str)
        for ply, text in comments.items()
    }
