"""Presets, options and the combinations that are refused."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations

from reference.boards import TRIANGLE_ROWS, square_board, star_board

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
STAR_POINTS = {1: [0], 2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 4], 5: [0, 1, 2, 3, 4], 6: [0, 1, 2, 3, 4, 5]}
TOWARD_GOAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
NOT_ON_THE_STAR = {"size", "camp", "directions", "backward", "forced_jump", "leave_first"}
MOST_MOVES = 1_000_000_000


class Refused(Exception):
    """Input that the rules do not allow."""


def require(condition, what):
    if not condition:
        raise Refused(what)


@dataclass(frozen=True)
class Variant:
    star: bool = False
    size: tuple = (16, 16)
    point: int = 4
    homes: tuple = ()  # only where `players` alone would give others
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
    camp: tuple = ()  # only where `pieces` alone would give another
    hops: str = "short"
    own_points: bool = False
    equal_moves: bool = False
    count_at_limit: bool = False

    @cached_property
    def board(self):
        if self.star:
            return star_board(self.point, self.pieces)
        return square_board(*self.size, self.camp or CAMP_WIDTHS[self.pieces], self.directions)

    @cached_property
    def corners(self):
        return self.homes or (STAR_POINTS if self.star else SQUARE_CORNERS)[self.players]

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
        return {seat, self.corners.index(self.opposite(self.corners[seat]))} if self.teams else {seat}

    def clockwise_from(self, seat):
        return [(seat + offset) % self.players for offset in range(self.players)]


WINTHER = [(4, 6), (5, 6), (6, 6), (7, 6), (7, 10)] + [(size, pieces) for size in (8, 9, 10) for pieces in (6, 10, 15)]
UGOLKI = Variant(size=(8, 8), directions=4, vacate=40, equal_moves=True, max_moves=80, count_at_limit=True)
PRESETS = {
    "halma": Variant(),
    "halma-3p": Variant(players=3),
    "halma-4p": Variant(players=4, pieces=13),
    "halma-teams": Variant(players=4, pieces=13, teams=True),
    "halma-8x8": Variant(size=(8, 8), pieces=10),
    "halma-10x10": Variant(size=(10, 10), pieces=15),
    **{
        f"winther-{size}x{size}-{pieces}": Variant(size=(size, size), pieces=pieces, backward=False, forced_jump=True)
        for size, pieces in WINTHER
    },
    "csci561": Variant(win="filled", lock_goal=True, leave_first=True),
    "chinese-checkers": Variant(star=True, pieces=10),
    **{f"chinese-checkers-{players}p": Variant(star=True, pieces=10, players=players) for players in (3, 4, 5, 6)},
    "chinese-checkers-15": Variant(star=True, pieces=15),
    "chinese-checkers-81": Variant(size=(9, 9), pieces=10, directions=6, win="filled"),
    "super-chinese-checkers": Variant(star=True, pieces=10, hops="long"),
    "super-halma": Variant(size=(10, 10), hops="long", win="filled"),
    "ugolki": replace(UGOLKI, pieces=9),
    "ugolki-3x4": replace(UGOLKI, pieces=12, camp=(4, 4, 4)),
    "ugolki-4x4": replace(UGOLKI, pieces=16, camp=(4, 4, 4, 4)),
    "chinese-checkers-73": Variant(star=True, point=3, pieces=6),
    "diamond": Variant(star=True, point=3, pieces=10, players=3),
}
ALIASES = {"grasshopper": "halma-8x8", "corners": "ugolki"}


def read_value(option, text):
    if option == "first":
        return SEATS.index(text)
    if option in ("win", "hops"):
        return text
    if option == "size":
        sides = text.split("x")
        return int(sides[0]), int(sides[-1])
    if option in ("camp", "homes"):
        return tuple(map(int, text.split("-")))
    return {"true": True, "false": False}[text] if text.isalpha() else int(text)


def with_option(variant, option, value):
    if option == "pieces":
        return replace(variant, pieces=value, camp=())
    if option == "camp":
        require(min(value) > 0 and list(value) == sorted(value, reverse=True) and sum(value) <= 25, "camp")
        return replace(variant, pieces=sum(value), camp=() if list(value) in CAMP_WIDTHS.values() else value)
    if option == "point":
        require(value in (2, 3, 4), "point")
        return replace(variant, point=value, pieces=sum(range(value + 1)))
    if option == "players":
        return replace(variant, players=value, homes=())
    if option == "homes":
        require(value[0] == 0 and value[-1] <= 5 and list(value) == sorted(set(value)), "homes")
        return replace(variant, players=len(value), homes=value)
    return replace(variant, **{option: value})


@cache
def read_variant(text):
    """Reads well-formed text only: what is checked here is the rules, not the spelling."""
    preset, *settings = text.split(",")
    options = {option: read_value(option, value) for option, value in (setting.split("=") for setting in settings)}
    variant = PRESETS[ALIASES.get(preset, preset)]
    for option, value in options.items():
        variant = with_option(variant, option, value)
    if variant.star:
        require(not NOT_ON_THE_STAR & options.keys(), "an option of square boards")
        check_star(variant)
        if list(variant.homes) == STAR_POINTS[variant.players]:
            variant = replace(variant, homes=())
    else:
        require(not {"point", "homes"} & options.keys(), "an option of the star")
        check_square_board(variant)
    require(variant.first < variant.players, "first")
    require(1 <= variant.max_moves <= MOST_MOVES, "max_moves")
    require(variant.vacate == 0 or variant.pieces <= variant.vacate <= MOST_MOVES, "vacate")
    require(not variant.teams or variant.players == 4 or (variant.players == 6 and not variant.vacate), "teams")
    if variant.equal_moves or variant.count_at_limit:
        require(variant.players == 2 and not variant.play_on, "an ending for two")
    require(not variant.equal_moves or variant.win == "all", "equal_moves with win=filled")
    require(variant.hops == "short" or not variant.forced_jump, "long forced hops")
    require(variant.teams + variant.play_on + (variant.win == "filled") <= 1, "two ways to end")
    return variant


def check_star(variant):
    require(variant.players in STAR_POINTS, "players")
    rows = TRIANGLE_ROWS.get(variant.pieces)
    require(rows == variant.point or (rows == variant.point + 1 and variant.players <= 3), "pieces")
    require(not (variant.homes and variant.teams), "homes with teams")
    homes = map(variant.home, range(variant.players))
    require(not any(one & other for one, other in combinations(homes, 2)), "homes overlap")


def check_square_board(variant):
    files, ranks = variant.size
    require(4 <= files <= 16 and 4 <= ranks <= 16, "size")
    require(files == ranks or variant.players <= 2, "an oblong board for more than two")
    require(variant.camp or variant.pieces in CAMP_WIDTHS, "pieces")
    require(not variant.own_points, "own_points")
    require(variant.directions in (4, 6, 8), "directions")
    require(variant.players in SQUARE_CORNERS, "players")
    require(variant.directions != 6 or variant.players <= 2, "a rhombus for more than two")
    in_use = {*variant.corners, *map(variant.opposite, variant.corners)}
    camps = [variant.board.camps[corner] for corner in in_use]
    require(all(camp <= variant.board.names.keys() for camp in camps), "camps do not fit")
    require(not any(one & other for one, other in combinations(camps, 2)), "camps overlap")
    require(variant.players * variant.pieces < files * ranks, "no empty square")
