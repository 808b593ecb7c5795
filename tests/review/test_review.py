import _thread
import random

import pytest

import halma
from halma import Game, _core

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


@pytest.mark.parametrize("variant", ["halma-8x8", "halma-teams", "chinese-checkers-3p", "halma-8x8,players=1"])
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
    ("variant", "best", "played", "loss", "mark"),
    [
        ("halma", (0, None, 0.5), (-60, None, 0.3), 60, None),
        ("halma", (0, None, 0.5), (-60, None, 0.25), 60, "inaccuracy"),
        ("halma", (0, None, 0.5), (-100, None, 0.1), 100, "mistake"),
        ("halma", (0, None, 0.5), (-200, None, 0.005), 200, "blunder"),
        ("halma", (900, None, 1.0), (500, None, 0.9999), 400, None),
        ("halma", (-200, None, 0.05), (-400, None, 0.002), 200, "mistake"),
        ("halma", (10, None, 0.7), (-10, None, 0.3), 20, None),
        ("halma", (100, 3, 1.0), (100, 9, 1.0), 300, None),
        ("halma", (-100, -8, 0.0), (-100, -4, 0.0), 200, None),
        ("halma", (-30, None, 0.4), (-50, -8, 0.0), 20, "blunder"),
        ("halma-4p", (0, None, 0.25), (-200, None, 0.003), 200, "blunder"),
        ("halma-teams", (0, None, 0.25), (-200, None, 0.003), 200, "mistake"),
        ("halma,players=1", (-300, 3, 1.0), (-400, 4, 1.0), 100, "mistake"),
    ],
)
def test_a_loss_is_weighed_by_the_expectation(variant, best, played, loss, mark):
    assert _core.judge(_core.Rules(variant), best, played)[::2] == (loss, mark)


def test_the_record_gets_marks_and_best_lines_once(lapse):
    before = halma.dumps(lapse)
    report = halma.review(lapse, engine(), **QUICK)
    annotated = report.to_record()
    played, better = annotated.root.children
    assert (played.mark, str(better.move), played.comment.split("\n")[0]) == ("??", "e5-f6", "mine")
    assert report.accuracy[0] < 10 < report.accuracy[1] == 100
    assert halma.dumps(lapse) == before
    assert halma.review(annotated, engine(), **QUICK).to_record() == annotated


def test_a_players_own_marks_and_lines_stay(lapse):
    lapse.root.children[0].mark = "!?"
    lapse.root.add("e5-f6")
    once = halma.review(lapse, engine(), **QUICK).to_record()
    played, own = halma.review(once, engine(), **QUICK).to_record().root.children
    assert (played.mark, own.comment) == ("!?", None)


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
