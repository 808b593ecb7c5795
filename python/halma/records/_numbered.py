"""Moves as numbers or coordinates. Every numbering of the board is tried, and legality picks one."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from halma.errors import FileError, HalmaError, MoveError
from halma.game import Game
from halma.records._games import read_games
from halma.records._hints import Entry, Hints, rules_named
from halma.records._lines import LineError
from halma.records._number_lists import PASS, NumberedText, NumberList, Stretch
from halma.records._numberings import Numbering, describe, numberings
from halma.records._views import symmetries

# Tried where nothing names the variant. The first is the default, so it wins a tie.
_USUAL = ["halma", "halma-8x8", "halma-10x10", "halma-4p", "chinese-checkers"]
_USUAL += [f"chinese-checkers-{players}p" for players in (3, 4, 6)]

_Chain = tuple[Stretch, list[str]]


@dataclass
class _Reading:
    """What one numbering makes of a text: the moves of each game, up to any fault."""

    starts: Sequence[Game]
    numbering: Numbering
    games: list[list[_Chain]]
    fault: tuple[int, str] | None = None

    @property
    def name(self) -> str:
        return describe(self.numbering, self.starts[0].rules)

    def is_same_as(self, other: "_Reading") -> bool:
        """A game's mirror image counts as the same game."""
        for start, *games in zip(self.starts, self.games, other.games, strict=True):
            mine, theirs = ([chain for _, chain in game] for game in games)
            images = ([[image.get(square, PASS) for square in chain] for chain in mine] for image in symmetries(start))
            if theirs not in images:
                return False
        return True


def read_numbered(text: NumberedText, hints: Hints) -> Iterator[Entry]:
    is_named = bool(hints.variant or hints.fallback or text.games[0].set_up)
    tried: list[_Reading] = []
    for fallback in [hints.fallback] if is_named else map(rules_named, _USUAL):
        tried += _readings(text, replace(hints, fallback=fallback))
        if any(reading.fault is None for reading in tried) and fallback == rules_named(_USUAL[0]):
            break
    reading = _only_fit(tried, text.games[0].stretches[0].line, hints)

    moves = ((stretch.part, "-".join(chain)) for game in reading.games for stretch, chain in game)
    assumption = f'the squares are numbered "{reading.name}"; {hints.option("numbering")} changes that'
    fallback = hints.fallback if is_named else reading.starts[0].rules
    for entry in read_games(text.with_moves(moves), replace(hints, fallback=fallback)):
        entry.kind, entry.variant_assumed = "numbers", entry.variant_assumed or not is_named
        if not (hints.examples or text.examples):
            entry.assumptions.insert(0, assumption)
        yield entry


def _only_fit(tried: list[_Reading], line: int, hints: Hints) -> _Reading:
    numbering, variant = hints.option("numbering"), hints.option("variant")
    if not tried:
        raise LineError.at(line, 'no numbering of this board is like the one given; a usual one is "a1=0 b1=1"')
    fits = [reading for reading in tried if reading.fault is None]
    if not fits:
        best = max(tried, key=lambda reading: sum(map(len, reading.games)))
        line, cause = best.fault or (line, "")
        nearest = f' ("{best.name}" gets furthest: {cause})' if best.games[0] else ""
        raise LineError.at(
            line,
            f"no numbering of the squares of {best.starts[0].rules} makes every move legal{nearest}; "
            f"check the moves, name the game with {variant}, or give the numbering with {numbering}",
        )
    first = fits[0]
    for other in fits[1:]:
        if (rules := other.starts[0].rules) != first.starts[0].rules:
            raise LineError.at(line, f"these moves fit {first.starts[0].rules} and {rules}; name one with {variant}")
        if not first.is_same_as(other):
            raise LineError.at(
                line,
                f'different games fit these numbers, with "{first.name}" and with "{other.name}"; '
                f"give the one that is meant with {numbering}",
            )
    return first


