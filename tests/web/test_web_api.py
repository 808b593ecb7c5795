import contextlib
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import httpx
import pytest

import halma
from halma import basilinda
from halma.web import limits
from halma.web.guard import parse_origin
from halma.web.server import listen
from web_server import serving

CHAIN = {"variant": "halma-8x8", "fen": "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1"}
WIN_IN_ONE = {"variant": "winther-4x4-6", "fen": "1AAA/B1AA/BBA1/B1BB A 9"}
TINY = "halma,size=4,pieces=3"
BATTLE = ["C 3 . C 2 . 1 C .", "2 C C . 1 C 1 . 2"]


def client_for(address):
    return httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=20)


@pytest.fixture(scope="module")
def api():
    with serving() as address, client_for(address) as client:
        yield client


def ask(api, path, **body):
    response = api.post(path, json=body)
    assert response.status_code == 200, response.text
    return response.json()


def test_every_preset_has_a_board_and_a_position(api):
    presets = api.get("info").json()["variants"]
    assert [preset["name"] for preset in presets] == halma.variants()
    for preset in presets:
        game = halma.Game(preset["name"])
        board, position = (ask(api, path, variant=preset["name"]) for path in ("board", "position"))
        assert tuple(board["squares"]) == game.rules.squares
        assert len(board["pieces"]) == len(position["pieces"]) == preset["players"]
        assert [move["move"] for move in position["legal"]] == list(map(str, game.legal_moves()))


def test_a_position_has_chains_and_history(api):
    position = ask(api, "position", **CHAIN, moves=["A2 E4", "h5-h4"], ply=0)
    assert position["fen"] == CHAIN["fen"]
    assert {"move": "a2-e4", "path": ["a2", "c4", "e4"]} in position["legal"]
    assert position["history"] == [
        {"move": "a2-e4", "path": ["a2", "c4", "e4"], "seat": 0, "number": 1},
        {"move": "h5-h4", "path": ["h5", "h4"], "seat": 1, "number": 1},
    ]


def test_search_finds_the_win_and_the_position_reports_it(api):
    found = ask(api, "search", **WIN_IN_ONE, depth=3)
    assert (found["move"], found["score"]["plies_to_end"]) == ("c2-d2", 1)
    position = ask(api, "position", **WIN_IN_ONE, moves=[found["move"]])
    assert position["outcome"] == {"winners": [0], "places": [1, 2], "reason": "goal"}
    assert (position["legal"], position["in_goal"][0]) == ([], 6)


def test_analysis_streams_until_the_last_depth(api):
    response = api.post("analyse", json={"depth": 3, "lines": 2, "time": 20})
    results = [json.loads(line) for line in response.text.splitlines()]
    assert (results[-1]["depth"], len(results[-1]["lines"])) == (3, 2)


def test_verdicts_come_from_a_solved_table(api):
    assert ask(api, "verdicts", variant=TINY) == {"verdict": None, "moves": []}
    game, table = halma.Game(TINY), halma.solve(TINY, threads=1)
    answer = ask(api, "verdicts", variant=TINY)
    assert halma.Verdict(**answer["verdict"]) == table.probe(game)
    assert [(move["move"], move["result"], move["plies"]) for move in answer["moves"]] == [
        (str(move), verdict.result, verdict.plies) for move, verdict in table.verdicts(game).items()
    ]


def test_only_the_top_level_plays_from_a_table(api):
    halma.solve("winther-4x4-6", threads=1)
    found = [ask(api, "search", variant="winther-4x4-6", depth=1, level=level) for level in (9, 10)]
    assert [result["score"]["plies_to_end"] for result in found] == [None, 25]


def test_searches_are_capped_leave_the_server_free_and_stop_with_their_connection(api):
    with contextlib.ExitStack() as connections:
        for _ in range(limits.SEARCHES):
            running = connections.enter_context(api.stream("POST", "analyse", json={"time": limits.SECONDS}))
            assert running.status_code == 200
        refused = api.post("search", json={"depth": 1})
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert len(ask(api, "position")["legal"]) == 40
    assert_every_search_slot_comes_free(api)


def test_a_plain_search_stops_with_its_connection(api):
    for _ in range(limits.SEARCHES):
        with pytest.raises(httpx.ReadTimeout):
            api.post("search", json={"time": limits.SECONDS}, timeout=httpx.Timeout(20, read=0.2))
    assert_every_search_slot_comes_free(api)


