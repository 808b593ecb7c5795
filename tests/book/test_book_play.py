import io
import pickle

import pytest

import halma
from halma.match._openings import Openings


def ugi(*lines):
    said = []
    halma.serve_ugi(io.StringIO("".join(f"{line}\n" for line in lines)).readline, said.append, seed=1)
    return said


@pytest.mark.parametrize("name", halma.Book.SHIPPED)
def test_a_shipped_book_serves_new_games_and_either_first_seat(name):
    book, start = halma.Book(name), halma.Game(name)
    assert book.rules == start.rules
    scores = [one.score for one in book.moves(start)]
    assert len(scores) == len(start.legal_moves())
    for rules in start.rules.for_match(), halma.Rules(f"{name},first=B").for_match():
        game = halma.Game(rules)
        assert halma.Book.shipped(rules).rules == book.rules
        assert [one.score for one in book.moves(game)] == scores
        for move in book.main_line(game):
            game.push(move)
        assert len(game.moves) == len(book.main_line())


@pytest.mark.parametrize("variant", ["halma,pieces=13", "halma,lock_goal=true", "ugolki,max_moves=50", "halma-4p"])
def test_other_rules_are_refused(variant):
    assert halma.Book.shipped(variant) is None
    book = halma.Book("ugolki" if "ugolki" in variant else "halma")
    for call in book.moves, book.main_line, lambda game: halma.Engine(book=book).search(game, depth=1):
        with pytest.raises(halma.ArgumentError, match=f"the book is for {book.rules}, not for {variant}"):
            call(halma.Game(variant))


def test_the_named_openings_for_both_seats():
    book, game = halma.Book("chinese-checkers"), halma.Game("chinese-checkers")
    assert {str(one.move): one.name for one in book.moves(game) if one.name} == {
        "a4-f5": "cross caterpillar",
        "d4-h5": "cross caterpillar",
        "a4-e5": "sidewinder",
        "d4-i5": "sidewinder",
    }
    game.push("a4-f5")
    assert {str(one.move) for one in book.moves(game) if one.name == "cross caterpillar"} == {"a14-f13", "d14-h13"}
    assert not any(one.name for one in halma.Book("halma").moves(halma.Game("halma")))


def test_the_engine_plays_the_main_line_and_then_searches():
    book, game = halma.Book("ugolki"), halma.Game("ugolki")
    engine, line = pickle.loads(pickle.dumps(halma.Engine(hash_mb=1, book="ugolki"))), book.main_line()
    for ply in range(len(line)):
        found = engine.search(game, time=100)
        assert (found.pv, found.depth, found.nodes, found.score) == (line[ply:], 0, 0, book.moves(game)[0].score)
        game.push(found.move)
    assert engine.search(game, depth=2).depth == 2


def test_analysis_and_a_plain_search_use_no_book():
    game, engine = halma.Game("halma"), halma.Engine(hash_mb=1, book="halma")
    assert halma.Engine(hash_mb=1).search(game, depth=2).depth == 2
    assert engine.search(game, depth=2, lines=2).depth == 2
    assert engine.search(game, depth=2, moves=["a5-a6", "b2-d4"]).depth == 2
    with engine.analysis(game) as running:
        assert next(iter(running)).depth > 0


@pytest.mark.parametrize("variety", [0.01, 0.4, 100])
def test_variety_draws_all_the_moves_within_it_and_repeats_with_a_seed(variety):
    book, game = halma.Book("chinese-checkers"), halma.Game("chinese-checkers")

    def draws(seed):
        engine = halma.Engine(hash_mb=1, book=book, variety=variety, seed=seed)
        return [engine.search(game, depth=1).move for _ in range(200)]

    leads = {one.move: one.score.lead for one in book.moves(game)}
    assert set(draws(1)) == {move for move, lead in leads.items() if lead >= max(leads.values()) - variety - 1e-9}
    assert draws(1) == draws(1) != draws(2)


