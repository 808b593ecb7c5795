"""A diagram as a position: its variant, which way round it lies, and whose turn it is."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from halma import _core
from halma.errors import FileError, HalmaError
from halma.game import Game
from halma.outcome import seat_letter
from halma.records._armies import seats_by_symbol
from halma.records._captions import Caption, read_caption
from halma.records._hints import Entry, Hints, rules_named
from halma.records._lines import LineError
from halma.records._record import Record
from halma.records._sketch import Sketch
from halma.records._views import View, own_view, views
from halma.rules import Rules


def read_diagram(sketch: Sketch, hints: Hints) -> Entry:
    caption = read_caption(sketch.notes)
    try:
        return _Diagram(sketch, caption, hints).entry()
    except LineError:
        raise
    except HalmaError as error:
        raise LineError.at(sketch.rows[0][0], error) from None


def diagram_text(game: Game) -> str:
    """Digits, with player 1 at the bottom. Comments below them give the rest of the position."""
    rules, view = game.rules, own_view(game.rules)
    cells = ("0" if (seat := game.piece_at(square)) is None else str(seat + 1) for square in view.squares)
    rows = [" " * (max(view.widths) - width) + " ".join(itertools.islice(cells, width)) for width in view.widths]
    remarks = [
        f"# variant {rules}",
        f"# player 1 started {' and player 2 '.join(view.corners[:2])}",
        f"# player {game.turn + 1} to move (move {game.move_number})",
    ]
    return "\n".join(rows + remarks) + "\n"


class _Diagram:
    def __init__(self, sketch: Sketch, caption: Caption, hints: Hints) -> None:
        self._sketch, self._caption, self._hints = sketch, caption, hints
        self._given = hints.rules(caption.rules)
        self._is_own = caption.is_own and sketch.origin in ("bottom", "bottom-left")
        players = self._given.players if self._given else 0
        self._seats, self._are_named = seats_by_symbol(sketch, players, self._is_own)
        self._cells = [cell for _, cells in sketch.rows for cell in cells]
        self._assumptions: list[str] = []

    def entry(self) -> Entry:
        view = self._start_view() or self._later_view(self._given or self._plain_rules())
        if not self._are_named:
            players = ", ".join(f"{symbol!r} is player {seat + 1}" for symbol, seat in self._seats.items())
            self._assumptions.insert(0, f"{players} and the other squares are empty")
        record = Record(self._game(view))
        if self._caption.comments:
            record.comments[0] = "\n".join(self._caption.comments)
        if unread := self._caption.unread:
            lines = "lines" if unread[1:] else "line"
            self._assumptions.append(f"the text on {lines} {', '.join(map(str, unread))} is a comment")
        return Entry(record, "grid", variant_assumed=self._given is None, assumptions=self._assumptions)

    def _assume(self, fact: str, option: str) -> None:
        self._assumptions.append(f"{fact}; {self._hints.option(option)} changes that")

    # The variant

    def _plain_rules(self) -> Rules:
        widths = self._sketch.widths
        is_doubtful = abs(widths[0] - len(widths)) == 1 or (len(widths) % widths[0] == 0 and len(widths) > widths[0])
        if is_doubtful and not (self._sketch.has_size or self._sketch.is_star):
            raise FileError(
                f"the diagram is {widths[0]}×{len(widths)}, so it may lack a row or hold several boards; "
                f"if not, name the game with {self._hints.option('variant')}"
            )
        rows = ("".join(map(self._letter, cells)) for _, cells in self._sketch.rows)
        rules = rules_named(_core.plain_variant("/".join(rows), self._hints.option("variant")))
        if self._sketch.is_slanted and rules.players <= 2:
            rules = rules_named(f"{rules},directions=6")
        return rules

    def _letter(self, cell: str) -> str:
        return seat_letter(self._seats[cell]) if cell in self._seats else "."

    def _possible_rules(self) -> Iterator[Rules]:
        """Those of which this could be the start: the usual ones, and then any with other camps or homes."""
        if self._given:
            yield self._given
            return
        with contextlib.suppress(FileError):
            yield self._plain_rules()
        for variant in self._other_camps():
            with contextlib.suppress(HalmaError):
                yield rules_named(variant)

    def _other_camps(self) -> Iterator[str]:
        widths, players = self._sketch.widths, len(self._seats)
        if self._sketch.is_star:
            board = f"chinese-checkers,point={len(widths) // 4},pieces={self._cells.count(next(iter(self._seats)))}"
            yield from (f"{board},homes=0-{'-'.join(rest)}" for rest in itertools.combinations("12345", players - 1))
        elif abs(widths[0] - len(widths)) != 1 or self._sketch.has_size:
            ranks = [count for _, cells in self._sketch.rows if (count := [*map(self._letter, cells)].count("A"))]
            camp = "-".join(map(str, sorted(ranks, reverse=True)))
            yield f"halma,size={widths[0]}x{len(widths)},camp={camp},players={players}"

    # Which way round it lies

    def _corners(self) -> tuple[str, ...]:
        """Where the first players started, as far as the caller or the file says."""
        given, written = self._hints.corners, self._caption.corners
        return written if written[: len(given)] == given else given

    def _fitting(self, rules: Rules) -> list[View]:
        corners = self._corners()
        if self._is_own and not corners:
            return [view for view in [own_view(rules)] if view.widths == self._sketch.widths]
        fitting = [
            view
            for view in views(rules)
            if view.widths == self._sketch.widths and view.corners[: len(corners)] == corners
        ]
        return sorted(fitting, key=lambda view: view.oddness)

    def _armies(self, view: View) -> list[set[str]]:
        armies: list[set[str]] = [set() for _ in range(max(view.rules.players, len(self._seats)))]
        for square, cell in zip(view.squares, self._cells, strict=True):
            if cell in self._seats:
                armies[self._seats[cell]].add(square)
        return armies

    def _start_view(self) -> View | None:
        """Only the start tells: any later position is also a game that is nearly won from the opposite corners."""
        if (self._hints.move_number or self._caption.move_number or 1) > 1 or self._caption.outcome:
            return None
        for rules in self._possible_rules():
            homes = [set(rules.home(seat)) for seat in range(rules.players)]
            starts = [view for view in self._fitting(rules) if _is_start(self._armies(view), homes)]
            if not starts:
                continue
            view = min(starts, key=lambda one: (self._armies(one) != homes, rules.players > 2 and one.is_mirrored))
            if (armies := self._armies(view)) != homes:
                if self._is_own or self._caption.corners:
                    return None
                seats = {symbol: homes.index(armies[seat]) for symbol, seat in self._seats.items()}
                self._seats, self._are_named = dict(sorted(seats.items(), key=lambda item: item[1])), False
            if not self._corners() and not self._is_own:
                self._assume(
                    f"player 1 (seat A) started {view.corners[0]}, where it stands, which becomes a1", "corner"
                )
            return view
        return None

    def _later_view(self, rules: Rules) -> View:
        widths, option = self._sketch.widths, self._hints.option("corner")
        possible = [view for view in views(rules) if view.widths == widths]
        if not (fitting := self._fitting(rules)) and not (possible and self._corners()):
            shape = f"a star of {sum(widths)} holes" if self._sketch.is_star else f"{widths[0]}×{len(widths)} squares"
            raise FileError(f"this is {shape}, and {rules} has another board")
        self._require_armies(possible[0])
        names = ", ".join(sorted({view.corners[0] for view in possible}))
        if not fitting:
            raise FileError(f"{option} does not fit {rules}, in which player 1 can start {names}")
        if not self._corners() and not self._is_own:
            fitting = self._labelled(fitting)
            if not fitting:
                raise FileError(
                    "a diagram does not say who started in which corner, and the position does not settle it; "
                    f"give player 1's with {option} ({names})"
                )
            self._assume(f"player 1 (seat A) started {fitting[0].corners[0]}, at the labels' a1", "corner")
        return fitting[0] if len({view.corners for view in fitting}) == 1 else self._in_order_of_play(*fitting)

    def _require_armies(self, view: View) -> None:
        rules, pieces = view.rules, len(view.rules.home(0))
        if len(self._seats) > rules.players:
            raise FileError(f"the diagram has {len(self._seats)} armies, but {rules} has {rules.players}")
        for seat, army in enumerate(self._armies(view)):
            if len(army) != pieces and (army or not rules.options["vacate"]):
                raise FileError(f"player {seat + 1} has {len(army)} pieces, but {rules} takes {pieces}")

    def _labelled(self, fitting: Sequence[View]) -> list[View]:
        """Labels name the squares. Seat A starts at a1, but another program's first player may not."""
        labelled = [view for view in fitting if view.corners[0] == self._sketch.origin]
        has_letters = self._are_named and not any(symbol.isdigit() for symbol in self._seats)
        nearest = min(self._progress(view)[0] for view in fitting)
        return labelled if has_letters or any(self._progress(view)[0] == nearest for view in labelled) else []

    def _progress(self, view: View) -> list[float]:
        """For each seat, from about 0 at home to about 1 in the goal."""
        armies = zip(self._armies(view), range(view.rules.players), strict=False)
        return [_share_of_the_way(view.rules, seat, army) for army, seat in armies]

    def _in_order_of_play(self, *mirror_images: View) -> View:
        """Clockwise, unless only the other way leaves the armies about equally far."""
        usual, other = sorted(mirror_images, key=lambda view: view.is_mirrored)
        spreads = [max(shares) - min(shares) for shares in map(self._progress, (usual, other))]
        view = other if spreads[0] > spreads[1] + 0.4 else usual
        self._assumptions.append(
            f"player 2 started {view.corners[1]}; {self._hints.option('corner')} changes that, "
            f"as in {view.corners[0]},{(usual if view is other else other).corners[1]}"
        )
        return view

    # The turn and the move number

    def _turn(self) -> int | None:
        if self._hints.turn is not None:
            return self._hints.turn
        if (name := self._caption.turn) is None:
            return self._caption.seat
        seats = {symbol.upper(): seat for symbol, seat in self._seats.items()}
        for seat in range(_core.MAX_SEATS) if self._are_named else ():
            seats |= {seat_letter(seat): seat, str(seat + 1): seat}
        return seats.get(name.upper(), None if self._are_named else seats.get(name[0].upper()))

    def _game(self, view: View) -> Game:
        rules, armies = view.rules, self._armies(view)
        turn, number = self._turn(), self._hints.move_number or self._caption.move_number
        if turn is not None and turn >= rules.players:
            raise FileError(f"player {turn + 1} cannot be to move, since {rules} has {rules.players}")
        game = Game.from_pieces(rules, armies, turn, number or 1)
        if turn is None and self._caption.turn:  # it names a player whom no symbol stands for
            self._caption.comments.append(self._caption.turn_text)
        if (outcome := self._caption.outcome) and outcome.lower() != str(game.outcome()).lower():
            self._caption.comments.append(outcome)  # as after a repetition, which a position cannot show
        if turn is None and not game.outcome():
            self._assume(f"player {game.turn + 1} (seat {seat_letter(game.turn)}) is to move", "turn")
        if number is None and rules.options["vacate"] and not game.outcome() and game != Game(rules):
            self._assume("this is move 1, which matters under vacate", "move_number")
        return game


def _is_start(armies: list[set[str]], homes: list[set[str]]) -> bool:
    """The players after the first may sit in any order."""
    return len(armies) == len(homes) and armies[0] == homes[0] and all(army in homes for army in armies)


def _share_of_the_way(rules: Rules, seat: int, army: set[str]) -> float:
    def centre(squares: Sequence[str] | set[str]) -> complex:
        across = complex(0.5, 0.75**0.5) if rules.star else 1j
        return sum(x + y * across for x, y in map(rules.xy, squares)) / len(squares)

    home, goal = centre(rules.home(seat)), centre(rules.goal(seat))
    return ((centre(army or rules.home(seat)) - home) / (goal - home)).real