def assert_every_search_slot_comes_free(api):
    give_up = time.monotonic() + limits.SECONDS / 2
    with contextlib.ExitStack() as connections:
        taken = 0
        while taken < limits.SEARCHES:
            assert time.monotonic() < give_up
            response = connections.enter_context(api.stream("POST", "analyse", json={"time": limits.SECONDS}))
            taken += response.status_code == 200
            time.sleep(0.02)
    while api.post("search", json={"depth": 1}).status_code == 429:  # leaves the server idle for the next test
        assert time.monotonic() < give_up
    time.sleep(0.2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_survives_saving_and_loading(api, encoding):
    record = {
        **CHAIN,
        "moves": ["a2-e4"],
        "tags": {"A": 'Zoë "<b>"', "Event": "{x}"},
        "comments": {"0": "before", "1": "two\nlines } 😀"},
        "result": {"winners": [0], "reason": "resignation", "seat": 1, "detail": "tired"},
    }
    text = ask(api, "save", **record)["text"]
    loaded = api.post("load", content=text.replace("\n", "\r\n").encode(encoding)).json()
    assert (loaded["record"], loaded["count"], loaded["assumptions"]) == (record, 1, [])


def test_a_tree_survives_saving_and_loading(api):
    path = Path(__file__).parents[1] / "data" / "records" / "format_2.halma"
    loaded = api.post("load?tree=true", content=path.read_bytes()).json()
    record = {key: loaded["record"][key] for key in ("variant", "fen", "tags", "result")}
    assert loaded["assumptions"] == []
    assert ask(api, "save", **record, tree=loaded["tree"])["text"] == halma.dumps(*halma.read_records(path))
    steps = ask(api, "tree", variant=record["variant"], fen=record["fen"], tree=loaded["tree"])["steps"]
    assert [step and step["move"] for step in steps] == [node["move"] for node in loaded["tree"]]


def test_a_review_streams_each_move_once_and_then_the_accuracy(api):
    game = {"variant": "halma,size=4,pieces=1", "fen": "4/2A1/4/3B A 1"}
    response = api.post("review", json=game | {"moves": ["c3-b4", "d1-c1", "b4-c4", "c1-b1", "c4-b4"]})
    *_, last = lines = [json.loads(line) for line in response.text.splitlines()]
    moves = [move for line in lines for move in line["moves"]]
    assert (len(moves), moves[4]["mark"], moves[4]["best"]) == (5, "blunder", "c4-d4")
    assert last["accuracy"][0] < last["accuracy"][1]
    assert last["error_rate"][0] > last["error_rate"][1]
    assert last["level"][0] < last["level"][1]


def test_a_review_stops_with_its_connection(api):
    game = halma.Game()
    for _ in range(100):
        game.push(halma.Engine(hash_mb=1).search(game, depth=1).move)
    for _ in range(limits.SEARCHES):
        with pytest.raises(httpx.ReadTimeout):
            api.post(
                "review", json={"moves": list(map(str, game.moves)), "time": 1}, timeout=httpx.Timeout(20, read=0.2)
            )
    assert_every_search_slot_comes_free(api)


def test_load_takes_what_a_file_leaves_open(api):
    def loaded(name, call="load", **hints):
        content = (Path(__file__).parents[1] / "data" / "records" / "cases" / name).read_bytes()
        return api.post(call, params=hints, content=content).json()

    assert "Первый игрок" in loaded("windows-1251.halma")["assumptions"][-1]
    (named,) = loaded("windows-1251.halma", "games", encoding="cp1251")["games"]
    assert ("Первый игрок" in named["record"]["tags"].values(), named["assumptions"]) == (True, [])
    assert loaded("star-diagram.txt", corner="top", turn="B", move_number=7)["record"]["fen"].endswith(" B 7")
    assert loaded("square-numbers.txt", numbering="a1=0 a2=1")["record"]["moves"][0] == "b1-d3"


def test_load_lists_the_games_and_states_assumptions(api):
    loaded = api.post("load", params={"index": 1}, content=b"b2-d4 *\ne1-f1 o15-m13 *").json()
    assert loaded["record"]["moves"] == ["e1-f1", "o15-m13"]
    assert [game["plies"] for game in loaded["games"]] == [1, 2]
    assert loaded["assumptions"] == ["the variant is halma"]


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("load", b"", "empty"),
        ("load", b"b2-d4\nb2-d4", "line 2"),
        ("load?index=3", b"b2-d4", "none has 3"),
        ("load?corner=middle", b"b2-d4", "the corner is one of"),
        ("basilinda/load", b"\xff\x00", "JSON"),
        ("position", b"{", "a JSON object"),
        ("position", b"[]", "a JSON object"),
        ("position", b'{"variant": "\\ud800"}', "ud800|unicode"),
        ("search", b'{"time": NaN}', "time"),
    ],
)
def test_bad_content_is_explained(api, path, content, cause):
    response = api.post(path, content=content, headers={"content-type": "application/json"})
    assert response.status_code == 400
    assert re.search(cause, response.json()["error"])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("position", {"variant": "chess"}, "chess"),
        ("position", {"varaint": "halma"}, "varaint"),
        ("position", {"moves": ["a1-d1"]}, "^illegal move a1-d1"),
        ("position", {"moves": ["b2-d4", "a1-d1", "x"]}, r"^moves\[1\]: illegal move"),
        ("position", {"moves": ["pass"] * (limits.PLIES + 1)}, "moves: "),
        ("position", {"ply": 1}, "ply has to be"),
        ("search", {"time": limits.SECONDS + 1}, "time: "),
        ("search", {"level": 11}, "level: "),
        ("analyse", {**WIN_IN_ONE, "moves": ["c2-d2"]}, "over"),
        ("save", {"comments": {"5": "late"}}, "ply has to be"),
        ("save", {"result": {"winners": [0], "reason": "boredom"}}, "boredom"),
        ("save", {"moves": ["b2-d4"], "tree": [{}]}, "only one"),
        ("tree", {"tree": [{}, {"parent": 1, "move": "b2-d4"}]}, "earlier node"),
        ("tree", {"tree": [{}, {"parent": 0, "move": "a1-d1"}]}, "illegal move"),
        ("review", {"moves": ["pass"] * 301, "time": 1}, "at most 300 seconds"),
        ("compose", {"pieces": [["a1"], ["p16"]], "turn": 0}, "19"),
        ("concede", {"reason": "resignation", "seat": 2}, "seat"),
        ("basilinda/check", {"seat": 0, "placement": "C C C 5 . . . . ."}, "6 men have to be placed"),
        ("basilinda/place", {"seat": 2}, "seat has to be"),
    ],
)
def test_bad_requests_are_explained(api, path, body, cause):
    response = api.post(path, json=body)
    assert response.status_code == 400
    assert re.search(cause, response.json()["error"])


