import itertools
import json
import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import halma
from halma.match import _pool, _ratings
from halma.match._connections import Connection
from halma.match._ratings import ratings
from halma.match._statistics import RoundTally, expected_score
from match_trials import coverage

VARIANT = "halma,size=5,pieces=3,max_moves=20"


@pytest.fixture
def hold(bot):
    with ThreadPoolExecutor(1) as thread:

        def run(names=("anything", "greedy", "cheats"), variant=VARIANT, games=4, **settings):
            players = [f"{bot(name)},name={name}" for name in names]
            return halma.play_tournament(players, variant, games, executor=thread, timeout=60, **settings)

        yield run


def story(result):
    return [(game.number, game.seating, game.fen, game.opening, game.moves) for game in result.games]


def test_a_round_robin_is_fair_and_adds_up(hold):
    table = hold()
    assert Counter(game.seating for game in table.games) == dict.fromkeys(itertools.permutations(range(3), 2), 2)
    assert set(Counter(game.opening for game in table.games).values()) == {6}
    points = Counter()
    for game in table.games:
        for seat, player in enumerate(game.seating):
            points[table.players[player]] += (seat in game.winners) if game.winners else 0.5
    assert {one.name: one.points for one in table.standings} == points
    assert [one.points for one in table.standings] == sorted(points.values(), reverse=True)
    assert sum(one.elo for one in table.standings) == pytest.approx(0, abs=1e-6)
    for name, rival in itertools.permutations(table.players, 2):
        assert table.crosstable[name][rival] == table.crosstable[rival][name][::-1]
    assert "cheats forfeits: illegal move" in str(table)


def test_a_gauntlet_has_only_the_games_of_the_first_player(hold):
    table = hold(games=3, gauntlet=True)
    assert {one.name: one.games for one in table.standings} == {"anything": 6, "greedy": 3, "cheats": 3}
    assert list(table.crosstable["greedy"]) == ["anything"]


def test_with_more_seats_each_of_a_pair_plays_alone_as_often(hold):
    table = hold(["greedy", "cheats"], "halma,size=6,pieces=1,players=4,max_moves=9", games=8)
    assert Counter(game.seating.count(0) for game in table.games) == {1: 4, 3: 4}
    assert sum(one.points for one in table.standings) == 8
    assert table.crosstable["cheats"]["greedy"][2] >= table.standings[-1].forfeits == 4


def test_a_broken_off_tournament_resumes_and_extends_to_the_unbroken_one(hold, tmp_path):
    def interrupt(so_far):
        if len(so_far.games) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hold(games=3, out=tmp_path, on_progress=interrupt)
    resumed, unbroken = hold(out=tmp_path), hold()
    assert (resumed.resumed, story(resumed)) == (5, story(unbroken))
    assert [one.elo_interval for one in resumed.standings] == [one.elo_interval for one in unbroken.standings]
    assert len(list(tmp_path.glob("*.halma"))) == 12
    with pytest.raises(halma.FileError, match="another tournament, with gauntlet"):
        hold(out=tmp_path, gauntlet=True)
    with pytest.raises(halma.FileError, match="would be overwritten"):
        halma.play_match(["engine", "engine"], VARIANT, out=tmp_path)


def test_format_1_opens(hold, match_data, tmp_path, monkeypatch):
    monkeypatch.chdir(match_data)
    (tmp_path / "tournament.jsonl").write_bytes((match_data / "tournament-1.jsonl").read_bytes())
    players, openings = ["bots.py:greedy", "bots.py:cheats", "bots.py:anything"], [halma.loads("b1-c2", VARIANT)]
    table = halma.play_tournament(players, VARIANT, 1, clock=halma.Clock(60, 1), openings=openings, out=tmp_path)
    assert (table.resumed, [game.opening for game in table.games]) == (3, [("b1-c2",)] * 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_openings_come_from_a_file_in_turn(hold, tmp_path, encoding):
    fen, book = "3BB/5/2AB1/A4/A4 B 3", tmp_path / "book.halma"
    book.write_text(f'b1-c2 d5-c4 *\n\n[FEN "{fen}"]\n*\n', encoding, newline="\r\n")
    table = hold(["greedy", "anything"], games=6, openings=book, out=tmp_path / "out")
    listed = [(halma.Game(VARIANT).fen(), ("b1-c2", "d5-c4")), (fen, ())]
    assert [(game.fen, game.opening) for game in table.games] == [listed[n] for n in (0, 0, 1, 1, 0, 0)]
    assert halma.load(tmp_path / "out" / "game-0003.halma").first_fen() == fen
    with pytest.raises(halma.FileError, match="with openings"):
        hold(["greedy", "anything"], openings=[halma.Game(VARIANT)], out=tmp_path / "out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("b1-c2 d5-c4\na2-b3 e4-d3\n", "one on each line"),
        ("b1-c2\nb1-c1\n", r"ends with \*"),
        ("3AA/4A/5/B4/1BB2 B 9", "opening 1 is a finished game"),
    ],
)
def test_files_that_are_no_openings(hold, tmp_path, text, cause):
    (tmp_path / "book").write_text(text)
    with pytest.raises(halma.HalmaError, match=cause):
        hold(openings=tmp_path / "book")


