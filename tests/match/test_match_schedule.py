import json

import pytest

import halma
from halma.match import _schedule
from halma.match._openings import Openings
from match_trials import lopsided_openings


def first_pairings(variant, count, players=2, moves=2, seed=0):
    openings = Openings(variant, None, moves, seed, None)
    return list(_schedule.Schedule(openings, [_schedule.seatings(openings.start.rules, players)], count).pairings())


def replay(variant, moves):
    game = halma.Game(variant)
    for move in moves:
        game.push(move)
    return game


@pytest.mark.parametrize("variant", halma.variants())
def test_every_opening_is_live_and_played_by_everyone_from_every_seat(variant):
    seats = halma.Rules(variant).players
    pairings = first_pairings(variant, 3 * seats, players=seats)
    for begin in range(0, len(pairings), seats):
        one_round = pairings[begin : begin + seats]
        (opening,) = {pairing.opening.moves for pairing in one_round}
        assert len(opening) == 2 * seats
        assert replay(variant, opening).outcome() is None
        for seat in range(seats):
            assert sorted(pairing.seating[seat] for pairing in one_round) == list(range(seats))


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers"])
def test_openings_are_balanced(variant):
    assert lopsided_openings(variant, 20, 50_000) <= 0.1


@pytest.mark.parametrize(
    ("variant", "played"),
    [
        ("halma-8x8", "halma-8x8,win=filled"),
        (halma.Rules("halma-3p"), "halma-3p,win=filled"),
        ("halma, WIN = all", "halma"),
        (halma.Rules("csci561,win=all"), "csci561,win=all"),
        *((same, same) for same in ("csci561", "ugolki", "winther-6x6-6", "halma-teams", "halma-4p,play_on=true")),
        *((same, same) for same in ("halma,vacate=40", "halma,equal_moves=true")),
    ],
)
def test_a_loser_cannot_spoil_a_match_unless_the_variant_says_so(play, bot, variant, played):
    result = play([bot("cheats")] * 2, variant, 1)
    assert result.variant == played
    assert ("win=filled was added" in str(result)) == played.endswith("filled")


def test_the_engine_beats_a_random_mover_who_stays_at_home(play, bot):
    result = play(["engine,hash_mb=1,nodes=2000", bot("anything")], "halma-8x8", 6)
    assert result.wins == 6


def test_what_was_made_for_the_plain_rules_still_serves(play, bot, tmp_path):
    variant = "halma,size=4,pieces=1"
    table = halma.solve(variant, tmp_path / "plain.table")
    result = play([halma.Engine(hash_mb=1, table=table), bot("greedy")], variant)
    assert (result.variant, result.players[0].forfeits) == (variant, 0)
    for name in variant, f"{variant},win=filled":
        halma.save(halma.loads("a1-a2", name), tmp_path / "book.halma", overwrite=True)
        assert play([bot("greedy")] * 2, variant, openings=tmp_path / "book.halma").games[0].opening == ("a1-a2",)


def test_openings_differ_from_each_other_and_by_seed():
    openings = [pairing.opening.moves for seed in (0, 1) for pairing in first_pairings("halma", 200, seed=seed)]
    assert len({replay("halma", opening).key() for opening in openings}) == 200