@pytest.mark.parametrize("animated", [False, True])
def test_a_caption_stays_text(api, animated):
    picture = ask(api, "picture", moves=["b2-d4"], animated=animated, caption="<script>x</script>")["text"]
    assert "<script>x</script>" in ElementTree.fromstring(picture).itertext()
    assert ("<animate" in picture) == animated


def test_basilinda(api):
    position = ask(api, "basilinda/position", start=[18, 3], battles=[[BATTLE[0], "2 C C . 1 C . . ."]])
    assert position["men"] == [15, 0]
    assert position["battles"][0]["losses"][1] == [2, 0, 0, 0, 1, 0, 0, 0, 0]
    assert position["due"] == [{"cannons": 3, "men": 6, "captain": 0}, {"cannons": 3, "men": 0, "captain": 1}]
    assert "K" in ask(api, "basilinda/place", start=[15, 0], seat=1, level="easy")["spaces"]
    odds = ask(api, "basilinda/odds", start=[2, 0])
    assert odds["value"] == basilinda.value(2, 0)
    assert odds["strategies"] == [[{"split": [1, 1], "share": 1}], [{"split": [], "share": 1}]]
    saved = ask(api, "basilinda/save", battles=[BATTLE])["text"]
    assert basilinda.Game.loads(saved).men == (15, 15)
    assert api.post("basilinda/load", content=saved).json() == {"start": [18, 18], "battles": [BATTLE]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1234"}, 200),
        ({"host": "[::1]:1234", "origin": "http://[::1]:1234"}, 200),
        ({"host": "elsewhere.example"}, 403),
        ({"host": "localhost.elsewhere.example"}, 403),
        ({"host": "192.0.2.1"}, 403),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "localhost:1234", "origin": "http://localhost:1235"}, 403),
    ],
)
def test_host_and_origin_are_checked(api, headers, status):
    assert api.post("position", json={}, headers=headers).status_code == status


