import _thread
import random

import numpy as np
import pytest

import halma
from halma import Game, _core
from halma.reviews import ReviewedMove
from review_trials import RANDOM, performances, planted_marks, played

QUICK = {"nodes": 2_000}


def engine():
    return halma.Engine(hash_mb=1)


def random_game(variant, plies, seed=0):
    game, chance = Game(variant), random.Random(seed)
    while len(game.moves) < plies and not game.outcome():
        game.push(chance.choice(game.legal_moves()))
    return game


@pytest.fixture
def lapse():
    """A throws away a win in one, and B wins at once."""
    return next(halma.read_records(b"# variant halma,size=6,pieces=1\n6/4A1/6/6/1B4/6 A 1\ne5-d5 {mine} b2-a1"))


@pytest.mark.parametrize("variant", ["halma-8x8", "halma-teams", "halma-3p", "halma-8x8,players=1"])
def test_a_node_limit_repeats_exactly_even_with_a_used_engine(variant):
    game, used, seen = random_game(variant, 12), engine(), []
    first = halma.review(game, used, **QUICK, on_progress=seen.append)
    assert halma.review(game, used, **QUICK) == first
    assert tuple(seen) == first.moves
    assert tuple(one.move for one in first.moves) == game.moves
    for one in first.moves:
        assert one.loss >= 0
        assert 0 <= one.cost <= 1
        assert (one.best == one.move) == (one.loss == one.cost == 0)
    assert any(one.mark for one in first.moves)
    assert all(0 < accuracy <= 100 for accuracy in first.accuracy)


def test_a_solved_table_marks_exactly_the_moves_that_worsen_the_result(tmp_path):
    table, marks = halma.solve("halma,size=4,pieces=2", tmp_path / "small.table"), []
    for seed in range(6):
        game = random_game(table.rules, 10, seed)
        replay = Game(table.rules)
        for one in halma.review(game, halma.Engine(hash_mb=1, table=table), depth=1).moves:
            worsens = table.verdicts(replay)[one.move].result != table.probe(replay).result
            assert one.mark == ("blunder" if worsens else None)
            marks.append(one.mark)
            replay.push(one.move)
    assert set(marks) == {"blunder", None}


@pytest.mark.parametrize(
    ("variant", "best", "instead", "loss", "mark"),
    [
        ("halma", (0, None, 0.5), (-60, None, 0.3), 60, None),
        ("halma", (0, None, 0.5), (-60, None, 0.25), 60, "inaccuracy"),
        ("halma", (0, None, 0.5), (-100, None, 0.1), 100, "mistake"),
        ("halma", (0, None, 0.5), (-200, None, 0.005), 200, "blunder"),
        ("halma", (900, None, 1.0), (500, None, 0.9999), 400, "blunder"),
        ("halma", (1200, None, 1.0), (1110, None, 1.0), 90, None),
        ("halma", (-1000, None, 0.0), (-1100, None, 0.0), 100, "inaccuracy"),
        ("halma", (-1000, None, 0.0), (-1200, None, 0.0), 200, "mistake"),
        ("halma", (-200, None, 0.05), (-400, None, 0.002), 200, "mistake"),
        ("halma", (10, None, 0.7), (-10, None, 0.3), 20, None),
        ("halma", (100, 3, 1.0), (100, 9, 1.0), 300, "mistake"),
        ("halma", (-100, -8, 0.0), (-100, -4, 0.0), 200, "mistake"),
        ("halma", (-30, None, 0.4), (-50, -8, 0.0), 20, "blunder"),
        ("halma-4p", (0, None, 0.25), (-200, None, 0.003), 200, "blunder"),
        ("halma-teams", (0, None, 0.25), (-200, None, 0.003), 200, "mistake"),
        ("halma,players=1", (-300, 3, 1.0), (-400, 4, 1.0), 100, "mistake"),
    ],
)
def test_a_move_is_marked_for_its_loss_or_for_its_cost(variant, best, instead, loss, mark):
    assert _core.judge(_core.Rules(variant), best, instead)[::2] == (loss, mark)


def test_the_figures_tell_players_apart():
    variant, levels = "chinese-checkers,win=filled", (RANDOM, 2, 5, 9)
    found = [np.mean(performances(variant, level, 5, 4, 3_000), axis=0) for level in levels]
    rates, accuracies, estimates = map(list, zip(*found, strict=True))
    assert rates == sorted(rates, reverse=True)
    assert accuracies == sorted(accuracies)
    assert accuracies[0] < 40
    assert accuracies[-1] > 90
    assert all(abs(estimate - level) <= 1.5 for estimate, level in zip(estimates, levels, strict=True))


