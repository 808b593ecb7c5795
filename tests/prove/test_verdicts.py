"""What `prove` says: against the tables, and against plain minimax where no table can go."""

import itertools
import random

import pytest

import halma
from claim_trials import forces_win
from halma import Game, Verdict
from halma.proofs import BoundedVerdict
from proof_trials import agrees, random_games, sample
from specimens import DATA

SMALL = [
    "winther-4x4-6",
    "winther-5x5-6,pieces=2",  # a camp of two has no mirror image
    "winther-4x4-6,pieces=3,directions=4,win=filled",
    "winther-4x4-6,directions=4",  # crowded, with many passes
    "halma,size=4,pieces=3",
    "halma,size=5,pieces=2,win=filled",
    "halma,size=4,pieces=3,forced_jump=true,directions=6",
    "csci561,size=4,pieces=3",
    "halma,size=5,pieces=2,hops=long,win=filled",
    "halma,size=7,pieces=1",  # its keys take two words
    "halma,size=4x5,pieces=3,win=filled",
    "winther-4x4-6,size=6x4,pieces=3",
]


@pytest.mark.parametrize("variant", SMALL)
def test_against_the_table_and_the_checker(variant, tmp_path):
    table = halma.solve(variant)
    for number, game in enumerate(sample(variant, 12)):
        path = tmp_path / str(number)
        found = halma.prove(game, threads=1, path=path)
        assert agrees(found, table.probe(game)), game.fen()
        assert agrees(halma.Proof(path).check(threads=1), table.probe(game)), game.fen()


@pytest.mark.parametrize(
    "variant",
    [
        "winther-6x6-6,pieces=2",
        "winther-5x5-6,pieces=3,win=filled,directions=6",
        "winther-7x7-6,pieces=2,directions=4,lock_goal=true",
        "halma,size=16,pieces=1",
        "halma,size=8,pieces=2",
        "csci561,size=8,pieces=2,directions=4",
        "winther-6x6-6,pieces=2,hops=long,forced_jump=false",
        "halma,size=5x11,pieces=2",
        "winther-6x6-6,size=9x5,pieces=2",
    ],
)
def test_the_race_bound_never_contradicts_a_table(variant, tmp_path):
    """A proof of a win in one holds next to nothing, so whatever else it knows comes from the bound."""
    table = halma.solve(variant)
    (easy,) = sample(variant, 1, lambda game: table.probe(game) == Verdict("win", 1))
    halma.prove(easy, path=tmp_path / "proof")
    proof, long_races = halma.Proof(tmp_path / "proof"), 0
    for game in itertools.islice(random_games(variant), 1500):
        if found := proof.probe(game):
            assert agrees(found, table.probe(game)), game.fen()
            long_races += found.plies > 3
    assert long_races > 0


def endings(variant, count):
    """Live positions that a few random moves have led away from the two armies standing in their goals."""
    rules, chance = halma.Rules(variant), random.Random(variant)
    while count:
        armies = [list(rules.goal(seat)) for seat in (0, 1)]
        for army in [*armies, *chance.choices(armies, k=chance.randrange(4))]:
            x, y = rules.xy(army.pop(chance.randrange(len(army))))
            near = [at for at in rules.squares if abs(rules.xy(at)[0] - x) + abs(rules.xy(at)[1] - y) in (1, 2, 3)]
            army.append(chance.choice([at for at in near if at not in armies[0] + armies[1]]))
        game = Game.from_pieces(rules, armies, turn=chance.randrange(2))
        if game.outcome() is None:
            count -= 1
            yield game


@pytest.mark.parametrize("options", ["", ",win=filled", ",own_points=true,lock_goal=true"])
@pytest.mark.parametrize("board", ["point=2,homes=0-1", "point=2,homes=0-4", "point=2", "point=3,homes=0-2"])
def test_small_stars_and_other_seats_against_minimax(board, options, tmp_path):
    """Where the homes do not face each other, a position's mirror image has another value, and no table can help."""
    short_ones = undecided = 0
    for number, game in enumerate(endings(f"chinese-checkers,{board}{options}", 25)):
        ends = ((plies, game.turn ^ (plies + 1) % 2) for plies in range(1, 5))
        plies = next((plies for plies, winner in ends if forces_win(game, winner, plies)), None)
        if plies is None:
            continue
        truth = Verdict("win" if plies % 2 else "loss", plies)
        # One ending leads the search astray, and so little memory makes it give up soon.
        if not (found := halma.prove(game, threads=1, memory_mb=4, path=tmp_path / str(number))):
            undecided += 1
            continue
        assert found == truth, game.fen()
        assert agrees(halma.Proof(tmp_path / str(number)).check(threads=1), truth), game.fen()
        short_ones += plies > 1
    assert short_ones > 0
    assert undecided <= 1


