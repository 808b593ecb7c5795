"""Setting up a position, and the facts of games and rules."""

import pytest

import halma
import playouts
import reference

SMALL = "halma,size=7,pieces=2"


def steps_to(rules, goal):
    """By a breadth-first walk over the reference's board."""
    board = reference.read_variant(str(rules)).board
    steps = {square: 0 for square, name in board.names.items() if name in goal}
    for x, y in (queue := list(steps)):
        for dx, dy in board.directions:
            if (near := (x + dx, y + dy)) in board.names and near not in steps:
                steps[near] = steps[x, y] + 1
                queue.append(near)
    return {board.names[square]: count for square, count in steps.items()}


@pytest.mark.parametrize(
    "text", ["halma-8x8", "halma,size=7,pieces=3,players=4,play_on=true,vacate=4", "chinese-checkers-3p", "corners"]
)
def test_the_facts_of_a_whole_game_agree_with_the_reference(text):
    game, engine = halma.Game(text), halma.Engine(hash_mb=1, evaluation="classic")
    seats, first = range(game.rules.players), game.fen()
    steps = [steps_to(game.rules, game.rules.goal(seat)) for seat in seats]
    history = []
    while not game.outcome() and len(history) < 150:
        armies = [game.pieces(seat) for seat in seats]
        assert halma.Game.from_pieces(text, armies, game.turn, game.move_number).fen() == game.fen()
        for seat, army in enumerate(armies):
            assert game.distance_to_go(seat) == sum(steps[seat][piece] for piece in army)
            assert game.has_finished(seat) == (army in ((), game.rules.goal(seat)))
        move = engine.search(game, depth=1).move
        history.append((game.move_number, game.turn, "-".join(game.path(move)) or "pass"))
        game.push(move)
    assert (game.first_fen(), game.history()) == (first, history)


def test_an_army_that_wins_by_a_filled_goal_has_finished():
    game = halma.Game.from_pieces("halma,size=5,pieces=3,win=filled", [["e5", "d5", "c3"], ["e4", "b3", "c2"]], 1)
    assert [game.has_finished(0), game.distance_to_go(0), game.has_finished(1)] == [True, 0, False]


def test_pieces_start_a_game_with_the_first_seat_to_move():
    rules = halma.Rules("halma-4p,first=C")
    assert halma.Game.from_pieces(rules, (set(rules.home(seat)) for seat in range(4))) == halma.Game(rules)


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([["a6", "d6"]], "1 list of squares, but .* has 2 seats"),
        ([["a6", "d6"], ["a1", "A6"]], "two pieces stand on a6"),
        ([["a6", "h6"], ["a1", "b6"]], "h6"),
        ([["a6"], ["a1", "b6"]], "seat A has 1 piece"),
        (["a6", "d6"], "a list of squares"),
    ],
)
def test_impossible_pieces(pieces, cause):
    with pytest.raises(halma.HalmaError, match=cause):
        halma.Game.from_pieces(SMALL, pieces)


OTHER_BOARDS = playouts.mixed_variants(20, seed=5, draw=playouts.random_board_variant)


@pytest.mark.parametrize("text", [*halma.variants(), *playouts.mixed_variants(20, seed=5), *OTHER_BOARDS])
def test_the_options_spell_out_the_rules(text):
    rules = halma.Rules(text)
    base = "chinese-checkers" if rules.star else "halma"
    plain = halma.Rules(base).options
    changed = {name: value for name, value in rules.options.items() if value != plain[name]}
    if changed.get("camp"):
        changed.pop("pieces", None)
    if "point" in changed:  # which sets the pieces
        changed = {"point": changed["point"], **changed, "pieces": rules.options["pieces"]}
        del changed["size"]
    assert halma.Rules(",".join([base, *(f"{name}={value}" for name, value in changed.items())])) == rules
    assert halma.Game(rules).to_array().shape == (rules.height, rules.width)
    assert sorted(seat for team in rules.teams for seat in team) == list(range(rules.players * rules.options["teams"]))
