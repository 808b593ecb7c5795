"""The processor time of each call of the Python package. test_calls.py runs this, in any build."""

import pickle
import sys
import time
import timeit

import halma

# Where a call's name is not its statement.
CALLS = {
    "Game(text)": "Game(variant)",
    "Game(text, fen)": "Game(variant, fen)",
    "Game.from_pieces": "Game.from_pieces(variant, armies)",
    "Game.from_array": "Game.from_array(variant, cells)",
    **{name: f"game.{name}" for name in ("rules", "turn", "move_number", "moves")},
    **{name: f"game.{name}()" for name in ("copy", "history", "legal_moves", "forward_moves", "fen", "first_fen")},
    **{name: f"game.{name}()" for name in ("key", "mirrored", "to_array", "outcome", "awaits_last_reply")},
    **{name: f"game.{name}(0)" for name in ("pieces", "bitboard", "distance_to_go", "has_finished", "moves_made")},
    **{name: f"game.{name}(move)" for name in ("is_legal", "path")},
    **{name: f"game.{name}(square)" for name in ("piece_at", "moves_from")},
    **{name: f"game.{name}" for name in ("perft(2)", "divide(2)")},
    "is_jump_forced": "game.is_jump_forced()",
    "onward_hops": "game.onward_hops([square])",
    "parse_move": "game.parse_move(text)",
    "push, pop": "game.push(move); game.pop()",
    "push(text), pop": "game.push(text); game.pop()",
    "a perft 2 in Python": "for one in game.legal_moves(): game.push(one); game.legal_moves(); game.pop()",
    "key(canonical)": "game.key(canonical=True)",
    "playouts(10)": "game.playouts(10, seed=1)",
    "game == game": "game == twin",
    "str(game)": "str(game)",
    "pickle round trip": "pickle.loads(pickle.dumps(game))",
    "describe(game)": "halma.describe(game)",
    "Move(start, end)": "Move('b2', 'd4')",
    **{name: name for name in ("str(move)", "hash(move)", "move.start", "move.start_index", "move.is_pass")},
    "all moves' xy": "[(xy(one.start), xy(one.end)) for one in moves]",
    "all moves' centres": "rules.centres[[one.start_index for one in moves] + [one.end_index for one in moves]]",
    "Rules(text)": "Rules(variant)",
    **{f"rules.{name}": f"rules.{name}" for name in ("players", "squares", "options", "home(0)", "for_match()")},
    **{f"rules.{name}": f"rules.{name}" for name in ("centres", "neighbours", "steps_to_goal(0)")},
    "rules.xy": "rules.xy(square)",
    "Engine(hash_mb=1)": "Engine(hash_mb=1)",
    "evaluate": "engine.evaluate(game)",
    "evaluate_moves": "engine.evaluate_moves(game)",
    "search(depth=1)": "engine.search(game, depth=1)",
    "reset, search(nodes=5000)": "engine.reset(); engine.search(game, nodes=5000)",
    "write a record": "halma.dumps(game)",
    "read a record": "halma.loads(record)",
    "svg.board": "halma.svg.board(game)",
    "svg.animation": "halma.svg.animation(game)",
}


def nanoseconds(statement, names):
    """The best of five batches of about 2 ms. A slow call is run fewer times."""
    timer, count = timeit.Timer(statement, globals=names, timer=time.thread_time), 1
    timer.timeit(1)
    while (seconds := timer.timeit(count)) < 0.001:
        count *= 4
    return 1e9 * min([seconds, *timer.repeat(4 if seconds < 0.05 else 0, count)]) / count


def main(variant, played):
    game = halma.Game(variant)
    for text in played.split():
        game.push(text)
    moves = game.legal_moves()
    move = max(moves, key=lambda one: len(game.path(one)))
    names = {"halma": halma, "pickle": pickle} | {
        name: getattr(halma, name) for name in ("Engine", "Game", "Move", "Rules")
    }
    names |= {"variant": variant, "game": game, "twin": game.copy(), "rules": game.rules, "xy": game.rules.xy}
    names |= {"fen": game.fen(), "cells": game.to_array(), "armies": [game.pieces(0), game.pieces(1)]}
    names |= {"moves": moves, "move": move, "text": str(move), "square": move.start}
    names |= {"engine": halma.Engine(hash_mb=1), "record": halma.dumps(game)}
    for name, statement in CALLS.items():
        try:
            print(name, nanoseconds(statement, names), sep="\t")
        except (AttributeError, TypeError) as error:  # noqa: PERF203
            print(f"this build lacks {name}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
