import json

import httpx
import pytest
from snapshots import key_paths

import halma
from specimens import SIX_MEN, SIX_OTHERS, SPECIMENS, TINY
from web_server import serving

GAME = {"variant": TINY, "moves": ["a1-c1"]}
WON = {"variant": "winther-4x4-6", "fen": "1AAA/B1AA/BBA1/B1BB A 9", "moves": ["c2-d2"]}
REVIEWED = "b2-d4 {[%review score=0.10,0.5]} 1-0"
FOUGHT = {"battles": [[SIX_MEN, SIX_OTHERS]]}
DECIDED = {"start": [2, 0], "battles": [["C C C 1 1 . . . .", "K . . C . . . C C"]]}

# Between them they show every key that a route can answer with. Text is sent as a file.
BODIES = {
    "GET /api/info": [None],
    "POST /api/analyse": [GAME | {"depth": 1}],
    "POST /api/basilinda/check": [{"seat": 0, "placement": SIX_MEN}],
    "POST /api/basilinda/load": [SPECIMENS["basilinda.Game"]().dumps()],
    "POST /api/basilinda/odds": [FOUGHT],
    "POST /api/basilinda/place": [{"seat": 0}],
    "POST /api/basilinda/position": [FOUGHT, DECIDED],
    "POST /api/basilinda/save": [FOUGHT],
    "POST /api/board": [{}],
    "POST /api/book": [{"variant": "chinese-checkers"}, {"variant": "halma-4p"}],
    "POST /api/compose": [{"variant": "halma,size=4,pieces=1", "pieces": [["a2"], ["b3"]], "turn": 0}],
    "POST /api/concede": [GAME | {"reason": "resignation", "seat": 0}],
    "POST /api/games": [REVIEWED],
    "POST /api/load": [halma.dumps(SPECIMENS["Record"]()), REVIEWED],
    "POST /api/onward": [{"path": ["b2", "d4"]}],
    "POST /api/picture": [GAME],
    "POST /api/position": [GAME, WON],
    "POST /api/review": [GAME | {"time": 0.01}],
    "POST /api/rules": [{}],
    "POST /api/save": [GAME],
    "POST /api/search": [GAME | {"depth": 1}],
    "POST /api/tree": [{"tree": [{}, {"parent": 0, "move": "b2-d4"}]}],
    "POST /api/verdicts": [GAME],
}
MAPS = {"arches", "comments", "engine_names", "options", "squares", "tags"}


@pytest.fixture
def client():
    with serving() as address, httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


def fields(schema, models, path=""):
    """Each field that a request may have, with its default."""
    for choice in schema.get("anyOf", [schema]):
        model = models[choice["$ref"].rpartition("/")[2]] if "$ref" in choice else {}
        for name, field in model.get("properties", {}).items():
            yield f"{path}.{name} {need(field, name in model.get('required', ()))}"
            yield from fields(field, models, f"{path}.{name}")


def need(field, is_required):
    return "(required)" if is_required else f"(default {json.dumps(field.get('default'))})"


def request_lines(api):
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} /api{path}"
            yield route
            for query in operation.get("parameters", ()):
                yield f"{route} takes ?{query['name']} {need(query['schema'], query['required'])}"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from (f"{route} takes {field}" for field in fields(body["schema"], api["components"]["schemas"]))


def test_routes_and_keys(keeps_promise, client):
    halma.solve(TINY)
    lines = list(request_lines(client.get("/api/openapi.json").json()))
    for route in [line for line in lines if " takes " not in line]:
        assert route in BODIES, "a new route needs a request in BODIES"
        for body in BODIES[route]:
            answer = client.request(*route.split(), **{"content" if isinstance(body, str) else "json": body})
            assert answer.status_code == 200, answer.text
            values = [json.loads(line) for line in answer.text.splitlines()]
            lines += (f"{route} gives {path}" for value in values for path in key_paths(value, MAPS))
    refusal = client.post("/api/board", json={"variant": "chess"})
    lines += (f"a refusal has status {refusal.status_code} and gives {path}" for path in key_paths(refusal.json()))
    keeps_promise("web.txt", lines)
