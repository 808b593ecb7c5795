import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

import halma
from halma.records import Result

SMALL = {"variant": "halma-8x8", "searches": 150, "nodes": 500}


def played(variant, *moves):
    game = halma.Game(variant)
    for move in moves:
        game.push(move)
    return game


def tallies(book, game):
    return {str(one.move): (one.games, one.wins, one.draws, one.losses) for one in book.moves(game) if one.games}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return halma.build_book(tmp_path_factory.mktemp("book") / "whole.book", **SMALL, workers=1)


def test_it_records_its_search_and_scores_every_first_move(built):
    game = halma.Game("halma-8x8")
    assert built.searches == 150
    assert 500 * 150 <= built.nodes < 5000 * 150
    assert sorted(str(one.move) for one in built.moves(game) if one.score) == sorted(map(str, game.legal_moves()))


def test_a_leaf_has_the_score_of_a_new_engine(built):
    game = played("halma-8x8", *built.main_line()[:-1])
    leaves = {one.move: one.score.lead for one in built.moves(game)}
    images = [halma.Game("halma-8x8", image.fen()) for image in (game, game.mirrored())]
    searches = [halma.Engine().search(image, nodes=500, lines=3) for image in images]
    assert leaves[built.main_line()[-1]] in [line.score.lead for found in searches for line in found.lines]


def test_how_the_work_is_spread_changes_nothing(built, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        halma.build_book(tmp_path / "threads.book", **SMALL, executor=threads)
    halma.build_book(tmp_path / "processes.book", **SMALL, workers=2)
    assert {path.read_bytes() for path in tmp_path.glob("*.book")} == {built.path.read_bytes()}


def test_on_dask(built, tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with distributed.LocalCluster(**settings) as cluster:
        book = halma.build_book(tmp_path / "dask.book", **SMALL, scheduler=cluster.scheduler_address)
    assert book.path.read_bytes() == built.path.read_bytes()


def test_a_run_that_is_stopped_again_and_again_ends_the_same(built, tmp_path):
    calls = itertools.count(1)

    def interrupt(_):
        if next(calls) % 23 == 0:
            raise KeyboardInterrupt

    path, stops = tmp_path / "stopped.book", 0
    halma.build_book(path, **SMALL, time=1e-6, workers=1)
    assert 0 < halma.Book(path).searches < 5
    while halma.Book(path).searches < 150:
        try:
            halma.build_book(path, searches=150, workers=1, on_progress=interrupt)  # it remembers the nodes
        except KeyboardInterrupt:  # noqa: PERF203
            stops += 1
    assert stops > 5
    assert path.read_bytes() == built.path.read_bytes()


def test_a_larger_weight_gives_a_longer_main_line(tmp_path):
    wide, deep = (halma.build_book(tmp_path / f"{w}.book", **SMALL, weight=w, workers=1) for w in (0, 1000))
    assert len(wide.main_line()) <= 4 < len(deep.main_line())


def test_growth_below_a_line_is_backed_up_along_it(built, tmp_path):
    built.save(tmp_path / "more.book")
    line = played("halma-8x8", "a4-a5", "h5-h4", "a5-a6")
    assert not built.moves(line)
    book = halma.build_book(tmp_path / "more.book", searches=200, below=line, workers=1)
    assert len(book.moves(line)) == len(line.legal_moves())
    while line.moves:
        best, move = book.moves(line)[0].score, line.pop()
        assert [one.score.lead for one in book.moves(line) if one.move == move] == [-best.lead]


def test_games_meet_by_transposition_mirror_image_and_first_seat(tmp_path):
    won = halma.Record(played("halma", "b2-d4", "o15-m13", "a5-a6", "p12-p11", "b4-b6"))
    won.result = Result.resignation(won.game, 1)
    transposed = halma.Record(played("halma,win=filled", "a5-a6", "p12-p11", "b2-d4", "o15-m13", "b4-b6"))
    transposed.result = Result.resignation(transposed.game, 0)
    mirrored = halma.Record(played("halma", "b2-d4", "o15-m13", "e1-f1", "l16-k16", "d2-f2"))
    mirrored.result = Result((), "adjudication")
    unfinished = played("halma,first=B", "o15-m13", "b2-d4", "p12-p11", "a5-a6", "o13-o11")
    book = halma.add_to_book(tmp_path / "club.book", [won, transposed, mirrored, unfinished])
    assert book.games == 4
    assert tallies(book, played("halma", *won.game.moves[:4])) == {"b4-b6": (4, 1, 1, 1)}
    assert tallies(book, played("halma", *mirrored.game.moves[:4])) == {"d2-f2": (4, 1, 1, 1)}
    assert tallies(book, played("halma,first=B", *unfinished.moves[:4])) == {"o13-o11": (4, 1, 1, 1)}
    assert tallies(book, played("halma", "b2-d4")) == {"o15-m13": (3, 0, 1, 1)}
    first = book.moves(halma.Game("halma"))
    assert [(str(one.move), one.games, one.is_mirror_image, one.score) for one in first] == [
        ("b2-d4", 3, False, None),
        ("e1-f1", 1, False, None),
        ("a5-a6", 1, True, None),
    ]


def test_a_game_counts_once_and_only_for_its_first_plies(tmp_path):
    game = played("halma", "a5-a6", "p12-p11", "a6-a5", "p11-p12", "a5-a6", "o15-m13", "b2-d4")
    book = halma.add_to_book(tmp_path / "a.book", [game], plies=6)
    assert tallies(book, halma.Game("halma"))["a5-a6"] == (1, 0, 0, 0)
    assert not book.moves(played("halma", *game.moves[:6]))


def test_games_and_scores_keep_each_other(built, tmp_path):
    built.save(path := tmp_path / "both.book")
    start = halma.Game("halma-8x8")
    book = halma.add_to_book(path, [played("halma-8x8", *built.main_line())])
    assert {one.move: one.score for one in book.moves(start)} == {one.move: one.score for one in built.moves(start)}
    assert tallies(halma.build_book(path, searches=160, workers=1), start) == tallies(book, start) != {}


def test_refusals_leave_the_file_as_it_was(built, tmp_path):
    built.save(path := tmp_path / "kept.book")
    (notes := tmp_path / "notes.txt").write_text("mine")
    elsewhere = halma.Game("halma-8x8", played("halma-8x8", "a4-a5").fen())
    for call, message in [
        (lambda: halma.add_to_book(path, [halma.Game("halma-8x8"), halma.Game()]), "game 2 is of halma, but the book"),
        (lambda: halma.add_to_book(path, []), "no games"),
        (lambda: halma.build_book(path, "halma"), "a book for halma-8x8, not for halma"),
        (lambda: halma.build_book(path, below=elsewhere), "begins at the start"),
        (lambda: halma.build_book(notes, "halma"), "not a halma book"),
        (lambda: halma.build_book(tmp_path / "new.book"), "needs a variant"),
        (lambda: halma.build_book(tmp_path / "new.book", "halma-4p"), "for two players"),
        (lambda: halma.build_book("halma"), "is a shipped book"),
        (lambda: halma.build_book(path, workers=1, on_progress=lambda _: halma.build_book(path)), "another run"),
    ]:
        with pytest.raises(halma.HalmaError, match=message):
            call()
    assert (path.read_bytes(), notes.read_text()) == (built.path.read_bytes(), "mine")
    assert sorted(tmp_path.iterdir()) == [path, notes]
