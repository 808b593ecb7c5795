// A game's history is shared with its copies, and only some games have a twin in the core. None of that may show.
import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { halma, played, refusal } from "./package.js";

function seeded(state) {
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** As Vue's `reactive`: it wraps every object that it meets, and hears of every change. */
function reactive(object, onChange) {
  return new Proxy(object, {
    get(target, name, receiver) {
      const value = Reflect.get(target, name, receiver);
      return value instanceof Object && typeof value === "object" && Object.isExtensible(value)
        ? reactive(value, onChange)
        : value;
    },
    set(target, name, value, receiver) {
      onChange();
      return Reflect.set(target, name, value, receiver);
    },
  });
}

test("hundreds of games and their copies go their own ways", () => {
  const random = seeded(1);
  const engine = new halma.Engine({ hashMb: 1 });
  const fresh = () => ({ game: new halma.Game("halma-8x8"), past: [] });
  const games = Array.from({ length: 300 }, fresh);
  const stateOf = (game) => [game.fen(), game.outcome() ?? engine.evaluate(game), game.moves.length];
  for (let round = 0; round < 3000; round++) {
    const { game, past } = games[random(round % 2 ? 300 : 4)];
    if (!random(3)) games[random(round % 3 ? 4 : 300)] = { game: game.copy(), past: [...past] };
    for (let left = random(2) ? random(past.length + 1) : 0; left > 0; left--) {
      const [move, state] = past.pop();
      equal(game.pop(), move);
      if (left % 8 === 1) deepEqual(stateOf(game), state);
    }
    for (let left = random(40); left > 0 && !game.outcome(); left--) {
      const moves = game.legalMoves();
      past.push([moves[random(moves.length)], stateOf(game)]);
      game.push(past.at(-1)[0]);
    }
  }
  for (const { game, past } of games)
    deepEqual(stateOf(game), stateOf(played("halma-8x8", null, ...past.map(([move]) => move))));
});

test("a copy remembers repetitions", () => {
  const round = ["d1-e1", "e8-d8", "e1-d1", "d8-e8"];
  const game = played("halma-8x8", null, ...round, ...round.slice(0, 3));
  const copy = game.copy();
  copy.push(round[3]);
  deepEqual([game.outcome(), copy.outcome().reason], [null, "repetition"]);
});

test("everything works through a reactive proxy, which hears of each move", async () => {
  let changes = 0;
  const state = reactive(
    { game: new halma.Game("halma-8x8"), engine: new halma.Engine(), worker: new halma.WorkerEngine() },
    () => changes++,
  );
  const { game } = state;
  game.push("b1-d3");
  game.push(game.legalMoves()[0]);
  game.pop();
  deepEqual([game.copy().moves, game.pieceAt("d3"), game.rules.xy("d3")], [["b1-d3"], 0, [3, 2]]);
  deepEqual(await state.worker.evaluate(game), state.engine.evaluate(game));
  equal(changes, 3);
  state.options = { clock: { left: 1 }, moves: ["g8-e6"] };
  equal((await state.worker.search(game, state.options)).move, "g8-e6");
  state.record = new halma.Record(game);
  state.record.root.add("d1-e1").comment = "mine";
  ok(halma.dumps(state.record).includes("mine"));
  state.worker.close();
});

test("games, rules and records go through JSON", () => {
  const fen = "4/2A1/4/3B A 1";
  const game = played("halma,size=4,pieces=1", fen, "c3-b4");
  const read = JSON.parse(JSON.stringify({ game, rules: game.rules, record: new halma.Record(game) }));
  deepEqual(read.game, { format: 1, variant: "halma,size=4,pieces=1", fen, moves: ["c3-b4"] });
  deepEqual([halma.Game.fromJSON(read.game).fen(), halma.loads(read.record).fen()], [game.fen(), game.fen()]);
  equal(read.rules, read.game.variant);
  throws(() => halma.Game.fromJSON({ ...read.game, format: 2 }), refusal("FileError", /newer/));
  throws(() => halma.Game.fromJSON({ ...read.game, moves: ["a1-a2"] }), refusal("MoveError", /no piece on a1/));
});
