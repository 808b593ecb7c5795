"""Seeded games of the reference, steered so that they finish, and the means to hold the core against them."""

import random
from contextlib import suppress
from functools import cache

import pytest

import halma
import reference
from reference import PASS, SEATS


def runs_here(kernel):
    with pytest.MonkeyPatch.context() as patch, suppress(halma.ArgumentError):
        patch.setenv("HALMA_SIMD", kernel)
        return halma.Rules("halma")._core.kernel == kernel
    return False


KERNELS = list(filter(runs_here, ["avx512", "avx2", "portable"]))


@cache
def rules_on(kernel, variant):
    """The kernel "auto" is the fastest one that this processor has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HALMA_SIMD", kernel)
        return halma.Rules(variant)


def names(variant, squares):
    return tuple(variant.board.names[square] for square in sorted(squares, key=lambda square: square[::-1]))


def move_text(variant, move):
    return "pass" if move == PASS else "-".join(variant.board.names[square] for square in move)


def outcome_of(position):
    return position.reason and halma.Outcome(position.winners, position.places(), halma.Reason(position.reason))


def assert_same(game, position):
    fen = reference.write_fen(position)
    assert game.fen() == fen
    assert (game.turn, game.move_number, game.outcome()) == (position.turn, position.number, outcome_of(position)), fen
    expected = sorted(move_text(position.variant, move) for move in position.moves)
    assert sorted(map(str, game.legal_moves())) == expected, fen


def assert_refused(game, move, cause, error=halma.MoveError):
    """The move raises an error that matches `cause`, and the game stays as it was."""
    before = game.copy()
    for call in (game.push, game.path):
        with pytest.raises(error, match=cause):
            call(move)
    assert not game.is_legal(move)
    assert game == before
    assert (game.fen(), game.key(), game.legal_moves()) == (before.fen(), before.key(), before.legal_moves())


def random_variant(chance, sizes=(4, 5, 6, 7, 8, 9, 11, 15, 16)):
    """Well-formed text, which the rules may refuse."""
    star = chance.random() < 0.12
    players = chance.choice([1, 2, 3, 4, 6] if star else [1, 2, 2, 3, 3, 4, 4, 4])
    options = {"players": players, "first": chance.choice(SEATS[:players])}
    if not star:
        options["size"] = chance.choice(sizes)
        options["pieces"] = chance.choice([1, 2, 3, 3, 4, 6, 6, *reference.CAMP_WIDTHS])
    rare = {"teams": "true", "play_on": "true", "win": "filled", "lock_goal": "true"}
    rare |= {"vacate": options.get("pieces", 10) + chance.randrange(8), "max_moves": chance.randint(1, 60)}
    if not star:
        rare |= {"directions": chance.choice([4, 6]), "backward": "false", "forced_jump": "true", "leave_first": "true"}
    options |= {option: value for option, value in rare.items() if chance.random() < 0.3}
    settings = [f"{option}={value}" for option, value in options.items()]
    return ",".join(["chinese-checkers" if star else "halma", *settings])


def random_regional_variant(chance, **limits):
    """The same with camps of any shape, long hops, the star's options and Ugolki's endings."""
    preset, *settings = random_variant(chance, **limits).split(",")
    options = dict(setting.split("=") for setting in settings)
    if preset == "halma" and chance.random() < 0.7:
        widths = sorted(
            (chance.randint(1, chance.choice([2, 4, 7])) for _ in range(chance.randint(1, 5))), reverse=True
        )
        options["camp"] = "-".join(map(str, widths))
    if preset != "halma":
        options |= {"players": chance.randint(1, 6), "first": "A", "pieces": chance.choice([10, 10, 15])}
    likely = {"hops": "long"} | ({} if preset == "halma" else {"own_points": "true"})
    if int(options["players"]) == 2 or chance.random() < 0.1:
        likely |= {"equal_moves": "true", "count_at_limit": "true"}
    options |= {option: value for option, value in likely.items() if chance.random() < 0.6}
    return ",".join([preset, *(f"{option}={value}" for option, value in options.items())])


def random_board_variant(chance, **limits):
    """The same on stars of every size with any seats, and on oblong boards."""
    _, *settings = random_regional_variant(chance, **limits).split(",")
    options = dict(setting.split("=") for setting in settings)
    players = chance.choice([1, 2, 2, 2, int(options.pop("players"))])
    options["first"] = chance.choice(SEATS[:players])
    if chance.random() < 0.5:
        size = f"{chance.randint(4, 16)}x{options.get('size', 7)}"
        preset, options = "halma", options | {"size": size, "players": players}
    else:
        point, homes = chance.randint(2, 4), [0, *sorted(chance.sample(range(1, 6), players - 1))]
        board = {"point": point, "pieces": sum(range(point + chance.choice([1, 1, 2])))}
        board |= {"homes": "-".join(map(str, homes)), "own_points": chance.choice(["true", "false"])}
        kept = options.keys() - reference.variant.NOT_ON_THE_STAR - board.keys()
        preset, options = "chinese-checkers", board | {option: options[option] for option in sorted(kept)}
    return ",".join([preset, *(f"{option}={value}" for option, value in options.items())])


def mixed_variants(count, seed, draw=random_variant, **limits):
    chance, found = random.Random(seed), []
    while len(found) < count:
        text = draw(chance, **limits)
        with suppress(reference.Refused):
            reference.read_variant(text)
            found.append(text)
    return found


def distance(variant, one, other):
    dx, dy = one[0] - other[0], one[1] - other[1]
    # The straight-line part makes a piece prefer the middle of two equally short ways.
    return dx * dx + dy * dy + (dx * dy if len(variant.board.directions) == 6 else 0)


@cache
def goal_from_the_back(variant, seat):
    home = variant.home(seat)
    return sorted(variant.goal(seat), key=lambda square: (-sum(distance(variant, square, h) for h in home), square))


def racing_move(position, chance):
    """Heads for the deepest hole in the goal, and leaves the pieces behind that hole alone."""
    variant, seat = position.variant, position.turn
    goal = goal_from_the_back(variant, seat)
    filled = next((index for index, square in enumerate(goal) if position.pieces.get(square) != seat), 0)

    def progress(move):
        if move[0] in goal[:filled]:
            return -1e6
        before, after = (distance(variant, square, goal[filled]) ** 0.6 for square in move)
        return before - after + 2 * (move[1] == goal[filled]) + chance.random()

    return max(sorted(position.moves), key=progress)


def dawdling_move(position, chance):
    """Gets out of the others' way, but takes care not to arrive."""
    variant, seat = position.variant, position.turn
    home, goal = variant.home(seat), variant.goal(seat)
    if position.squares_of(seat) & home:
        back = goal_from_the_back(variant, seat)[0]

        def progress(move):
            before, after = (distance(variant, square, back) ** 0.5 for square in move)
            return (
                before - after + 3 * (move[0] in home) - 2 * (move[1] in home) - 3 * (move[1] in goal) + chance.random()
            )

        return max(sorted(position.moves), key=progress)
    camps = set().union(*map(variant.goal, range(variant.players)))
    return max(sorted(position.moves), key=lambda move: (move[0] in camps) - 2 * (move[1] in camps) + chance.random())