def _readings(text: NumberedText, hints: Hints) -> Iterator[_Reading]:
    by_set_up = {set_up: _start(set_up, hints) for set_up in {game.set_up for game in text.games}}
    starts = [by_set_up[game.set_up] for game in text.games]
    if len({start.rules.squares for start in by_set_up.values()}) > 1:
        raise FileError("games that are written as numbers have to share one board; split the file")
    layouts = [text.games]
    while len(layouts) < 3 and all(map(_has_column_of_counters, layouts[-1])):  # the move's and the player's
        layouts.append([_without_first_column(game) for game in layouts[-1]])
    for games, numbering in itertools.product(layouts, numberings(starts[0].rules)):
        if numbering.agrees_with(hints.examples or text.examples):
            reading = _Reading(starts, numbering, [])
            for start, game in zip(starts, games, strict=True):
                if reading.fault is None:
                    _replay(reading, start.copy(), game, text.passes_end_chains)
            yield reading


def _start(set_up: str, hints: Hints) -> Game:
    return next(read_games(f"{set_up}*".encode(errors="replace"), hints)).record.game


def _has_column_of_counters(game: NumberList) -> bool:
    """Whether each line begins with the number of its move or of its player."""
    column = [stretch.tokens[0] if stretch.tokens else PASS for stretch in game.stretches]
    numbers = [token for token in column if isinstance(token, int)]
    counts = all(0 <= after - before <= 1 or after == numbers[0] for before, after in itertools.pairwise(numbers))
    return len(numbers) == len(column) > 1 and numbers[0] in (0, 1) and counts


def _without_first_column(game: NumberList) -> NumberList:
    return replace(game, stretches=[replace(stretch, tokens=stretch.tokens[1:]) for stretch in game.stretches])


def _squares(game: NumberList, numbering: Numbering) -> Iterator[tuple[Stretch, str]]:
    """Numbers that name no square come as they are, and so make their move illegal."""
    stretches, arity = game.stretches, numbering.arity
    if all(len(stretch.tokens) <= arity for stretch in stretches):  # a printed list, with one square to a line
        stretches = [replace(stretches[0], tokens=[token for one in stretches for token in one.tokens])]
    for stretch in stretches:
        tokens = iter(stretch.tokens)
        for first in tokens:
            key = (first,) if first == PASS else (first, *itertools.islice(tokens, arity - 1))
            yield stretch, numbering.squares.get(key) or ",".join(map(str, key))  # type: ignore[arg-type]


def _replay(reading: _Reading, game: Game, moves: NumberList, passes_end_chains: bool) -> None:
    played: list[_Chain] = []
    reading.games.append(played)
    squares = _squares(moves, reading.numbering)
    ahead, may_end_chain = next(squares, None), False
    while ahead:
        stretch, chain = ahead[0], [ahead[1]]
        try:
            ahead = next(squares, None) if chain == [PASS] else _extend(chain, stretch, squares, game)
            if chain == [PASS] and may_end_chain and not game.is_legal(PASS):
                may_end_chain = False
                continue
            game.push("-".join(chain))
        except HalmaError as error:
            reading.fault = stretch.line, str(error)
            return
        may_end_chain = passes_end_chains and (may_end_chain or chain != [PASS])
        played.append((stretch, chain))


def _extend(
    chain: list[str], stretch: Stretch, squares: Iterator[tuple[Stretch, str]], game: Game
) -> tuple[Stretch, str] | None:
    """Adds a move's landings to its start, and returns what follows them.

    A move goes on to the next square that holds a piece or begins a line, unless that square is where it has stopped.
    """
    needs_landing = True
    for where, square in squares:
        if stray := next((name for name in (chain[0], square) if not name[0].isalpha()), None):
            if needs_landing or where is stretch:
                raise MoveError(f"{stray} is no square")
            return where, square
        if not needs_landing and square == chain[-1] and game.rules.players > 1:
            stretch, needs_landing = where, True
        elif where is stretch and square != PASS and (needs_landing or _is_landing(square, chain, game)):
            chain.append(square)
            needs_landing = False
        elif needs_landing:
            break
        else:
            return where, square
    if needs_landing:
        raise MoveError(f"the move from {chain[-1]} has no end square")
    return None


def _is_landing(square: str, chain: list[str], game: Game) -> bool:
    return square != chain[-1] and game.piece_at(square) is None
