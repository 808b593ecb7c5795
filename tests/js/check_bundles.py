"""Bundles apps with Debian's esbuild and no settings, and runs them. `.ci/javascript` names this file."""

import gzip
import json
import re

import pytest

from browsers import PATIENCE, chromium, serving_files
from js_project import make_project, run

# Not the newer one that builds the package, which is also on the PATH.
ESBUILD = "/usr/bin/esbuild"

WHOLE_GAME = """
    import { load } from "halma";
    import "halma/weights/halma-8x8.js";

    async function play() {
      const halma = await load();
      const [game, engine] = [new halma.Game("halma-8x8,win=filled"), new halma.WorkerEngine({ hashMb: 4 })];
      const mine = () => game.forwardMoves()[0];
      while (!game.outcome()) game.push(game.turn ? (await engine.search(game, { nodes: 2000 })).move : mine());
      const onProgress = ({ depth }) => depth > 3 && engine.stop();
      await engine.search(new halma.Game("halma-8x8"), { time: Infinity, onProgress });
      const lacking = await engine.evaluate(new halma.Game("ugolki")).catch(String);
      return { outcome: game.outcome(), lacking };
    }
    globalThis.played = play();
    if (globalThis.process) played.then((result) => console.log(JSON.stringify(result)));"""
PLAYED = {
    "outcome": {"winners": [1], "places": [2, 1], "reason": "goal"},
    "lacking": "FileError: weights/ugolki.weights is not in the bundle: "
    'add import "halma/weights/ugolki.js" to your program',
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("project"))


@pytest.fixture
def bundle(project, tmp_path):
    def bundle(source, *flags, body=""):
        (project / "app.js").write_text(source)
        run(ESBUILD, "app.js", "--bundle", f"--outdir={tmp_path}", *flags, cwd=project)
        script = '<script type="module" src="app.js"></script>'
        (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{script}{body}')
        return tmp_path

    return bundle


def in_chromium(folder, expression):
    with serving_files(folder) as address, chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.goto(address)
        impatient = f"new Promise((_, fail) => setTimeout(fail, {5 * PATIENCE}))"
        return page.evaluate(f"Promise.race([{expression}, {impatient}])")


def test_an_app_plays_a_whole_game_and_holds_only_its_weights(bundle):
    folder = bundle(WHOLE_GAME)
    assert in_chromium(folder, "played") == PLAYED
    assert sorted(path.name for path in folder.iterdir()) == ["app.js", "index.html"]
    app = (folder / "app.js").read_bytes()
    assert re.findall(rb'"(?:weights|books)/[\w.-]+"', app) == [b'"weights/halma-8x8.weights"']
    assert len(gzip.compress(app)) < 400_000


def test_an_app_for_node(bundle):
    folder = bundle(WHOLE_GAME, "--platform=node", "--minify")
    assert json.loads(run("node", "app.js", cwd=folder)) == PLAYED


def test_weights_can_be_imported_later_or_served_apart(bundle, project):
    source = """
        import { Engine, Game, load, WorkerEngine } from "halma";
        globalThis.later = async () => {
          await load();
          const [game, engine] = [new Game("ugolki"), new WorkerEngine()];
          await engine.reset();
          await import("halma/weights/ugolki.js");
          return [await engine.evaluate(game), new Engine().evaluate(game)];
        };
        globalThis.apart = async () => {
          await load({ weights: "nets" });
          return new WorkerEngine().evaluate(new Game("ugolki"));
        };"""
    folder = bundle(source, "--splitting", "--format=esm", "--minify", "--conditions=production")
    (folder / "nets").symlink_to(project / "node_modules" / "halma" / "weights")
    assert in_chromium(folder, "later()") == [in_chromium(folder, "apart()")] * 2


def test_the_board_plays_a_whole_game_and_shares_the_package(bundle):
    source = """
        import { Game } from "halma";
        import "halma/board.js";
        import "halma/weights/halma-8x8.js";

        const board = document.querySelector("halma-board");
        globalThis.ended = new Promise((resolve) =>
          board.addEventListener("end", ({ detail }) => resolve([detail.reason, board.game instanceof Game])));"""
    board = '<halma-board variant="halma-8x8" opponent="3" seats="" time="0.01"></halma-board>'
    assert in_chromium(bundle(source, body=board), "ended") == ["goal", True]