@pytest.mark.parametrize("variant", ["halma", "halma-4p", "halma,size=6,pieces=2"])
def test_openings_on_a_square_board_go_forward(variant):
    rules = halma.Rules(variant)
    headings = [(1, 1), (-1, -1)] if rules.players == 2 else [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    for pairing in first_pairings(variant, 40, moves=3):
        for move, (right, up) in zip(pairing.opening.moves, headings * 3, strict=True):
            (x0, y0), (x1, y1) = map(rules.xy, move.split("-"))
            assert right * (x1 - x0) + up * (y1 - y0) > 0


def test_openings_on_the_star_go_toward_the_goal():
    rules = halma.Rules("chinese-checkers-6p")

    def steps_to_goal(square, seat):
        x, y = rules.xy(square)
        return sum(abs(x - a) + abs(y - b) + abs(x + y - a - b) for a, b in map(rules.xy, rules.goal(seat)))

    for pairing in first_pairings(rules, 60):
        for ply, move in enumerate(pairing.opening.moves):
            start, end = move.split("-")
            assert steps_to_goal(end, ply % 6) < steps_to_goal(start, ply % 6)


def test_a_long_opening_stops_before_the_game_would():
    for pairing in first_pairings("halma,size=4,pieces=1", 50, moves=30):
        assert replay("halma,size=4,pieces=1", pairing.opening.moves).outcome() is None


def test_one_against_copies_of_another(play, bot):
    result = play(["engine,hash_mb=1,nodes=300", bot("anything")], "halma-3p,size=7,pieces=3", 3)
    assert [game.seating for game in result.games] == [(0, 1, 1), (1, 0, 1), (1, 1, 0)]
    assert [game.winners for game in result.games] == [(0,), (1,), (2,)]
    assert (result.score, result.sides, result.elo, result.elo_interval) == (1, 3, None, None)
    assert "came first in 100.0%; an even share is 33.3%" in str(result)


def test_two_players_take_a_team_each(play, bot):
    result = play([bot("cheats"), bot("greedy")], "halma-teams,size=7,pieces=3,max_moves=4")
    assert [game.seating for game in result.games] == [(0, 1, 0, 1), (1, 0, 1, 0)]
    assert [game.winners for game in result.games] == [(1, 3), ()]
    assert (result.sides, result.score) == (2, 0.25)


THREE_TEAMS = "chinese-checkers-6p,teams=true,max_moves=3"


def test_three_teams_take_two_three_or_six_players(play, bot):
    result = play([bot("anything")] * 2, THREE_TEAMS, 3)
    assert [game.seating for game in result.games] == [(0, 1, 1) * 2, (1, 0, 1) * 2, (1, 1, 0) * 2]
    assert (result.sides, result.draws, result.elo) == (3, 3, None)
    assert _schedule.seatings(halma.Rules(THREE_TEAMS), 3) == [(0, 1, 2) * 2, (2, 0, 1) * 2, (1, 2, 0) * 2]
    with pytest.raises(halma.ArgumentError, match="takes 2, 3 or 6 players, not 4"):
        play([bot("anything")] * 4, THREE_TEAMS)


def test_a_forfeit_among_three_teams_is_a_loss_for_both_partners(play, bot, tmp_path):
    result = play([bot("cheats"), *[bot("anything")] * 5], THREE_TEAMS, 1, out=tmp_path)
    assert [player.losses for player in result.players] == [1, 0, 0, 1, 0, 0]
    (saved,) = tmp_path.rglob("*.halma")
    assert '[Result "0-1/2-1/2-0-1/2-1/2"]' in saved.read_text()
    assert str(next(iter(halma.read_records(saved))).result).startswith("no winner (A forfeits")


def test_both_arriving_is_a_draw_that_a_resumed_match_keeps(play, bot, tmp_path):
    settings = {"fen": "4/2A1/1B2/4 A 7", "opening_moves": 0, "out": tmp_path}
    for resumed in (0, 2):
        result = play([bot("greedy")] * 2, "halma,size=4,pieces=1,equal_moves=true", **settings)
        assert (result.draws, result.resumed, {game.reason for game in result.games}) == (2, resumed, {"goal"})


def test_a_forfeit_among_three_is_a_loss_for_one_and_no_win(play, bot):
    result = play([bot("cheats"), bot("greedy"), bot("greedy")], "halma-3p,size=7,pieces=3", 1)
    assert [(player.name, player.wins, player.draws, player.losses) for player in result.players] == [
        ("bots.py:cheats", 0, 0, 1),
        ("bots.py:greedy #2", 0, 1, 0),
        ("bots.py:greedy #3", 0, 1, 0),
    ]


def test_a_match_from_a_position(cli, bot):
    arguments = ["--variant=halma,size=4,pieces=1", "--fen=4/2A1/4/3B A 7", "--opening-moves=0", "--workers=1"]
    ran = cli("match", bot("greedy"), bot("greedy"), "--games=2", "--json", *arguments)
    result = json.loads(ran.out)
    assert [result[key] for key in ("games", "wins", "draws", "losses", "score", "elo")] == [2, 1, 0, 1, 0.5, 0]
    assert [player["time"]["moves"] for player in result["players"]] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["engine"], "takes 2 players, not 3"),
        (["engine", "--variant=halma-4p"], "takes 2 or 4 players, not 3"),
        (["--variant=halma,players=1"], "two seats or more"),
        (["--variant=halma,size=4,pieces=1", "--fen=3A/4/4/3B B 7"], "finished game"),
        (["--games=0"], "games has to be from 1"),
        (["--time=nan"], "time has to be above 0"),
        (["--workers=0"], "workers has to be from 1"),
        (["--workers=1", "--scheduler=x"], "only one of"),
        (["--scheduler="], "address is empty"),
        (["--sprt=5"], "such as 0,10"),
        (["--sprt=5,0"], "a lower and then a higher"),
        (["--sprt=0,5", "--variant=halma-3p"], "needs two sides"),
        (["--out", __file__], "it is a file"),
    ],
)
def test_bad_settings_get_one_line(cli, arguments, message):
    ran = cli("match", "engine", "engine", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
