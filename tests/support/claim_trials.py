"""The engine's plies_to_end, judged by a plain minimax over Game. bench/ runs this trial at full size."""

import itertools
import math
import random

from halma import Game, Rules
from trials import engine, fen_of, replay


def forces_win(game, seat, plies):
    if outcome := game.outcome():
        return seat in outcome.winners

    def after(move):
        game.push(move)
        won = forces_win(game, seat, plies - 1)
        game.pop()
        return won

    return plies > 0 and (any if game.turn == seat else all)(map(after, game.legal_moves()))


def distance_to_end(game, move, most):
    """What plies_to_end should be for the move, if the game is decided within so many plies."""
    ahead = replay(game, [move])
    for plies in range(1, most + 1):
        for sign, seat in ((1, game.turn), (-1, 1 - game.turn)):
            if forces_win(ahead, seat, plies - 1):
                return sign * plies
    return None


def game_with_history(lot):
    """A small game in which the players have shuffled to and fro, with a deadline or the move limit not far off."""
    size, pieces, plies = lot.choice([4, 5]), lot.choice([1, 1, 2]), lot.randrange(10)
    now = 10 + plies // 2
    options = [
        f"size={size},pieces={pieces},directions={lot.choice([4, 4, 6])},first={lot.choice('AB')}",
        *lot.choice([[], ["win=filled"], ["equal_moves=true"]]),
        *lot.choice([[], [f"vacate={now + lot.randrange(6)}"], [f"vacate={now + lot.randrange(6)}"]]),
        *lot.choice([[], [f"max_moves={now + lot.randrange(7)},count_at_limit={lot.choice(['true', 'false'])}"]]),
    ]
    rules = Rules(",".join(["halma", *options]))
    # Long waits and repetitions come from fights round one corner.
    corner = rules.xy(lot.choice([rules.squares[0], rules.squares[-1]]))
    spread = lot.choice([1.5, 1.5, 20])
    squares = sorted(rules.squares, key=lambda square: math.dist(rules.xy(square), corner) + spread * lot.random())
    squares = lot.sample(squares[: 2 * pieces + 1], 2 * pieces)
    game = Game(rules, fen_of([squares[:pieces], squares[pieces:]], 10, size))
    while len(game.moves) < plies and not game.outcome():
        back = f"{game.moves[-2].end}-{game.moves[-2].start}" if len(game.moves) > 1 else None
        takes_back = back in map(str, game.legal_moves()) and lot.random() < 0.8
        game.push(back if takes_back else lot.choice(game.legal_moves()))
    return game


def claims(seed):
    """An endless series of games, each with a line that claims an end. One engine keeps its table for each game."""
    lot, player = random.Random(seed), engine()
    for game in (game_with_history(lot) for _ in itertools.count()):
        for _ in range(4):
            if game.outcome():
                break
            found = player.search(
                game, depth=lot.choice([2, 6, 8, 8]), nodes=lot.choice([500, 50_000, 50_000]), lines=4
            )
            yield from ((game.copy(), line) for line in found.lines if line.score.plies_to_end)
            game.push(lot.choice(found.lines).move)


def false_claims(count, seed):
    return [
        f"{game.rules} {game.fen()} after {' '.join(map(str, game.moves))}: {line.move} {line.score}"
        for game, line in itertools.islice(claims(seed), count)
        if distance_to_end(game, line.move, abs(line.score.plies_to_end)) != line.score.plies_to_end
    ]