def minimax(game):
    """1, 0 or -1 for the seat to move, under all the rules, repetition included."""
    seat, best = game.turn, -1
    for move in game.legal_moves():
        game.push(move)
        end = game.outcome()
        value = -minimax(game) if end is None else (seat in end.winners) - (1 - seat in end.winners)
        game.pop()
        if (best := max(best, value)) == 1:
            break
    return best


@pytest.mark.parametrize("options", ["max_moves=4", "max_moves=4,equal_moves=true", "max_moves=4,vacate=2,first=B"])
def test_a_count_at_the_limit_against_minimax(options, tmp_path):
    variant, results = f"halma,size=4,pieces=2,directions=4,count_at_limit=true,{options}", set()
    for number, game in enumerate(sample(variant, 25, move_number=2)):
        if found := halma.prove(game, threads=1, path=tmp_path / str(number)):
            assert found.result == ("draw", "win", "loss")[minimax(game)], game.fen()
            assert halma.Proof(tmp_path / str(number)).check().result == found.result
            results.add(found.result)
    assert results == {"win", "draw", "loss"}


def test_waiting_for_the_limit_is_no_win_if_a_repetition_comes_first():
    """A leads by a piece in its goal, and can only pass. Given four moves, B repeats the position instead."""
    variant, fen = (
        "halma,size=6,camp=1-1,directions=6,backward=false,count_at_limit=true,max_moves=",
        "4AA/5B/5B/6/6/6 A 1",
    )
    assert (minimax(Game(f"{variant}3", fen)), minimax(Game(f"{variant}5", fen))) == (1, 0)
    reports = []
    assert halma.prove(Game(f"{variant}5", fen), on_progress=reports.append) is None
    assert reports[-1].stage == "given_up"


def test_a_deadline_ends_a_blockade():
    variant, fen = "halma,size=4,pieces=3", "2AB/3A/A3/1BB1 B 4"
    assert halma.prove(Game(variant, fen)) == Verdict("draw")
    assert halma.prove(Game(f"{variant},vacate=5", fen)).result == "loss"


def test_the_last_reply_of_equal_moves_draws():
    fen = "4/2A1/1B2/4 A 5"
    assert halma.prove(Game("halma,size=4,pieces=1", fen)) == Verdict("win", 1)
    assert halma.prove(Game("halma,size=4,pieces=1,equal_moves=true,backward=false", fen)) == Verdict("draw")


def test_a_race_on_the_full_board_needs_no_search(tmp_path):
    rules = halma.Rules("halma")
    goal, home = list(rules.goal(0)), list(rules.goal(1))
    own = [square for square in goal if square not in ("l15", "m14", "o12")] + ["j14", "k12", "n10"]
    opponent = [square for square in home if square not in ("e2", "d3", "c4", "b5")] + ["f4", "e5", "d6", "f5"]
    game, reports = Game.from_pieces(rules, [own, opponent], move_number=60), []
    found = halma.prove(game, threads=1, path=tmp_path / "proof", on_progress=reports.append)
    assert found.plies > 9
    assert reports[-1].nodes < 5000
    assert halma.Proof(tmp_path / "proof").check().result == found.result


def test_the_star():
    game = Game("chinese-checkers", "A/AA/AAA/AAA1/6A6/12/11/10/9/10/11/5B6/6B6/BB2/BBB/BB/B B 30")
    assert halma.Engine().search(game, depth=5).score.plies_to_end == -4
    assert halma.prove(game, threads=1) == Verdict("loss", 4)


def test_a_long_win_is_an_upper_bound_and_a_short_one_is_exact():
    long = halma.prove(Game("winther-5x5-6"), threads=1)
    assert (type(long), long.result, long.exact) == (BoundedVerdict, "win", False)
    assert str(long) == f"win in at most {long.plies}"
    assert long.plies >= 23
    short = halma.prove(Game("winther-5x5-6", "1AABA/2BAA/2B1A/1B3/B3B B 1"))
    assert (short, short.exact) == (Verdict("loss", 2), True)


def test_the_history_and_the_move_limit_are_ignored():
    game = Game("winther-4x4-6,max_moves=2")
    for move in ("b1-c2", "d3-b1"):
        game.push(move)
    assert halma.prove(game).result == halma.solve("winther-4x4-6").probe(game).result == "win"


@pytest.mark.parametrize("variant", ["halma-4p", "halma,players=1", "chinese-checkers-3p"])
def test_it_takes_two_players(variant):
    with pytest.raises(halma.VariantError, match="exactly two players"):
        halma.prove(Game(variant))


def test_a_finished_game_is_refused():
    with pytest.raises(halma.StateError, match="over"):
        halma.prove(Game("winther-4x4-6", "1AAA/B1AA/BB1A/BB1B B 1"))


def test_other_weights_guide_it_to_the_same_result():
    weights = DATA / "winther-4x4-6-v1.weights"
    assert halma.prove(Game("winther-4x4-6"), evaluation=weights).result == "win"
    with pytest.raises(halma.ArgumentError, match="do not fit winther-5x5-6"):
        halma.prove(Game("winther-5x5-6"), evaluation=weights)
