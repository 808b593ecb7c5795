"""The board in a terminal. Shapes and brackets say everything that colour says, so it reads without colour too."""

from collections.abc import Collection
from dataclasses import dataclass

from rich.color import Color, blend_rgb
from rich.console import Console
from rich.text import Text

from halma import Game, Rules, seat_letter
from halma.cli.output import can_print

# The board brings its own dark ground, whatever the terminal's theme, so these are the pictures' hues made lighter.
SEAT_COLOURS = ("#ff8a2a", "#5f9fff", "#f7e05b", "#9fe8ff", "#d75f87", "#fafafa")
_GROUNDS = ("#262626", "#303030")
_EMPTY, _MARK, _TRAIL = "#8a8a8a", "bold #ffffff", "#585858"


@dataclass(frozen=True)
class Symbols:
    """One character for each thing that a square can show."""

    pieces: str = "ABCDEF"
    empty: str = "."
    camp: str = "+"
    start: str = "o"
    landing: str = "*"
    target: str = "x"


_SHAPES = Symbols("●■▲◆★▼", "·", "+", "○", "*", "×")


def _symbols(out: Console) -> Symbols:
    coloured = out.color_system is not None and not out.no_color
    return _SHAPES if coloured and can_print(repr(_SHAPES)) else Symbols()


def seat_badge(seat: int, out: Console) -> Text:
    """The seat's letter, with its piece where that looks different."""
    piece, letter = _symbols(out).pieces[seat], seat_letter(seat)
    if piece == letter:
        return Text(letter)
    return Text.assemble((f" {piece} ", f"{SEAT_COLOURS[seat]} on {_GROUNDS[0]}"), f" {letter}")


def status(game: Game, out: Console) -> Text:
    """The line below the board. With it, the text reads back as the position."""
    mover, outcome = seat_badge(game.turn, out), game.outcome()
    state = [f"{outcome}, with {seat_letter(game.turn)} next"] if outcome else [mover, " to move"]
    return Text.assemble(f"{game.rules}, move {game.move_number}: ", *state)


def legend(out: Console) -> str:
    symbols = _symbols(out)
    return f"{symbols.camp} camp   {symbols.start} {symbols.landing} [ ] a move's start, landings and end"


def draw(
    game: Game, out: Console, *, path: list[str] | None = None, chosen: str | None = None, targets: Collection[str] = ()
) -> list[Text]:
    """Lines of equal width. They show the last move, or else a move's `path`, or a `chosen` piece and its `targets`."""
    rules, symbols = game.rules, _symbols(out)
    if path is None:
        path = [] if chosen else _last_path(game)
    camps = {
        square: seat for camp in (rules.goal, rules.home) for seat in range(rules.players) for square in camp(seat)
    }
    marks = dict.fromkeys(path, symbols.landing) | dict.fromkeys(path[:1], symbols.start)
    marks |= dict.fromkeys(targets, symbols.target)
    hexagonal = rules.options["directions"] == 6

    def cell(square: str) -> Text:
        seat = game.piece_at(square)
        if seat is not None:
            symbol, ink = symbols.pieces[seat], f"bold {SEAT_COLOURS[seat]}"
        elif square in marks:
            symbol, ink = marks[square], _MARK
        else:
            symbol, ink = (symbols.camp, SEAT_COLOURS[camps[square]]) if square in camps else (symbols.empty, _EMPTY)
        ground = _GROUNDS[0 if hexagonal else sum(rules.xy(square)) % 2]
        if square in marks or square == chosen:
            ground = _TRAIL
        elif square in camps:
            ground = _tinted(ground, SEAT_COLOURS[camps[square]])
        left, right = (
            "[]" if square in path[-1:] else "()" if seat is not None and square in (chosen, *path[:1]) else "  "
        )
        # A star's letters do not line up in columns, so each hole carries its own.
        name = square[0] if rules.star else " " if hexagonal else ""
        parts = (
            (left, _MARK),
            (symbol, ink),
            (name, _EMPTY if seat is None and square not in marks else "#d0d0d0"),
            (right, _MARK),
        )
        return Text.assemble(*parts, style=f"on {ground}")

    width = 4 if hexagonal else 3
    ranks = _ranks(rules, width, slant=2 if hexagonal else 0)
    span = max(column for _, squares in ranks for column, _ in squares) + width
    lines = []
    for rank, squares in ranks:
        row = Text(" " * squares[0][0])
        for _, square in squares:
            row.append(cell(square))
        row.append(" " * (span - len(row)))
        lines.append(Text.assemble(f"{rank:>2} ", row))
    if not rules.star:
        files = "".join(f" {square[0]}".ljust(width) for _, square in ranks[-1][1])
        lines.append(Text(f"   {files:<{span}}"))
    return lines


def _ranks(rules: Rules, width: int, slant: int) -> list[tuple[int, list[tuple[int, str]]]]:
    """Each rank from the top, with the first column and the name of its squares."""
    ranks: dict[int, list[tuple[int, str]]] = {}
    for square in rules.squares:
        x, y = rules.xy(square)
        ranks.setdefault(y + 1, []).append((width * x + slant * y, square))
    left = min(row[0][0] for row in ranks.values())
    return [(rank, [(column - left, square) for column, square in row]) for rank, row in reversed(ranks.items())]


def _last_path(game: Game) -> list[str]:
    if not game.moves:
        return []
    before = game.copy()
    return before.path(before.pop())


def _tinted(ground: str, colour: str) -> str:
    return blend_rgb(Color.parse(ground).get_truecolor(), Color.parse(colour).get_truecolor(), 0.18).hex
