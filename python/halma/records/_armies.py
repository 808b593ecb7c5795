"""Tells which of a diagram's symbols are pieces, and whose."""

from collections import Counter

from halma import _core
from halma.records._lines import LineError
from halma.records._sketch import Sketch

_ALPHABETS = ("123456", "ABCDEF", "●■▲◆★▼")
_USUAL_EMPTIES = (".", "0", "·", "-", "_")
_TERMINAL_MARKS = {*".+O*X·○×"}  # of camps and moves, on empty squares


def seats_by_symbol(sketch: Sketch, players: int, is_own: bool) -> tuple[dict[str, int], bool]:
    """The seat of each army's symbol, and whether those are the seats' usual names. Other symbols are empty squares."""
    counts = Counter(cell for _, cells in sketch.rows for cell in cells)
    pieces = [symbol for symbol in counts if symbol.upper() not in _TERMINAL_MARKS]
    is_terminal = sketch.origin and (is_own or len(pieces) > 1) and _named(pieces, _ALPHABETS[1:])
    armies = pieces if is_terminal else _armies(sketch, counts)
    named = _named(armies, _ALPHABETS)
    if named and max(named.values()) < max(players, len(armies)):  # a seat that is out has no pieces
        return named, True
    in_order = sorted(armies, key=lambda symbol: (symbol.startswith("-"), symbol))
    return {symbol: seat for seat, symbol in enumerate(in_order)}, False


def _named(symbols: list[str], alphabets: tuple[str, ...]) -> dict[str, int] | None:
    for alphabet in alphabets:
        seats = {symbol: list(alphabet).index(symbol.upper()) for symbol in symbols if symbol.upper() in [*alphabet]}
        if len(set(seats.values())) == len(symbols):
            return seats
    return None


def _armies(sketch: Sketch, counts: Counter[str]) -> list[str]:
    """Armies are equal, so the empty squares are the odd ones out. If all are as many, they have the free corners."""
    corners = [cells[end] for _, cells in (sketch.rows[0], sketch.rows[-1]) for end in (0, -1)]
    likely = sorted(counts, key=lambda symbol: (symbol not in _USUAL_EMPTIES, -counts[symbol], -corners.count(symbol)))
    for empties in [*([symbol] for symbol in likely), _USUAL_EMPTIES]:
        armies = [symbol for symbol in counts if symbol not in empties]
        if len({counts[symbol] for symbol in armies}) == 1 and len(armies) <= _core.MAX_SEATS:
            return armies
    rarest = min(counts, key=counts.__getitem__)
    number = next(number for number, cells in sketch.rows if rarest in cells or counts[rarest] > 1)
    tally = ", ".join(f"{count} × {symbol[:10]!r}" for symbol, count in counts.most_common(10))
    raise LineError.at(number, f"a diagram has empty squares and armies of one size, but this has {tally}")