def test_the_book_never_repeats_a_position():
    book, game = halma.Book("halma"), halma.Game("halma")
    best = book.main_line()[0]
    for move in best, "p12-p11", halma.Move(best.end, best.start), "p11-p12":
        game.push(move)
    assert best in [one.move for one in book.moves(game)]
    assert best not in book.main_line(game)[:1]


def test_moves_that_are_known_only_from_games_are_not_played(tmp_path):
    game = halma.Game("halma")
    game.push("a5-a6")
    book = halma.add_to_book(tmp_path / "games.book", [game])
    assert halma.Engine(hash_mb=1, book=book).search(halma.Game("halma"), depth=1).depth == 1


def test_ugi(tmp_path):
    halma.Book("halma").save(tmp_path / "My Book")
    best = halma.Book("halma").main_line()[0]
    for value in "halma", f'"{tmp_path / "My Book"}"':
        said = ugi(f"setoption name Book value {value}", "go movetime 100000")
        assert said[0].startswith("info depth 0 ")
        assert said[1:] == [f"bestmove {best}"]
    assert "depth 1 " in ugi("setoption name Book value halma", "setoption name Book value <empty>", "go depth 1")[0]
    varied = ugi(
        "setoption name Book value halma", "setoption name Variety value 50", *["uginewgame", "go depth 1"] * 20
    )
    assert len({line for line in varied if line.startswith("bestmove")}) > 3
    assert "not a halma book" in ugi(f"setoption name Book value {__file__}")[0]


def match_openings(openings, **settings):
    players = ["engine,hash_mb=1"] * 2
    result = halma.play_match(players, "ugolki", depth=1, workers=1, openings=openings, **{"games": 8} | settings)
    return [game.opening for game in result.games[::2]]


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "wide"
    return halma.build_book(path, "ugolki", searches=300, nodes=500, weight=3, workers=1)


def test_a_match_draws_distinct_balanced_openings_from_a_book(wide):
    openings, positions = match_openings(wide, games=20), set()
    for opening in openings:
        game = halma.Game("ugolki")
        for move in opening:
            [score] = [one.score for one in wide.moves(game) if str(one.move) == move]
            game.push(move)
        assert len(opening) == 4
        assert 0.4 <= score.expectation <= 0.6
        positions.add(game.key(canonical=True))
    assert len(positions) == 10
    assert match_openings(wide.path) == openings[:4] != match_openings(wide, seed=1)
    assert {len(opening) for opening in match_openings("ugolki", opening_moves=1)} == {2}
    with pytest.raises(halma.ArgumentError, match="no balanced opening with 50 moves"):
        match_openings(wide, opening_moves=50)


def test_a_match_goes_on_after_its_book_has_changed(wide, tmp_path):
    other = halma.build_book(tmp_path / "other", "ugolki", searches=60, nodes=500, weight=3, workers=1)

    def first(book, seed):
        return next(Openings("ugolki", None, 2, seed, book).rounds({})).moves

    seed = next(seed for seed in range(100) if first(other, seed) != first(wide, seed))
    match_openings(wide, games=1, seed=seed, out=tmp_path / "match")
    players = ["engine,hash_mb=1"] * 2
    result = halma.play_match(
        players, "ugolki", 2, depth=1, workers=1, openings=other, seed=seed, out=tmp_path / "match"
    )
    assert [game.opening for game in result.games] == [first(wide, seed)] * 2


def test_a_player_with_a_book_varies_from_game_to_game_and_has_to_fit():
    players = ["engine,hash_mb=1,book=ugolki,variety=9", "engine,hash_mb=1"]
    result = halma.play_match(players, "ugolki", games=12, depth=1, opening_moves=0, workers=1)
    assert len({game.moves[0] for game in result.games[::2]}) > 1
    with pytest.raises(halma.ArgumentError, match="the book is for ugolki"):
        halma.play_match(players, "halma", workers=1)
