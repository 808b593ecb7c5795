"""One object of each public class that has any, made afresh. None depends on what a search finds."""

from pathlib import Path

import numpy as np

import halma
from halma import basilinda, envs, proofs
from halma.book import BookMove
from halma.match import Player
from halma.match._results import Forfeit, PlayedGame, Sprt, Standing, TimeUsed
from halma.match._standings import Rating
from halma.records import Entry, Result
from halma.reviews import ReviewedMove
from halma.tables import Cost, Counts, Progress

DATA = Path(__file__).parents[1] / "data"
TINY = "winther-4x4-6,pieces=2"  # the variant of the sample table
SIX_MEN = "C 3 . C 2 . 1 C ."
SIX_OTHERS = "2 C C . 1 C 1 . 2"


def game():
    played = halma.Game(TINY)
    for move in ("a1-c1", "d4-b4"):
        played.push(move)
    return played


def table():
    return halma.Table(DATA / "table_v1.table")


def line():
    return halma.Line(halma.Move("b1", "d1"), halma.Score(1.5, 7), (halma.Move("b1", "d1"), halma.Move(None, None)))


def reviewed_move():
    best = halma.Line(halma.Move("a1", "a2"), halma.Score(1.5, 7), (halma.Move("a1", "a2"),))
    return ReviewedMove(1, 0, halma.Move("a1", "c1"), halma.Score(-0.5, -4), best, 2.0, 1.0, "blunder")


def node():
    return halma.Record(game()).root.add("a1-a2")


def played_game():
    forfeit, times = Forfeit(1, "timeout", "no move in 5 s"), (TimeUsed(1, 0.25, 0.25), TimeUsed(1, 5.0, 5.0))
    return PlayedGame(1, (0, 1), ("a1-c1", "d4-b4"), ("b1-d1",), (0,), "forfeit", forfeit, times)


def standing():
    return Standing("engine", 1, 0, 0, 0, 1.0, (0.2, 1.0), TimeUsed(1, 0.25, 0.25))


def rating():
    return Rating("engine", 1.0, 95.5, (-180.0, 371.0), 1, 0, 0, 0, TimeUsed(1, 0.25, 0.25))


def tournament():
    crosstable = {"engine": {"bot": (1, 0, 0)}, "bot": {"engine": (0, 0, 1)}}
    return halma.TournamentResult(TINY, 7, ("engine", "bot"), (rating(),), crosstable, (played_game(),), 2, 0)


def battles():
    fought = basilinda.Game((18, 12))
    fought.play(SIX_MEN, SIX_OTHERS)
    return fought


def batch():
    games = envs.Batch(TINY, games=2, seed=3)
    games.step([games.encoding.action(halma.Game(TINY), move) for move in ("a1-c1", "a1-a2")])
    return games


def halma_env():
    environment = envs.env(TINY, render_mode="ansi")
    environment.step(environment.encoding.action(environment.game, "a1-c1"))
    return environment


def single_agent():
    environment = envs.single_agent(TINY, first_move, seat=0, actions="squares", render_mode="ansi")
    environment.reset(seed=1)
    return environment


def first_move(game):
    return game.legal_moves()[0]


def basilinda_env():
    environment = envs.basilinda_env((18, 12), max_moves=9, render_mode="ansi")
    environment.step({"player_0": 0, "player_1": 38807})
    return environment


# By the name under which `halma` exports the class. The rest are only ever returned, so they have no such name.
SPECIMENS = {
    "Book": lambda: halma.Book("halma"),
    "Clock": lambda: halma.Clock(60, 0.5, 40),
    "Engine": lambda: halma.Engine(2, 1, level=9, seed=5, evaluation="classic"),
    "Game": game,
    "Line": line,
    "MatchResult": lambda: halma.MatchResult(TINY, 7, 2, (standing(), standing()), (played_game(),), Sprt(0, 10), 0),
    "Move": lambda: halma.Move("b1", "d1"),
    "Outcome": lambda: halma.Outcome((1,), (2, 1), halma.Reason.VACATE),
    "Proof": lambda: halma.Proof(DATA / "proof_v1.proof"),
    "Reason": lambda: halma.Reason.MOVE_LIMIT,
    "Record": lambda: halma.Record(game(), {"A": "Ann"}, {1: "a hop"}, Result.resignation(game(), 0)),
    "Review": lambda: halma.Review(halma.Record(game()), (reviewed_move(),)),
    "Rules": lambda: halma.Rules(TINY),
    "Score": lambda: halma.Score(1.5, 7),
    "SearchResult": lambda: halma.SearchResult(*vars(line()).values(), 3, 400, 0.5, (line(),)),
    "Table": table,
    "TournamentResult": tournament,
    "Transfer": lambda: halma.Transfer(
        [halma.Move("c3", "d4")], True, 1, halma.Rules("halma,size=4,pieces=1,players=1"), "4/2A1/4/4 A 1"
    ),
    "Verdict": lambda: halma.Verdict("win", 25),
    "basilinda.Battle": lambda: battles().battles[0],
    "basilinda.Game": battles,
    "basilinda.Opponent": lambda: basilinda.Opponent("easy", seed=1),
    "basilinda.Outcome": lambda: basilinda.Outcome((1,)),
    "basilinda.Placement": lambda: basilinda.Placement(SIX_MEN),
    "envs.Advice": lambda: envs.Advice(np.array([3]), np.float32([1.5]), np.float32([0.75])),
    "envs.Batch": batch,
    "envs.Encoding": lambda: envs.Encoding(TINY),
    "envs.Step": lambda: batch().observe(),
    "match.Player": lambda: Player("engine", name="quick", depth=2, options={"hash_mb": 1}),
    "records.Entry": lambda: Entry(halma.Record(game()), "csci561", 2, True, ["A is to move"], "GAME", 9.5),
    "records.Node": node,
    "records.Result": lambda: Result.forfeit(game(), 1, "out of time"),
    "training.Progress": lambda: halma.training.Progress(Path("a.weights"), 3, 0.5, 1.5, 40.0),
    "BasilindaEnv": basilinda_env,
    "BookMove": lambda: BookMove(halma.Move("b1", "d1"), halma.Score(1.5, 7), 4, 2, 1, 0, "a name", False),
    "BoundedVerdict": lambda: proofs.BoundedVerdict("win", 31),
    "Cost": lambda: Cost(4, 3, 2, 1, "4 positions"),
    "Counts": lambda: Counts(4, 3, 2, 1),
    "Forfeit": lambda: played_game().forfeit,
    "HalmaEnv": halma_env,
    "PlayedGame": played_game,
    "Progress": lambda: Progress("solving", 0.5, 3),
    "ProofProgress": lambda: proofs.Progress("searching", "win", 900, 800, 0.25, 1.5),
    "Rating": rating,
    "ReviewedMove": reviewed_move,
    "SingleAgentEnv": single_agent,
    "Sprt": lambda: Sprt(0.0, 10.0, 3.0, 2.5, "H1"),
    "Standing": standing,
    "TimeUsed": lambda: TimeUsed(2, 0.75, 0.5),
}