@pytest.mark.parametrize("copies", [1, 2], ids=["independent games", "each game played twice"])
def test_the_intervals_cover_the_true_ratings(copies):
    truth, chance, covered = [-150, -50, 50, 150], random.Random(1), []
    for _ in range(150):
        encounters = {pair: RoundTally() for pair in itertools.combinations(range(4), 2)}
        for (one, other), tally in encounters.items():
            for game in range(30):
                won = chance.random() < expected_score(truth[one] - truth[other])
                for _ in range(copies):
                    tally.add(game * copies // 2, float(won))
        fitted = ratings(4, {pair: tally.counts() for pair, tally in encounters.items()})
        covered += [low < true < high for (_, low, high), true in zip(fitted, truth, strict=True)]
    assert 0.92 < sum(covered) / len(covered) < 0.98


def test_a_wide_field_is_not_compressed():
    assert all(0.9 <= share <= 0.99 for share in coverage(range(-900, 901, 200), 300))


def test_two_players_get_the_elo_of_their_match():
    (one, _, _), (other, _, _) = ratings(2, {(0, 1): {(2.0, 2): 5, (1.0, 2): 5}})
    assert one - other == pytest.approx(400 * math.log10(3))


def test_clean_sweeps_are_rated_in_order_with_open_ends():
    fitted = ratings(6, dict.fromkeys(itertools.combinations(range(6), 2), {(2.0, 2): 500}))  # noqa: RUF024
    assert fitted == sorted(fitted, reverse=True)
    assert 0 < fitted[0][1] < fitted[0][0] < fitted[0][2] == math.inf
    assert -math.inf == fitted[-1][1] < fitted[-1][0] < fitted[-1][2] < 0


def test_a_random_mover_comes_last_under_the_default_rules(hold):
    table = hold(["anything", "greedy"], "halma-8x8", games=6)
    assert (table.variant, table.standings[0].name) == ("halma-8x8,win=filled", "greedy")
    printed = json.loads(json.dumps(table.to_dict(), allow_nan=False))
    assert (printed["distinct_games"], printed["adds_filled"], sum(printed["seat_scores"])) == (6, True, 1)


def test_repeated_games_do_not_narrow_the_ratings(hold):
    players, openings = ["greedy", "messy"], [halma.loads("b1-c2", VARIANT)]
    once, often = (hold(players, games=games, openings=openings) for games in (2, 10))
    assert [one.elo_interval for one in often.standings] == [one.elo_interval for one in once.standings]


def test_a_large_field_is_started_once_and_seldom_fitted(monkeypatch):
    started, fits, seen = [], [], []

    class FirstMover(Connection):
        def begin(self, game, seat, seed):
            pass

        def ask(self, game, played, clocks, stopwatch):
            return str(game.legal_moves()[0])

    monkeypatch.setattr(_pool, "_connect", lambda entrant: started.append(entrant.name) or FirstMover())
    monkeypatch.setattr(_pool._core, "available_memory", lambda: math.inf)
    monkeypatch.setattr(_ratings, "ratings", lambda *arguments: fits.append(1) or ratings(*arguments))
    with ThreadPoolExecutor(1) as thread:
        table = halma.play_tournament(["engine,hash_mb=1"] * 16, VARIANT, 4, executor=thread, on_progress=seen.append)
        assert len(started) == 16
        assert (len(seen), seen[-1]) == (480, table)
        assert len(fits) < 40
        monkeypatch.setattr(_pool._core, "available_memory", lambda: 0)
        halma.play_tournament(["engine,hash_mb=1"] * 4, VARIANT, 4, executor=thread)
    assert len(started) > 16 + 4


def test_the_command(cli, bot):
    players = [bot("greedy"), bot("greedy"), bot("cheats")]
    ran = cli("tournament", *players, f"--variant={VARIANT}", "--games=2", "--clock=1:00+1", "--workers=1", "--json")
    table = json.loads(ran.out)
    assert (table["games"], len(table["crosstable"]), table["standings"][-1]["forfeits"]) == (6, 6, 2)
    assert "from 2 to" in cli("tournament", "engine").err
