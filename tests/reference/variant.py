"""Presets, options and the combinations that are refused."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations

from reference.boards import square_board, star_board

SEATS = "ABCDEF"
CAMP_WIDTHS = {
    1: [1],
    2: [2],
    3: [2, 1],
    4: [2, 2],
    6: [3, 2, 1],
    9: [3, 3, 3],
    10: [4, 3, 2, 1],
    13: [4, 4, 3, 2],
    15: [5, 4, 3, 2, 1],
    19: [5, 5, 4, 3, 2],
    21: [6, 5, 4, 3, 2, 1],
}
SQUARE_CORNERS = {1: [0], 2: [0, 2], 3: [0, 1, 2], 4: [0, 1, 2, 3]}
STAR_POINTS = {1: [0], 2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 4], 6: [0, 1, 2, 3, 4, 5]}
TOWARD_GOAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
NOT_ON_THE_STAR = {"size", "pieces", "directions", "backward", "forced_jump", "leave_first"}
MOST_MOVES = 1_000_000_000


class Refused(Exception):
    """Input that the rules do not allow."""


def require(condition, what):
    if not condition:
        raise Refused(what)


@dataclass(frozen=True)
class Variant:
    star: bool = False
    size: int = 16
    pieces: int = 19
    directions: int = 8
    players: int = 2
    first: int = 0
    teams: bool = False
    backward: bool = True
    forced_jump: bool = False
    vacate: int = 0
    win: str = "all"
    lock_goal: bool = False
    leave_first: bool = False
    play_on: bool = False
    max_moves: int = 500

    @cached_property
    def board(self):
        return star_board() if self.star else square_board(self.size, CAMP_WIDTHS[self.pieces], self.directions)

    @cached_property
    def corners(self):
        return (STAR_POINTS if self.star else SQUARE_CORNERS)[self.players]

    def opposite(self, corner):
        count = len(self.board.camps)
        return (corner + count // 2) % count

    def home(self, seat):
        return self.board.camps[self.corners[seat]]

    def goal(self, seat):
        return self.board.camps[self.opposite(self.corners[seat])]

    def gain(self, seat, start, end):
        sign_x, sign_y = TOWARD_GOAL[self.corners[seat]]
        return sign_x * (end[0] - start[0]), sign_y * (end[1] - start[1])

    def team(self, seat):
        return {seat, (seat + 2) % 4} if self.teams else {seat}

    def clockwise_from(self, seat):
        return [(seat + offset) % self.players for offset in range(self.players)]


WINTHER = [(4, 6), (5, 6), (6, 6), (7, 6), (7, 10)] + [(size, pieces) for size in (8, 9, 10) for pieces in (6, 10, 15)]
PRESETS = {
    "halma": Variant(),
    "halma-3p": Variant(players=3),
    "halma-4p": Variant(players=4, pieces=13),
    "halma-teams": Variant(players=4, pieces=13, teams=True),
    "halma-8x8": Variant(size=8, pieces=10),
    "halma-10x10": Variant(size=10, pieces=15),
    **{
        f"winther-{size}x{size}-{pieces}": Variant(size=size, pieces=pieces, backward=False, forced_jump=True)
        for size, pieces in WINTHER
    },
    "csci561": Variant(win="filled", lock_goal=True, leave_first=True),
    "chinese-checkers": Variant(star=True, pieces=10),
    **{f"chinese-checkers-{players}p": Variant(star=True, pieces=10, players=players) for players in (3, 4, 6)},
}


def read_value(option, text):
    if option == "first":
        return SEATS.index(text)
    if option == "win":
        return text
    return {"true": True, "false": False}[text] if text.isalpha() else int(text)


@cache
def read_variant(text):
    """Reads well-formed text only: what is checked here is the rules, not the spelling."""
    preset, *settings = text.split(",")
    options = {option: read_value(option, value) for option, value in (setting.split("=") for setting in settings)}
    variant = replace(PRESETS["halma-8x8" if preset == "grasshopper" else preset], **options)
    if variant.star:
        require(not NOT_ON_THE_STAR & options.keys(), "an option of square boards")
        require(variant.players in STAR_POINTS, "players")
    else:
        check_square_board(variant)
    require(variant.first < variant.players, "first")
    require(1 <= variant.max_moves <= MOST_MOVES, "max_moves")
    require(variant.vacate == 0 or variant.pieces <= variant.vacate <= MOST_MOVES, "vacate")
    require(not variant.teams or variant.players == 4, "teams without four players")
    require(variant.teams + variant.play_on + (variant.win == "filled") <= 1, "two ways to end")
    return variant


def check_square_board(variant):
    require(4 <= variant.size <= 16, "size")
    require(variant.pieces in CAMP_WIDTHS, "pieces")
    require(variant.directions in (4, 6, 8), "directions")
    require(variant.players in SQUARE_CORNERS, "players")
    require(variant.directions != 6 or variant.players <= 2, "a rhombus for more than two")
    in_use = {*variant.corners, *map(variant.opposite, variant.corners)}
    camps = [variant.board.camps[corner] for corner in in_use]
    require(all(camp <= variant.board.names.keys() for camp in camps), "camps do not fit")
    require(not any(one & other for one, other in combinations(camps, 2)), "camps overlap")
    require(variant.players * variant.pieces < variant.size**2, "no empty square")
