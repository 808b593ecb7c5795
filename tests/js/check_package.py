"""Holds the JavaScript package, in the folder HALMA_JS, against the Python one. `.ci/javascript` names this file."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

import halma
from browsers import chromium, serving_files
from js_project import make_project, run
from probes import probes

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("project"))
    shutil.copy(HERE / "probe.js", folder)
    return folder


@pytest.fixture(scope="module")
def questions():
    return probes()


def in_node(project, expression, given=None):
    script = f"""import {{ load }} from "halma"; import {{ answer }} from "./probe.js"; import fs from "node:fs";
        const [halma, given] = [await load(), JSON.parse(fs.readFileSync(0))];
        console.log(JSON.stringify({expression}));"""
    return json.loads(run("node", "--input-type=module", "-e", script, input=json.dumps(given), cwd=project))


@pytest.fixture
def page(project):
    asked = []
    with serving_files(project, asked) as address, chromium() as browser:
        page = browser.new_page()
        page.asked = asked
        page.goto(address)
        page.evaluate("async () => { window.halma = await (await import('./node_modules/halma/halma.js')).load(); }")
        yield page


def test_node_answers_as_python_does(project, questions):
    lines = [line for line, _ in questions]
    assert (
        list(zip(lines, in_node(project, "given.map((line) => answer(halma, line))", lines), strict=True)) == questions
    )


def test_chromium_answers_as_python_does(page, questions):
    lines = [line for line, _ in questions]
    script = (
        "async (lines) => { const { answer } = await import('./probe.js'); return lines.map((l) => answer(halma, l)); }"
    )
    assert list(zip(lines, page.evaluate(script, lines), strict=True)) == questions


def test_a_page_without_special_headers_stops_its_worker_and_fetches_only_its_weights(page):
    script = """async () => {
        const [engine, game] = [new halma.WorkerEngine(), new halma.Game("halma-8x8")];
        const onProgress = ({ depth }) => depth > 5 && engine.stop();
        const { move } = await engine.search(game, { time: Infinity, onProgress });
        return [crossOriginIsolated, game.isLegal(move)];
    }"""
    assert page.evaluate(script) == [False, True]
    assert [Path(path).name for path in page.asked if "weights/" in path] == ["halma-8x8.weights"]


def test_stored_records_read_as_in_python(project):
    paths = sorted((ROOT / "tests" / "data" / "records").glob("*.halma"))
    found = in_node(
        project, "given.map((text) => halma.readRecords(text).map(String))", [p.read_text("utf-8") for p in paths]
    )
    assert found == [list(map(halma.dumps, halma.read_records(path))) for path in paths]


@pytest.mark.parametrize("variant", ["halma", "chinese-checkers-3p", "ugolki"])
def test_the_tools_for_bots_answer_as_in_python(project, variant):
    game = halma.Game(variant)
    for ply in range(40):
        game.push(game.forward_moves()[-1 - ply % 3])
    script = """((game) => [
        game.forwardMoves(), game.playouts(50, { seed: 4 }), new halma.Engine().evaluateMoves(game),
        [game.bitboard(1), game.key({ canonical: true })].map(String),
        game.rules.centres, game.rules.neighbours, game.rules.stepsToGoal(1),
    ])(halma.loads(given))"""
    assert in_node(project, script, halma.dumps(game)) == [
        list(map(str, game.forward_moves())),
        list(game.playouts(50, seed=4)),
        pytest.approx(halma.Engine().evaluate_moves(game).tolist()),
        [str(game.bitboard(1)), str(game.key(canonical=True))],
        *(array.tolist() for array in (game.rules.centres, game.rules.neighbours, game.rules.steps_to_goal(1))),
    ]


def test_a_book_answers_as_in_python(project):
    path = ROOT / "tests" / "data" / "book_v1.book"
    book = halma.Book(path)
    game = halma.Game(book.rules)
    script = """((book, game = new halma.Game(book.rules)) => [
        book.describeMoves(game),
        book.moves(game).map((one) => [one.move, one.score?.lead, one.games, one.wins, one.draws, one.losses]),
        new halma.Engine({ book, variety: 2, seed: 3 }).search(game).move,
    ])(new halma.Book(fs.readFileSync(given)))"""
    assert in_node(project, script, str(path)) == [
        book.describe_moves(game),
        [[str(m.move), m.score and m.score.lead, m.games, m.wins, m.draws, m.losses] for m in book.moves(game)],
        str(halma.Engine(book=book, variety=2, seed=3).search(game).move),
    ]


def test_the_manuals_examples_have_the_right_types_and_run(project):
    examples = re.findall(r"```js\n(.*?)```", (ROOT / "docs" / "javascript.md").read_text("utf-8"), re.DOTALL)
    (project / "manual.ts").write_text("\n".join([*examples, "// @ts-expect-error\nconst _: number = game.fen();"]))
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", "manual.ts", cwd=project)
    assert "illegal move" in run("node", "manual.js", cwd=project)


def test_its_version_and_size(project):
    package = project / "node_modules" / "halma"
    assert json.loads((package / "package.json").read_text())["version"] == halma.__version__
    files = [*package.glob("*.js"), package / "halma.wasm"]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 300_000
