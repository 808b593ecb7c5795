"""A game on the star as OpenSpiel prints its actions."""

import itertools

from halma.errors import ArgumentError
from halma.game import Game
from halma.records._views import symmetries, views
from halma.rules import Rules


def openspiel_text(game: Game) -> str:
    """One action to a line: 3->14 is a step, 5=>16 a hop, and Pass ends a chain that could go on."""
    rules = game.rules
    if not rules.star or rules.players == 1:
        raise ArgumentError(f"OpenSpiel's numbering is for a star with several players, and {rules} is not one")
    # Hole 0 is a1. OpenSpiel draws it at the top, with the seats clockwise, so the rows run from right to left. Where
    # the seats are symmetric that makes no difference, and the holes keep the order of `rules.squares`.
    view = views(rules)[0 if len(symmetries(Game(rules))) > 1 else 1]
    numbers = {square: index for index, square in enumerate(view.squares)}
    position = Game(rules, game.first_fen())
    lines = [f"# variant {rules}", f"# numbering a1=0 a2={numbers['a2']}"]
    lines += [] if position == Game(rules) else [position.fen()]
    for move in game.moves:
        path = position.path(move)
        position.push(move)
        is_step = len(path) == 2 and rules.xy(path[1]) in _around(rules, path[0], 1)
        lines += [f"{numbers[a]}{'->' if is_step else '=>'}{numbers[b]}" for a, b in itertools.pairwise(path)]
        if not path or (not is_step and _can_hop_on(position, path)):
            lines.append("Pass")
    return "\n".join([*lines, *([] if game.moves else ["*"])]) + "\n"


def _around(rules: Rules, square: str, distance: int) -> list[tuple[int, int]]:
    x, y = rules.xy(square)
    return [(x + distance * dx, y + distance * dy) for dx, dy in itertools.permutations((-1, 0, 1), 2)]


def _can_hop_on(game: Game, path: list[str]) -> bool:
    rules = game.rules
    pieces = {rules.xy(square) for seat in range(rules.players) for square in game.pieces(seat)}
    free = {rules.xy(square) for square in rules.squares if square not in path} - pieces
    lines = zip(_around(rules, path[-1], 1), _around(rules, path[-1], 2), strict=True)
    return any(hurdle in pieces and landing in free for hurdle, landing in lines)
