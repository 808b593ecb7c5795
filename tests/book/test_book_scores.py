"""The back-up and the choice of searches, against plain versions, on books of made-up scores."""

import functools
import math
import random

import pytest

import halma
from halma import _core
from halma.move import from_code

# Two pieces on 16 squares meet again and again, so the books are full of transpositions, mirror images and cycles.
RULES = halma.Rules("halma,size=4,pieces=1")


def place(game, *more):
    """The same for a position and its mirror image, which exchanges files and ranks."""
    squares = [RULES.xy(square) for square in (*game.pieces(0), *game.pieces(1), *more)]
    return game.turn, tuple(min(squares, [(y, x) for x, y in squares]))


def after(game, move):
    following = halma.Game(RULES, game.fen())
    following.push(move)
    return following


def edge(game, move):
    """Where a move leads. Two moves of an asymmetric position can lead to mirror images, so it has the move too."""
    return place(after(game, move)), place(game, move.end)


class MadeUp:
    """Grows a book with random scores, and keeps them as {place: {edge: lead}}."""

    def __init__(self, seed, weight):
        self.chance, self.weight = random.Random(seed), weight
        self.builder = _core.BookBuilder(RULES._core)
        self.builder.grow_with(1, weight)
        self.leads, self.games, self.choices = {}, {}, {}

    def tasks(self, count):
        tasks = self.builder.next_tasks(halma.Game(RULES), count)
        return [(halma.Game(RULES, fen), list(map(from_code, moves))) for fen, moves in tasks]

    def search(self, game, moves):
        known = self.leads.setdefault(place(game), {})
        moves = [move for move in moves if not after(game, move).outcome()]
        chosen = self.chance.sample(moves, min(2, len(moves)))
        scored = [(move, min(known.values(), default=40) - self.chance.randrange(1, 60)) for move in chosen]
        self.builder.add_search(game, [(move._code, lead / 100, None, 0.5) for move, lead in scored], 1)
        known |= {edge(game, move): lead for move, lead in scored}
        self.games[place(game)] = game
        self.choices[place(game)] = len({edge(game, move) for move in game.legal_moves()})

    def grow(self, rounds):
        for _ in range(rounds):
            for game, moves in self.tasks(8):
                self.search(game, moves)

    def scores(self):
        """Minimax to a horizon so far off that only a cycle reaches it, where it counts as a draw."""
        values = dict.fromkeys(filter(self.leads.get, self.leads), 0)
        for _ in range(len(values) + 1):
            scores = {
                here: {move: -values.get(move[0], -lead) for move, lead in self.leads[here].items()} for here in values
            }
            values = {here: max([*moves.values(), *self.left_out(here)]) for here, moves in scores.items()}
        return scores

    def left_out(self, here):
        """The bound on the moves that have no score, if there are any."""
        return [min(self.leads[here].values())] if len(self.leads[here]) < self.choices[here] else []

    def priorities(self, plies):
        """Lincke's recursion over all lines of up to so many plies: the least cost of each position's next search."""
        scores, least = self.scores(), {}

        @functools.cache
        def visit(here, follower, cost, left):
            if here not in scores:
                least[here] = min(cost, least.get(here, math.inf))
                return
            options = [*scores[here].items(), *((None, lead) for lead in self.left_out(here))]
            best = max(score for _, score in options)
            for move, score in options:
                given_up = best - score
                if left == 0 or (given_up and here[0] == follower):
                    continue
                further = cost + 100 + self.weight * given_up
                if move is None:
                    least[here] = min(further, least.get(here, math.inf))
                else:
                    visit(move[0], follower, further, left - 1)

        for follower in (0, 1):
            visit(place(halma.Game(RULES)), follower, 0, plies)
        return least


@pytest.mark.parametrize("seed", range(6))
def test_scores_are_the_minimax_in_which_a_cycle_is_a_draw(seed, tmp_path):
    made = MadeUp(seed, weight=2)
    made.grow(25)
    (tmp_path / "made.book").write_bytes(made.builder.bytes())
    book, expected = halma.Book(tmp_path / "made.book"), made.scores()
    for here, moves in expected.items():
        game = made.games[here]
        listed = book.moves(game)
        assert {edge(game, one.move): round(100 * one.score.lead) for one in listed} == moves
        assert [one.score for one in listed] == sorted((one.score for one in listed), reverse=True)
    assert any(0 in moves.values() for moves in expected.values())
    assert len(expected) > 30


@pytest.mark.parametrize("weight", [0, 5, 50])
def test_the_next_searches_are_the_cheapest_drop_outs(weight):
    made = MadeUp(weight, weight)
    made.grow(2)  # by then every first move has its score
    for _ in range(12):
        tasks, priorities = made.tasks(24), made.priorities(plies=16)
        assert [priorities[place(game)] for game, _ in tasks] == sorted(priorities.values())[: len(tasks)]
        assert len(tasks) >= min(3, len(priorities))
        made.search(*tasks[0])


@pytest.mark.parametrize("variant", ["winther-4x4-6,pieces=2", "halma,size=5,pieces=1,backward=false"])
def test_a_small_game_is_built_until_it_is_solved(variant, tmp_path):
    book = halma.build_book(tmp_path / "all.book", variant, searches=10**6, nodes=300, workers=1)
    game, table = halma.Game(variant), halma.solve(variant)
    assert book.moves(game)[0].score.plies_to_end is not None
    waiting, seen = [game], set()
    while waiting:
        game = waiting.pop()
        verdicts = table.verdicts(game)
        for one in book.moves(game):
            if plies := one.score.plies_to_end:
                assert verdicts[one.move].result == ("win" if plies > 0 else "loss")
                assert verdicts[one.move].plies <= abs(plies)
            following = game.copy()
            following.push(one.move)
            if following.key() not in seen:
                seen.add(following.key())
                waiting.append(following)
    assert book.searches < 10**6