def random_move(position, chance):
    return chance.choice(sorted(position.moves))


def shuffling_move(position, chance):
    """Returns a piece to where it stood before this seat's last move."""
    earlier = position.previous
    while earlier and earlier.turn != position.turn:
        earlier = earlier.previous
    if earlier:
        then, now = earlier.squares_of(position.turn), position.squares_of(position.turn)
        if (back := (*(now - then), *(then - now))) in position.moves:
            return back
    return random_move(position, chance)


STYLES = {"r": racing_move, "d": dawdling_move, "x": random_move, "s": shuffling_move}


@cache
def playout(variant, styles="r", seed=0, most_plies=600):
    """The moves and positions of a game. Each seat takes a letter of `styles`, which repeats if it is short."""
    chance = random.Random(f"{variant} {styles} {seed}")
    moves, positions = [], [reference.start(reference.read_variant(variant))]
    while not (position := positions[-1]).reason and len(moves) < most_plies:
        style = STYLES[styles[position.turn % len(styles)]]
        move = PASS if PASS in position.moves else (random_move if chance.random() < 0.03 else style)(position, chance)
        moves.append(move)
        positions.append(position.play(move))
    return moves, positions


def scattered_fen(variant, chance):
    """A position that no game need reach: armies at home, in the goal, one short of it, anywhere, or absent."""
    pieces = {}
    for seat in chance.sample(range(variant.players), variant.players):
        kind = chance.choice(["home", "goal", "goal", "nearly", "nearly", "away", "away", "anywhere", "absent"])
        if kind == "absent" and (variant.vacate or chance.random() < 0.1):
            continue
        free = [square for square in variant.board.names if square not in pieces]
        chance.shuffle(free)
        liked = {"home": variant.home(seat), "goal": variant.goal(seat), "nearly": variant.goal(seat)}.get(kind, ())
        shunned = variant.home(seat) if kind == "away" else ()
        free.sort(key=lambda square: (square not in liked, square in shunned))
        skipped = kind == "nearly"
        pieces |= dict.fromkeys(free[skipped : skipped + variant.pieces], seat)
    near = chance.choice([1, variant.vacate, variant.vacate, variant.vacate, variant.max_moves])
    number = max(1, near + chance.randint(-1, 1))
    return reference.write_fen(reference.Position(variant, pieces, chance.randrange(variant.players), number))