def test_a_loss_of_two_moves_is_marked_whoever_leads():
    games = (played("chinese-checkers,win=filled", (8, 1), seed, 3_000) for seed in range(8))
    for marks in planted_marks(games, 20_000, most=5).values():
        assert sum(map(bool, marks)) > len(marks) / 2  # such short searches can disagree on what a move loses


def judged(*moves):
    """A review of A's moves, each given as the lead before it, its loss and its cost."""
    move, line = halma.Move("b2", "d4"), lambda lead: halma.Line(move, halma.Score(lead), (move,))
    reviewed = [
        ReviewedMove(number, 0, move, halma.Score(lead - loss), line(lead), loss, cost, "mistake")
        for number, (lead, loss, cost) in enumerate(moves, 1)
    ]
    return halma.Review(halma.Record(Game()), tuple(reviewed))


def test_the_error_rate_is_the_mean_loss_without_the_freaks():
    report = judged((0, 1, 0), (-15, 0.5, 0), (-1, 0, 0))
    assert (report.error_rate, report.accuracy, report.level) == ((0.5, None), (40, None), (1, None))
    assert judged((0, 30, 0), (0, 0, 0)).error_rate[0] == 1
    assert judged((5, 1.5, 0), (0, 0, 0)).error_rate[0] == 0.5
    assert judged((0, 0, 0)).level[0] == 10


def test_the_move_that_loses_the_game_comes_before_a_larger_loss_after_it():
    report = judged((0, 1, 0.1), (0, 2, 0.5), (-10, 3, 0), (-20, 7, 0))
    assert [one.number for one in report.mistakes()] == [2, 4, 3, 1]
    assert (report.mistakes(0), report.mistakes(1)) == (report.mistakes(), [])


def test_the_table_and_the_rows_have_every_move():
    game = random_game("halma-8x8", 40)
    report = halma.review(halma.Record(game, {"A": "Ann\n\nLee"}), engine(), **QUICK)
    _, moves, worst, seats = (part.splitlines()[1:] for part in str(report).split("\n\n"))
    for one, text, row in zip(report.moves, moves, report.rows(), strict=True):
        assert f" {one.loss:.2f}" in text
        assert one.best == one.move or f"{one.best} ({one.best_line.score})" in text
        assert (row["move"], row["loss"], row["mark"]) == (str(one.move), one.loss, one.mark)
        assert Game(game.rules, row["fen"]).is_legal(row["best"])
        assert all(isinstance(value, str | int | float | None) for value in row.values())
    assert any(one.loss and not one.mark for one in report.moves)
    five_each = [one for seat in (0, 1) for one in report.mistakes(seat)[:5]]
    assert [text.split()[2] for text in worst] == [str(one.move) for one in five_each]
    assert seats[0].split()[-3:] == [f"{report.error_rate[0]:.3f}", str(report.level[0]), f"{report.accuracy[0]:.0f}%"]


def test_the_record_gets_marks_and_best_lines_once(lapse):
    before = halma.dumps(lapse)
    report = halma.review(lapse, engine(), **QUICK)
    annotated = report.to_record()
    blunder, better = annotated.root.children
    assert (blunder.mark, str(better.move), blunder.comment.split("\n")[0]) == ("??", "e5-f6", "mine")
    assert report.accuracy[0] < 35 < report.accuracy[1] == 100
    assert halma.dumps(lapse) == before
    assert halma.review(annotated, engine(), **QUICK).to_record() == annotated


def test_a_players_own_marks_and_lines_stay(lapse):
    lapse.root.children[0].mark = "!?"
    lapse.root.add("e5-f6")
    once = halma.review(lapse, engine(), **QUICK).to_record()
    blunder, own = halma.review(once, engine(), **QUICK).to_record().root.children
    assert (blunder.mark, own.comment) == ("!?", None)


def test_a_later_review_replaces_an_earlier_one_in_its_file(tmp_path):
    file, record = tmp_path / "game.halma", halma.Record(random_game("halma-8x8", 10))
    for depth in (1, 4):
        record = halma.review(record, engine(), depth=depth).to_record()
        halma.save(record, file, index=0)
    assert halma.dumps(halma.review(record.game, engine(), depth=4).to_record()) == file.read_text()


def test_a_game_without_moves():
    report = halma.review(Game(), engine())
    assert (report.moves, report.accuracy, report.to_record()) == ((), (None, None), halma.Record(Game()))


def test_ctrl_c_ends_a_review_and_frees_the_engine():
    used, seen = engine(), []

    def interrupt(one):
        seen.append(one)
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        halma.review(random_game("halma", 6), used, **QUICK, on_progress=interrupt)
    assert len(seen) == 1
    assert used.search(Game(), depth=1).depth == 1
