import io
import itertools
import statistics
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import halma
from halma import bulk
from halma.records import AssumptionWarning


def analysed(source, *variant, **settings):
    return list(halma.analyse_many(source, *variant, **{"nodes": 50, "workers": 1} | settings))


def found_alone(game, nodes, **settings):
    found = halma.Engine(**settings).search(game, nodes=nodes)
    figures = {"depth": found.depth, "nodes": found.nodes, "pv": " ".join(map(str, found.pv))}
    return {"fen": game.fen(), "move": str(found.move), **vars(found.score), **figures}


def test_each_row_is_a_new_engines_search_with_the_games_history(played):
    rows = iter(analysed(played, nodes=3000))
    for number, record in enumerate(played, 1):
        game = halma.Game(record.game.rules)
        for ply, move in enumerate(record.game.moves, 1):
            seat = "AB"[game.turn]
            place = {"source": None, "game": number, "ply": ply, "variant": str(game.rules), "seat": seat}
            facts = {"player": record.tags[seat], "played": str(move), "result": record.tags[seat] == "Ann"}
            assert next(rows) == place | facts | found_alone(game, 3000) | {"error": None}
            game.push(move)
    assert next(rows, None) is None


def test_the_engines_settings_count_and_its_memory_does_not(fens):
    engine = halma.Engine(evaluation="classic")
    engine.search(halma.Game("halma"), nodes=20_000)
    for row, fen in zip(analysed(fens[:3], nodes=20_000, engine=engine), fens, strict=False):
        assert row.items() >= found_alone(halma.Game("halma", fen), 20_000, evaluation="classic").items()


@pytest.mark.parametrize("review", [False, True])
def test_the_rows_do_not_depend_on_the_workers(played, fens, review):
    source = [*fens, halma.Game("chinese-checkers-3p"), *played, "no/such file", *fens]
    alone = analysed(source, nodes=500, review=review)
    assert analysed(source, nodes=500, review=review, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert analysed(source, nodes=500, review=review, workers=None, executor=threads) == alone


@pytest.mark.parametrize("plies", [0, 1, 14, 15, 16, 17, 31, 32])
def test_an_unfinished_game_has_a_row_for_its_last_position(fens, plies):
    game, engine = halma.Game("halma"), halma.Engine(hash_mb=1)
    for _ in range(plies):
        game.push(engine.search(game, depth=1).move)
    rows = analysed(game)
    assert [(row["ply"], row["fen"]) for row in rows] == list(enumerate(fens[: plies + 1], 1))
    assert (rows[-1]["played"], rows[-1]["result"]) == (None, None)


def test_a_record_is_taken_as_it_stands_with_its_declared_result():
    record = halma.Record(halma.Game("halma"))
    record.game.push("b2-d4")
    record.result = halma.records.Result.resignation(record.game, 1)
    assert [(row["played"], row["result"]) for row in analysed(record)] == [("b2-d4", 1), (None, 0)]


def test_whatever_is_bad_gives_a_row_and_the_rest_goes_on(fens, played):
    over = halma.Game(played[0].game.rules, played[0].game.fen())
    bad = [fens[0].replace("A", "x", 1), "nonsense", None, "", {"fen": fens[0], "variant": "chess"}, over]
    rows = halma.analyse_many([one for item in bad for one in (item, fens[1])], nodes=1, workers=1)
    errors = [row["error"] for row in rows]
    assert errors[1::2] == [None] * len(bad)
    for error, cause in zip(
        errors[::2], ["bad FEN", "is no FEN", "no FEN here", "is no FEN", "chess", "over"], strict=True
    ):
        assert cause in error
    assert (rows.count, rows.errors, rows.first_error["error"]) == (12, 6, errors[0])


def test_a_file_whose_name_looks_like_a_fen_is_read(tmp_path, monkeypatch, fens):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "round 1").write_text(fens[1])
    assert analysed("club/round 1")[0]["fen"] == fens[1]