def test_a_shared_server_answers_to_its_name_and_to_addresses():
    with serving("board.example") as address, client_for(address) as client:
        hosts = ("board.example:80", "192.0.2.1:80", "elsewhere.example")
        assert [client.get("info", headers={"host": host}).status_code for host in hosts] == [200, 200, 403]


def test_named_origins_may_call_and_no_others():
    origins = [parse_origin(text) for text in ("HTTPS://App.example:443/", "http://localhost:5173")]
    with serving(origins=origins) as address, client_for(address) as client:
        for origin in ("https://app.example", "http://localhost:5173"):
            asking = {"access-control-request-method": "POST", "access-control-request-headers": "content-type"}
            answers = [client.options("position", headers={"origin": origin, **asking})]
            answers += (client.post("position", json=body, headers={"origin": origin}) for body in ({}, {"ply": 9}))
            assert [answer.status_code for answer in answers] == [200, 200, 400]
            assert {answer.headers["access-control-allow-origin"] for answer in answers} == {origin}
        for origin in ("http://app.example", "http://localhost:5174", "null"):
            assert client.post("position", json={}, headers={"origin": origin}).status_code == 403


@pytest.mark.parametrize("origin", ["*", "null", "app.example", "https://app.example/page", "https://*.example"])
def test_an_origin_has_to_be_named_in_full(cli, origin):
    result = cli("serve", "--allow-origin", origin)
    assert result.status == 2
    assert "such as http://localhost:5173" in result.err


def test_every_answer_has_a_schema(api):
    schema = api.get("openapi.json").json()
    for path, methods in schema["paths"].items():
        for operation in methods.values():
            assert set(operation["responses"]) == {"200", "4XX"}, path
            (content,) = operation["responses"]["200"]["content"].values()
            assert schema["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]["properties"]


def test_half_a_surrogate_pair_is_no_server_error(api):
    for path, body in (("save", {"tags": {"\ud800": "\ud800"}}), ("picture", {"caption": "\ud800"})):
        answer = api.post(path, content=json.dumps(body), headers={"content-type": "application/json"})
        assert answer.status_code in (200, 400)
        assert set(answer.json()) <= {"text", "error"}


def test_request_size_is_capped(api):
    assert api.post("load", content=b" " * (limits.REQUEST_BYTES + 1)).status_code == 413
    assert api.post("load", content=iter([b"b2-d4"])).status_code == 411


def test_the_page_loads_nothing_from_elsewhere(api):
    page = api.get(api.base_url.join("/"))
    assert "<title>Halma</title>" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert api.get("docs").json() == {"error": "Not Found"}


def test_every_call_is_documented(api):
    manual = (Path(__file__).parents[2] / "docs" / "web-api.md").read_text(encoding="utf-8")
    calls = api.get("openapi.json").json()["paths"]
    assert set(re.findall(r"^\| `(?:GET|POST) /api(/\S+)`", manual, re.MULTILINE)) == set(calls)


def test_serve_says_how_to_install_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    result = cli("serve")
    assert result.status == 2
    assert "pip install fastapi uvicorn" in result.err


def test_serve_explains_a_port_that_it_cannot_have(cli):
    with listen("127.0.0.1", 0) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert result.status == 2
    assert "is in use" in result.err
    assert "--port has to be" in cli("serve", "--port", 70_000).err
    assert "--host is empty" in cli("serve", "--host", "").err


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_serve_listens_on_loopback_and_ctrl_c_ends_it_cleanly_during_a_search():
    start = "import signal; signal.signal(2, signal.default_int_handler); from halma.cli import main; main()"
    command = [sys.executable, "-c", start, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with client_for(address) as client, client.stream("POST", "analyse", json={"time": limits.SECONDS}):
                server.send_signal(signal.SIGINT)
                assert server.communicate(timeout=limits.SECONDS / 2) == ("", "")
            assert server.returncode == 130
        finally:
            server.kill()
