"""Legal moves. `pieces` maps a square to its seat, and a move is a (start, end) pair of squares."""

from itertools import pairwise

PASS = (None, None)


def is_empty(variant, pieces, square):
    return square in variant.board.names and square not in pieces


def is_forward(variant, seat, start, end):
    return sum(variant.gain(seat, start, end)) > 0


def may_go(variant, seat, start, end):
    return variant.backward or sum(variant.gain(seat, start, end)) >= 0


def steps(variant, pieces, seat, start):
    neighbours = [(start[0] + dx, start[1] + dy) for dx, dy in variant.board.directions]
    return [end for end in neighbours if is_empty(variant, pieces, end) and may_go(variant, seat, start, end)]


def hops(variant, pieces, seat, start):
    """Maps each landing square of a single hop to the seat that is hopped over."""
    found = {}
    for dx, dy in variant.board.directions:
        for away in range(1, 9 if variant.hops == "long" else 2):
            if (over := (start[0] + away * dx, start[1] + away * dy)) not in pieces:
                continue
            stretch = [(start[0] + step * dx, start[1] + step * dy) for step in range(1, 2 * away + 1)]
            is_clear = all(square == over or is_empty(variant, pieces, square) for square in stretch)
            if is_clear and may_go(variant, seat, start, stretch[-1]):
                found[stretch[-1]] = pieces[over]
    return found


def without(pieces, square):
    return {other: owner for other, owner in pieces.items() if other != square}


def is_chain(variant, pieces, seat, path):
    lifted = without(pieces, path[0])
    return path[0] not in path[1:] and all(end in hops(variant, lifted, seat, start) for start, end in pairwise(path))


def chains(variant, pieces, seat, start, first_landings):
    """Maps each move that begins with one of the given hops to the fewest hops that it takes."""
    lifted = without(pieces, start)
    lengths = dict.fromkeys(first_landings, 1)
    queue = list(lengths)
    for square in queue:
        for end in hops(variant, lifted, seat, square):
            if end != start and end not in lengths:
                lengths[end] = lengths[square] + 1
                queue.append(end)
    return {(start, end): length for end, length in lengths.items()}


def forced_hops(variant, pieces, seat, start):
    if not variant.forced_jump or start not in variant.home(seat):
        return []
    return [
        end
        for end, hopped in hops(variant, pieces, seat, start).items()
        if hopped not in variant.team(seat) and is_forward(variant, seat, start, end)
    ]


def leave_first(variant, seat, moves):
    home = variant.home(seat)
    leaving = [(start, end) for start, end in moves if start in home and end not in home]
    within = [
        (start, end)
        for start, end in moves
        if start in home and end in home and min(variant.gain(seat, start, end)) >= 0
    ]
    outside = [(start, end) for start, end in moves if start not in home and end not in home]
    return leaving or within or outside


def legal_moves(variant, pieces, seat):
    """Maps each legal move to the number of squares that its shortest legal path lands on."""
    own = [square for square, owner in pieces.items() if owner == seat]
    forced = {start: forced_hops(variant, pieces, seat, start) for start in own}
    lengths = {}
    if any(forced.values()):
        for start in own:
            lengths |= chains(variant, pieces, seat, start, forced[start])
        moves = [move for move in lengths if is_forward(variant, seat, *move)]
    else:
        for start in own:
            lengths |= {(start, end): 1 for end in steps(variant, pieces, seat, start)}
            lengths |= chains(variant, pieces, seat, start, hops(variant, pieces, seat, start))
        moves = list(lengths)
    if variant.own_points:
        camps = variant.home(seat) | variant.goal(seat)
        foreign = set().union(*(point for point in variant.board.points if not point <= camps))
        moves = [(start, end) for start, end in moves if end not in foreign]
    if variant.lock_goal:
        goal = variant.goal(seat)
        moves = [(start, end) for start, end in moves if start not in goal or end in goal]
    if variant.leave_first:
        moves = leave_first(variant, seat, moves)
    return {move: lengths[move] for move in moves} or {PASS: 0}


def accepts_chain(position, path):
    """Whether two or more squares, written one after another, are a move."""
    if (path[0], path[-1]) not in position.moves:
        return False
    if len(path) == 2:
        return True
    return is_chain(position.variant, position.pieces, position.turn, path)
