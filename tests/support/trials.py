"""Trials of the engine, with solved tables or finished games as the judge. bench/ runs them at full size."""

import itertools
import random
import re

import halma
from halma import Engine, Game

SHORT = 9  # plies
SOLVED_BOARDS = [
    "winther-4x4-6",
    "halma,size=5,pieces=3",
    "halma,size=7,pieces=2",
    "halma,size=5,pieces=4,directions=4",
    "halma,size=6,pieces=3,directions=6",
    "halma,size=6,pieces=3,backward=false,forced_jump=true",
]
SOLVED_VARIANTS = [f"{board},win={win}" for board in SOLVED_BOARDS for win in ("all", "filled")]

GAME_VARIANTS = [
    "halma",
    "halma,vacate=40",
    "csci561",
    "halma-8x8",
    "halma-10x10",
    "chinese-checkers",
    "chinese-checkers,lock_goal=true",
    "chinese-checkers,vacate=16",
    "winther-7x7-6",
    "winther-8x8-15",
    "winther-9x9-10",
    "winther-10x10-15",
    "halma,size=11,pieces=9,directions=4,backward=false,win=filled",
    "halma,size=8,pieces=9,directions=4",
    "halma,size=8,pieces=9,directions=4,vacate=40",
    "halma,size=9,pieces=10,directions=6",
    "halma,size=9,pieces=10,directions=6,win=filled",
    "halma,size=9,pieces=6,directions=6,backward=false",
    "halma,size=10,pieces=13,backward=false",
    "halma,size=10,pieces=10,directions=4,backward=false",
    "halma,size=12,pieces=21,lock_goal=true",
    "halma,size=12,pieces=19,directions=4,leave_first=true",
    "halma,size=9,pieces=9,forced_jump=true,lock_goal=true",
    "halma,size=8,pieces=4,first=B",
    "halma,size=13,pieces=15,directions=6,forced_jump=true,vacate=30",
    "halma,size=14,pieces=6,directions=4,win=filled",
    "halma-3p",
    "halma-4p,size=11,pieces=9",
    "halma-teams,size=12,pieces=10",
    "chinese-checkers-3p",
]
OTHER_DUELS = [
    "ugolki",
    "ugolki-3x4",
    "ugolki-4x4",
    "super-halma",
    "super-chinese-checkers",
    "chinese-checkers-15",
    "chinese-checkers-81",
]
# On these crowded boards, good play often ends in a blockade.
BLOCKADES = ["winther-4x4-6", "winther-5x5-6", "ugolki-4x4"]


def without_spoiling(preset):
    """Under the plain rules the loser of a duel can draw by staying at home."""
    return f"{preset},win=filled" if halma.Rules(preset).players == 2 and not preset.startswith("ugolki") else preset


def engine(**settings):
    return Engine(**{"hash_mb": 1, "seed": 1, **settings})


def replay(game, moves):
    ahead = game.copy()
    for move in moves:
        ahead.push(move)
    return ahead


def opened(variant, seed, rounds=2):
    game, lot = Game(variant), random.Random(seed)
    for _ in range(rounds * game.rules.players):
        if not game.outcome():
            game.push(lot.choice(game.legal_moves()))
    return game


def play_out(game, choose):
    while not game.outcome():
        game.push(choose(game))
    return game.outcome()


def fen_of(armies, number=60, size=16):
    owners = {square: "AB"[seat] for seat, army in enumerate(armies) for square in army}
    files = "abcdefghijklmnop"[:size]
    rows = ("".join(owners.get(f"{file}{rank}", ".") for file in files) for rank in range(size, 0, -1))
    return re.sub(r"\.+", lambda empties: str(len(empties[0])), "/".join(rows)) + f" A {number}"


def costs_of_depths(game, **limits):
    """The nodes that each depth takes, the last perhaps unfinished."""
    totals = [0]
    last = engine(hash_mb=16).search(game, **limits, on_progress=lambda found: totals.append(found.nodes))
    return [later - earlier for earlier, later in itertools.pairwise([*totals, last.nodes]) if later > earlier]


def placed_at_random(table, wanted, count, seed=0):
    """Live positions whose verdict is `wanted`. A board that has too few gives fewer."""
    rules, lot = table.rules, random.Random(f"{table.rules} {seed}")
    squares, pieces = rules.squares, len(rules.home(0))
    size = rules.xy(squares[-1])[0] + 1

    def placements():
        for _ in range(2000 * count):
            chosen = lot.sample(squares, 2 * pieces)
            yield Game(rules, fen_of([chosen[:pieces], chosen[pieces:]], 20, size))

    return itertools.islice((game for game in placements() if not game.outcome() and wanted(table.probe(game))), count)


def is_short(verdict):
    return verdict.result != "draw" and verdict.plies <= SHORT


def is_draw(verdict):
    return verdict.result == "draw"


def fault(table, game, found):
    """What is wrong with the search's answer, if anything."""
    truth, played = table.probe(game), table.verdicts(game)[found.move]
    if (plies := found.score.plies_to_end) and halma.Verdict("win" if plies > 0 else "loss", abs(plies)) != played:
        return f"{game.fen()}: {found.move} {found.score}, but it is a {played}"
    if played.result != truth.result and (is_short(truth) or is_short(played)):
        return f"{game.fen()}: {found.move} turns a {truth} into a {played}"
    return None


def against_level(variant, level, seed, nodes=20_000):
    """The finished game of the full engine against a level, and the engine's seat. Partners play alike."""
    game = Game(variant)
    seat, teams = seed % game.rules.players, "teams" in variant
    full, weak = engine(), engine(level=level, seed=seed)
    ours = {seat, (seat + 2) % 4} if teams else {seat}
    play_out(game, lambda game: (full if game.turn in ours else weak).search(game, nodes=nodes).move)
    return game, seat


def between_levels(variant, levels, seed, nodes=20_000):
    game = Game(variant)
    players = [engine(level=levels[seat % 2], seed=seed + seat) for seat in range(game.rules.players)]
    play_out(game, lambda game: players[game.turn].search(game, nodes=nodes).move)
    return game
