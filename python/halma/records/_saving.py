"""Writing records to files without losing what is already there."""

import contextlib
import dataclasses
import os
import sys
from pathlib import Path

from halma._support import _atomic, _checks
from halma.errors import ArgumentError, FileError
from halma.files import has_content
from halma.game import Game
from halma.records._appending import OTHER_KINDS, extend, require_games
from halma.records._hints import Entry, Hints, checked_hints
from halma.records._losses import lost_notes, lost_tag
from halma.records._reading import name_of, read_all
from halma.records._record import Record, copied
from halma.records._writing import dumps


def save(
    game_or_record: Game | Record,
    path: str | os.PathLike[str],
    *,
    append: bool = False,
    index: int | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
) -> None:
    """Saves a record. An existing file is replaced only if it holds the same game and no annotation would be lost.

    Otherwise, pass `append=True` to add the game at the end, `index=N` to replace that game (counted from 0) and keep
    the others, or `overwrite=True` to replace the whole file.

    `encoding` is that of the old file, and is needed to replace one that is not Unicode. The new text is UTF-8.

    >>> import halma, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(Game("halma"), f"{folder}/club.halma")
    ...     save(Game("halma-8x8"), f"{folder}/club.halma", append=True)
    ...     [str(record.game.rules) for record in halma.read_records(f"{folder}/club.halma")]
    ['halma', 'halma-8x8']
    """
    record, file = copied(game_or_record), _checks.path("path", path)
    if _checks.flag("append", append) + _checks.flag("overwrite", overwrite) + (index is not None) > 1:
        raise ArgumentError("give only one of append, index and overwrite")
    hints = dataclasses.replace(checked_hints(None, encoding=encoding), fallback=record.game.rules)
    if append:
        extend(file, [record])
    elif index is not None:
        _replace_game(record, file, _checks.integer("index", index, 0, sys.maxsize), hints)
    else:
        if not overwrite and (loss := _loss_in_file(record, file, hints)):
            raise FileError(f"{loss}; save with append=True, index= or overwrite=True")
        _atomic.write_text(file, dumps(record))


def _require_known_encoding(old: Entry, file: Path) -> None:
    if old.encoding_assumed:
        raise FileError(
            f"the encoding of {name_of(file)} is only a guess, so it is not written over; name it with encoding="
        )


def _loss_in_file(new: Record, file: Path, hints: Hints) -> str | None:
    if not has_content(file):
        return None
    name = name_of(file)
    try:
        with contextlib.closing(read_all(file, hints)) as games:
            old, another = next(games, None), next(games, None)
    except FileError:
        return f"{name} holds something that does not read as a game"
    if old is None:
        return None
    _require_known_encoding(old, file)
    if another:
        return f"{name} holds several games"
    if old.kind in OTHER_KINDS or not _is_same_game(old.record.game, new):
        return f"{name} holds another game"
    if lost := lost_notes(old.record, new, on_dropped_moves=True) or lost_tag(old.record, new):
        return f"{name} holds {lost} that would be lost"
    return None


def _start_alike(one: Game, other: Game) -> bool:
    return one.rules == other.rules and one.first_fen() == other.first_fen()


def _is_same_game(old: Game, new: Record) -> bool:
    """Whether the old game lives on in the new record's tree, or has had some of its moves taken back."""
    nodes, kept = [new.root], new.game.moves
    for move in old.moves:
        nodes = [child for node in nodes for child in node.children if child.move == move]
    return _start_alike(old, new.game) and bool(nodes or (kept and old.moves[: len(kept)] == kept))


def _lost_on_kept_moves(old: Record, new: Record) -> str | None:
    """Replacing a game by its index drops its moves on purpose, but not what is said about the moves that stay."""
    keeps_any = _start_alike(old.game, new.game) and old.game.moves[:1] in ((), new.game.moves[:1])
    return lost_notes(old, new, on_dropped_moves=False) if keeps_any else None


def _replace_game(record: Record, file: Path, index: int, hints: Hints) -> None:
    text = dumps(record)
    if index == 0 and not has_content(file):
        _atomic.write_text(file, text)
        return
    count = 0
    with _atomic.replacing(file) as stream, contextlib.closing(read_all(file, hints)) as games:
        for count, old in enumerate(games, 1):
            require_games(old, name_of(file))
            _require_known_encoding(old, file)
            if old.index == index and (lost := _lost_on_kept_moves(old.record, record)):
                raise FileError(f"{name_of(file)} holds {lost} that would be lost; save the record that you read")
            stream.write((("\n" if count > 1 else "") + (text if old.index == index else dumps(old.record))).encode())
        if index >= count:
            raise FileError(f"{name_of(file)} has no index {index:,}: the number of its games is {count:,}")
