"""Trials of the review. The tests run them briefly, and bench/test_review.py at full size."""

import random

import halma

RANDOM = 0  # in place of a level


def played(variant, levels, seed, nodes):
    """A game between these levels. From level 7 the first move is one of the three best, so that the games differ."""
    game, chance = halma.Game(variant), random.Random(seed)
    engines = [level and halma.Engine(hash_mb=8, level=level, seed=chance.getrandbits(32)) for level in levels]
    while not game.outcome():
        if engine := engines[game.turn]:
            lines = 3 if game.move_number == 1 and levels[game.turn] >= 7 else 1
            game.push(chance.choice(engine.search(game, nodes=nodes, lines=lines).lines).move)
        else:
            game.push(chance.choice(game.legal_moves()))
    return game


def performances(variant, level, opponent, games, nodes, seed=0):
    """The level's (error rate, accuracy, level) in each game, from both seats in turn."""
    found = []
    for number in range(games):
        seat = number % 2
        levels = (opponent, level) if seat else (level, opponent)
        game = played(variant, levels, f"{seed} {level} {opponent} {number}", nodes)
        report = halma.review(game, halma.Engine(hash_mb=8), nodes=nodes)
        found.append((report.error_rate[seat], report.accuracy[seat], report.level[seat]))
    return found


def positions(game):
    replay = halma.Game(game.rules)
    for move in game.moves:
        yield replay
        replay.push(move)


def planted_mark(game, engine, nodes):
    """The review's mark, or "" for none, on the mildest move that loses two moves by a short search and a long one.

    It is None if there is no such move.
    """
    ranked = engine.search(game, depth=2, lines=len(game.legal_moves())).lines
    suspects = [line.move for line in ranked if ranked[0].score.lead - line.score.lead >= 1.8][:3]
    for limit in (nodes // 4, 4 * nodes):
        if not suspects:
            return None
        best = engine.search(game, nodes=limit).move
        first, *others = engine.search(game, nodes=limit, lines=4, moves={best, *suspects}).lines
        if first.score.plies_to_end:  # then leads do not say what is lost
            return None
        suspects = [line.move for line in others if first.score.lead - line.score.lead >= 2]
    if not suspects:
        return None
    planted = halma.Game(game.rules, game.fen())
    planted.push(suspects[0])
    return halma.review(planted, engine, nodes=nodes).moves[0].mark or ""


def planted_marks(games, nodes, most):
    """The marks on up to `most` planted losses in each of three kinds of position."""
    engine, marks = halma.Engine(hash_mb=16), {"ten behind": [], "close": [], "ten ahead": []}
    for game in games:
        for ply, position in enumerate(positions(game)):
            lead = engine.evaluate(position).lead
            kind = "ten behind" if lead <= -10 else "ten ahead" if lead >= 10 else "close" if abs(lead) < 3 else None
            is_wanted = kind and ply % 3 == 0 and len(marks[kind]) < most
            if is_wanted and (mark := planted_mark(position, engine, nodes)) is not None:
                marks[kind].append(mark)
    return marks
