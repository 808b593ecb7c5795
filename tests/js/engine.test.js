import { deepEqual, equal, ok, rejects, throws } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { execPath } from "node:process";
import { test } from "node:test";
import { entry, halma, played, refusal } from "./package.js";

const BLUNDERED = ["halma,size=4,pieces=1", "4/2A1/4/3B A 1", "c3-b4", "d1-c1", "b4-c4", "c1-b1", "c4-b4"];

test("a search reports its depths, and stops when told", () => {
  const [engine, game, depths] = [new halma.Engine(), new halma.Game("halma-8x8"), []];
  const onProgress = ({ depth }) => depths.push(depth) === 3 && engine.stop();
  equal(engine.search(game, { time: Infinity, onProgress }).depth, 3);
  deepEqual(depths, [1, 2, 3]);
  ok(game.isLegal(engine.search(game, { time: Infinity, shouldStop: () => true }).move));
  ok(game.isLegal(engine.search(game, { clock: { left: 0.1 } }).move));
  const { lines } = engine.search(game, { depth: 2, lines: 2, moves: ["d1-e1", "b1-d3"] });
  deepEqual(lines.map(({ move }) => move).sort(), ["b1-d3", "d1-e1"]);
});

test("an exception in a callback comes out, and the engine goes on", () => {
  const [engine, game] = [new halma.Engine(), new halma.Game("halma-8x8")];
  throws(() => engine.search(game, { onProgress: () => engine.search(game) }), refusal("StateError", /already/));
  equal(engine.search(game, { depth: 2 }).depth, 2);
});

test("weights can be given, and damaged ones are refused", () => {
  const weights = readFileSync(new URL("weights/halma-8x8.weights", entry));
  const lead = (evaluation) => new halma.Engine({ evaluation }).evaluate(played("halma-8x8", null, "b1-d3")).lead;
  equal(lead(weights), lead("learned"));
  ok(lead("classic") !== lead("learned"));
  throws(() => lead(weights.subarray(0, 999)), refusal("FileError", /weights/));
});

test("a review marks the blunder", () => {
  const { moves, mistakes, errorRate, accuracy, level } = halma.review(played(...BLUNDERED), { depth: 8 });
  deepEqual([moves[4].mark, moves[4].best, moves[0].loss], ["blunder", "c4-d4", 2]);
  ok(accuracy[0] < accuracy[1] && errorRate[0] > errorRate[1] && level[0] < level[1]);
  deepEqual(mistakes[0], moves[4]);
});

test("a worker gives the same results, with progress and stop", async () => {
  const [worker, game] = [new halma.WorkerEngine(), new halma.Game("halma-8x8")];
  const timeless = (result) => ({ ...result, time: 0 });
  deepEqual(timeless(await worker.search(game, { depth: 5 })), timeless(new halma.Engine().search(game, { depth: 5 })));
  const stopper = new AbortController();
  const onProgress = ({ depth }) => depth === 4 && stopper.abort();
  const endless = worker.search(game, { time: Infinity, onProgress, signal: stopper.signal });
  const queued = worker.review(played(...BLUNDERED), { depth: 8 });
  ok((await endless).depth >= 4);
  deepEqual(await queued, halma.review(played(...BLUNDERED), { depth: 8 }));
  await rejects(worker.search(game, { depth: 0 }), refusal("ArgumentError", /depth/));
  const waiting = worker.perft(game, 30);
  worker.close();
  await rejects(waiting, refusal("StateError", /closed/));
});

test("node waits for a busy worker, and not for an idle one", () => {
  const script = `const halma = await (await import("${entry}")).load();
    new halma.WorkerEngine().perft(new halma.Game(), 3).then((count) => console.log(String(count)));`;
  equal(execFileSync(execPath, ["--input-type=module", "-e", script], { timeout: 60_000 }).toString(), "85440\n");
});
