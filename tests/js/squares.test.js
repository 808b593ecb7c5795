// The calls for boards and bots.
import { deepEqual, equal, notDeepEqual, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { halma, played, refusal } from "./package.js";

const VARIANTS = ["halma", "halma-teams", "ugolki", "super-halma", "chinese-checkers-6p,own_points=true"];

/** Every fifth position of a game that moves forward. */
function* positions(variant) {
  const game = new halma.Game(variant);
  for (let ply = 0; ply < 150 && !game.outcome(); ply++) {
    if (ply % 5 === 0) yield game;
    const moves = game.forwardMoves();
    game.push(moves[(ply * 7919) % moves.length]);
  }
}

test("hop by hop, every jump can be made, and no chain gets stuck", () => {
  let passedThrough = 0;
  for (const variant of [...VARIANTS, "halma-8x8,forced_jump=true", "halma-8x8,backward=false"]) {
    for (const game of positions(variant)) {
      const all = game.pieces(game.turn).flatMap((square) => game.movesFrom(square));
      deepEqual(all, game.legalMoves());
      for (const move of all) {
        const path = game.path(move);
        const isStep = game.rules.neighbours[game.rules.startIndex(move)].includes(game.rules.index(path[1]));
        if (isStep) deepEqual(game.onwardHops(path), []);
        for (let length = 1; length < path.length && !isStep; length++) {
          const chain = path.slice(0, length);
          const onward = game.onwardHops(chain);
          ok(onward.includes(path[length]), `${variant} ${game.fen()} ${path}`);
          for (const next of onward.filter((square) => !game.isLegal([...chain, square].join("-")))) {
            ok(game.onwardHops([...chain, next]).length, `${variant} ${game.fen()} ${chain} ${next}`);
            passedThrough++;
          }
        }
      }
    }
  }
  ok(passedThrough > 0);
  const start = new halma.Game();
  deepEqual([start.movesFrom("o15"), start.onwardHops(["o15"]), start.onwardHops([])], [[], [], []]);
});

test("the board's tables agree with the pieces", () => {
  for (const variant of VARIANTS) {
    for (const game of positions(variant)) {
      const { rules, turn } = game;
      const indices = game.pieces(turn).map((square) => rules.index(square));
      const sum = (numbers) => numbers.reduce((one, other) => one + other);
      equal(game.bitboard(turn), sum(indices.map((index) => 1n << BigInt(index))));
      equal(game.distanceToGo(turn), sum(indices.map((index) => rules.stepsToGoal(turn)[index])));
      deepEqual(
        game.toArray(),
        rules.squares.map((square) => game.pieceAt(square) ?? -1),
      );
      equal(halma.Game.fromArray(rules, Int8Array.from(game.toArray()), turn, game.moveNumber).fen(), game.fen());
    }
  }
  const star = new halma.Rules("chinese-checkers");
  deepEqual([star.centres[0], star.neighbours[0], star.mirrorSquares[1]], [[6, 0], [-1, 2, 1, -1, -1, -1], 2]);
  deepEqual([star.startIndex("a1-a2"), star.endIndex("A1-B2"), star.endIndex("pass")], [0, 2, null]);
  throws(() => halma.Game.fromArray(star, [0, 1]), refusal("ArgumentError", /121 entries/));
  throws(() => halma.Game.fromArray(star, Array(121).fill(0.5)), refusal("ArgumentError", /-1 to 1/));
});

test("a mirror image has the same canonical key", () => {
  const game = played("halma", null, "b5-b6");
  const image = game.mirrored();
  deepEqual([image.moves, image.key({ canonical: true })], [["e2-f2"], game.key({ canonical: true })]);
  ok(image.key() !== game.key());
  throws(() => new halma.Game("halma,size=5x12,camp=5-5").mirrored(), refusal("VariantError", /mirror/));
});

test("playouts repeat with their seed, and moves are evaluated, also in a worker", async () => {
  const [game, engine, worker] = [new halma.Game("halma-8x8"), new halma.Engine(), new halma.WorkerEngine()];
  const shares = game.playouts(200, { seed: 1 });
  ok(Math.abs(shares[0] + shares[1] - 1) < 1e-9);
  deepEqual(await worker.playouts(game, 200, { seed: 1 }), shares);
  notDeepEqual(game.playouts(200, { seed: 2 }), shares);
  throws(() => game.playouts(1e9, { shouldStop: () => true }), refusal("StateError", /stopped/));
  const [leads, moves] = [engine.evaluateMoves(game), game.legalMoves()];
  ok(leads.length === moves.length && leads[moves.indexOf("b1-d3")] > leads[moves.indexOf("d1-e1")]);
  deepEqual(await worker.evaluateMoves(game), leads);
  worker.close();
});