def test_a_missing_file_is_refused_before_any_work(tmp_path, fens):
    for source in (str(tmp_path / "none"), [fens[0], tmp_path / "none"], tmp_path):
        with pytest.raises(halma.FileError, match=r"No such file|has no file"):
            halma.analyse_many(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_long_list_keeps_its_variant_and_its_line_numbers(tmp_path, fens, encoding, newline):
    lines = ["# variant halma,vacate=90", "# openings", *(fens * 8)]
    lines[5], lines[290], lines[300] = "16/16/16/16 A 1", "this line is damaged", lines[300][:9]
    (tmp_path / "list").write_text("\n".join(lines), encoding, newline=newline)
    rows = analysed(tmp_path / "list", nodes=1)
    assert [row["game"] for row in rows] == list(range(1, 321))
    for number, (row, line) in enumerate(zip(rows, lines[2:], strict=True), 3):
        if number in (6, 291, 301):
            assert row["error"].startswith(f"line {number}: ")
        else:
            assert (row["fen"], row["variant"], row["error"]) == (line, "halma,vacate=90", None)


def test_an_empty_file_is_not_passed_over():
    assert "empty" in analysed(io.BytesIO(b"\n"))[0]["error"]


@pytest.mark.parametrize("first", ["{}", '[FEN "{}"]\n[A "x"]\n{{ends without a result}} b2-d4'])
def test_a_variant_line_applies_to_what_is_below_it(fens, first):
    lines = [first.format(fens[0]), "# variant halma,vacate=90", fens[1], "bad/bad/bad/bad"]
    rows = analysed(io.StringIO("\n".join([*lines, "# variant halma,vacate=80", fens[2]])))[-4:]
    assert [row["variant"] for row in rows] == ["halma", "halma,vacate=90", None, "halma,vacate=80"]
    assert rows[2]["error"].startswith(f"line {3 + len(first.splitlines())}: ")


@pytest.mark.parametrize("form", ['[A "x"]\n[B "y"]\n\n1. {} *\n\n', '[A "x"]\n{}\n', "{} *\n"])
def test_a_bad_game_costs_no_other(form):
    moves = ["b2-d4", "b2-d5", "e1-f1"] * 100
    rows = analysed(io.BytesIO("".join(map(form.format, moves)).encode()), nodes=1)
    firsts = [row["played"] or "illegal move b2-d5" in row["error"] for row in rows if row["ply"] != 2]
    assert firsts == ["b2-d4", True, "e1-f1"] * 100


def test_a_fen_in_a_records_comment_or_below_its_tags_begins_no_game(fens):
    record = f'[A "x"]\n{fens[0]}\nb2-d4 {{compare\n{fens[5]}\n}} *\n'
    rows = analysed(io.StringIO(f"{record}a1-p16 *\n{record}"))
    assert [(row["game"], row["player"]) for row in rows] == [(1, "x"), (1, None), (2, None), (3, "x"), (3, None)]


def test_other_formats_and_what_they_leave_open(tmp_path, played):
    (tmp_path / "board.csv").write_text("2,2,0,0\n0,2,0,0\n0,0,0,1\n0,0,1,1")
    (row,) = analysed(tmp_path / "board.csv", reading={"corner": "bottom-right", "turn": 2, "move_number": 3})
    assert row["fen"] == "2BB/2B1/A3/AA2 B 3"
    with pytest.warns(AssumptionWarning, match="assuming that line 1 is a title"):
        analysed(io.StringIO("Our club evening\nb2-d4"))
    (tmp_path / "old.halma").write_bytes(halma.dumps(played[0]).encode("cp1251"))
    assert analysed(tmp_path / "old.halma", reading={"encoding": "cp1251"})[1]["player"] == "Борис"


def test_a_match_folder_comes_in_the_order_of_its_games(tmp_path):
    with ThreadPoolExecutor(1) as thread:
        players, variant = ["engine,hash_mb=1"] * 2, "halma,size=5,pieces=3"
        match = halma.play_match(players, variant, 2, depth=1, out=tmp_path, executor=thread)
    (tmp_path / "game-0001.halma").rename(tmp_path / "game-9999.halma")
    (tmp_path / "game-0002.halma").rename(tmp_path / "game-10000.halma")
    moves = [move for game in match.games for move in (*game.opening, *game.moves)]
    assert [row["played"] for row in analysed(tmp_path)] == moves


def test_progress_rises_to_the_whole(tmp_path, played, fens):
    (tmp_path / "a.halma").write_text("".join(map(halma.dumps, played)), "utf-8")
    (tmp_path / "b.fen").write_text("\n".join(fens))
    seen = []
    rows = analysed(tmp_path, on_progress=lambda *state: seen.append(state))
    shares = [share for _, share in seen]
    assert (shares, seen[-1]) == (sorted(set(shares)), (len(rows), 1))


def test_neither_an_endless_source_nor_a_long_file_is_read_ahead(tmp_path, fens):
    with ThreadPoolExecutor(2) as threads:
        rows = halma.analyse_many(itertools.cycle(fens), nodes=1, executor=threads)
        assert [row["fen"] for row in itertools.islice(rows, 80)] == fens * 2
        rows.close()
    (tmp_path / "long.fen").write_text("\n".join(fens * 2000))
    tracemalloc.start()
    try:
        next(halma.analyse_many(tmp_path / "long.fen", nodes=1, workers=1))
        assert tracemalloc.get_traced_memory()[1] < (tmp_path / "long.fen").stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_reviews_and_their_summary_are_those_of_single_games(played):
    reports = [halma.review(record, nodes=1000) for record in played]
    rows = analysed(played, nodes=1000, review=True)
    for row, single in zip(rows, (row for report in reports for row in report.rows()), strict=True):
        assert row.items() >= single.items()
    strong, weak = bulk.summarise_players(rows)
    assert (strong["player"], strong["games"], strong["wins"], weak["losses"]) == ("Ann", 3, 3, 3)
    theirs = list(zip(reports, (1, 0, 1), strict=True))
    assert weak["error_rate"] == pytest.approx(statistics.mean(one.error_rate[seat] for one, seat in theirs))
    assert weak["level"] == statistics.median(one.level[seat] for one, seat in theirs)
    assert weak["inaccuracies"] + weak["mistakes"] + weak["blunders"] == sum(len(one.mistakes(s)) for one, s in theirs)
    assert strong["moves"] + weak["moves"] == len(rows)
    with pytest.raises(halma.ArgumentError, match="review=True"):
        bulk.summarise_players(analysed(played))


def test_games_of_one_source_and_number_stay_apart_in_the_summary(played):
    rows = analysed(played[0], review=True) + analysed(played[2], review=True)
    assert [player["games"] for player in bulk.summarise_players(rows)] == [2, 2]
