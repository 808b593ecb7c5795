import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { memoryUsage } from "node:process";
import { test } from "node:test";
import { halma, played, refusal } from "./package.js";

const CHAIN = "4BBBB/5BBB/6BB/7B/A2A4/AA6/AAA5/AAA5 A 1";

test("rules describe the board", () => {
  const rules = new halma.Rules("Grasshopper, vacate=20");
  deepEqual([String(rules), rules.size, rules.star, rules.options.vacate], ["halma-8x8,vacate=20", 8, false, 20]);
  deepEqual([rules.xy("D3"), rules.home(0), rules.title], [[3, 2], rules.goal(1), null]);
  equal(String(new halma.Rules("halma-teams").teams), "0,2,1,3");
  ok(halma.variants().every((name) => new halma.Rules(name).summary));
  const forMatch = (text) => String(new halma.Rules(new halma.Rules(text)).forMatch());
  deepEqual(["halma", "halma,win=all", "ugolki"].map(forMatch), ["halma,win=filled", "halma", "ugolki"]);
});

test("a board may be oblong, a small star, or have other seats", () => {
  const game = played("halma,size=5x12,camp=5-5", null, "e1-e3", "a12-a10");
  const { width, height, size, options } = game.rules;
  deepEqual([width, height, size, options.size, game.rules.xy("e12")], [5, 12, 12, "5x12", [4, 11]]);
  equal(halma.Game.fromPieces(game.rules, [game.pieces(0), game.pieces(1)], 0, 2).fen(), game.fen());
  const [diamond, seated] = [new halma.Rules("diamond"), new halma.Rules("chinese-checkers-73,homes=0-2")];
  deepEqual([diamond.squares.length, diamond.players, diamond.options.point], [73, 3, 3]);
  deepEqual([seated.options.homes, seated.goal(0).at(-1), seated.home(1).includes("a13")], ["0-2", "a13", false]);
});

test("moves are pushed, traced and taken back", () => {
  const game = played("halma-8x8", CHAIN);
  deepEqual(game.path("A2E4"), ["a2", "c4", "e4"]);
  equal(game.legalMoves().length, game.perft(1));
  game.push("a2-c4-e4");
  const copy = game.copy();
  equal(game.pop(), "a2-e4");
  deepEqual([game.fen(), copy.firstFen(), copy.moves], [CHAIN, CHAIN, ["a2-e4"]]);
  deepEqual([copy.turn, copy.pieceAt("e4"), copy.pieceAt("a2")], [1, 0, null]);
  const won = played("halma,size=4,pieces=1", "4/2A1/4/3B A 1", "c3-d4");
  deepEqual([won.outcome(), won.legalMoves()], [{ winners: [0], places: [1, 2], reason: "goal" }, []]);
});

test("games, rules, records and pictures are described", () => {
  const game = played("halma-8x8", CHAIN, "a2-e4");
  const record = new halma.Record(game);
  const step = { move: "a2-e4", path: ["a2", "c4", "e4"], seat: 0, number: 1 };
  deepEqual([halma.describe(game).history, halma.describe(record.root.children[0])], [[step], step]);
  deepEqual([halma.describe(record).moves, halma.describe(record.root)], [["a2-e4"], null]);
  deepEqual(halma.describe(game.rules).homes[0], game.rules.home(0));
  deepEqual(halma.svgParts(game.rules, { flipped: true }).squares.a1, [326, 46]);
  throws(() => halma.describe("halma"), refusal("ArgumentError", /a Rules, a Game/));
});

test("a position is set up from its pieces", () => {
  const game = halma.Game.fromPieces("halma,size=4,pieces=1,forced_jump=true", [["a1"], ["B2"]], 0, 7);
  deepEqual([game.fen(), game.isJumpForced(), game.movesMade(1)], ["4/4/1B2/A3 A 7", true, 6]);
  equal(halma.Game.fromPieces("halma,size=4,pieces=1,first=B", [["a1"], ["b2"]]).turn, 1);
  throws(() => halma.Game.fromPieces(game.rules, [["a1"], ["a1"]]), refusal("ArgumentError", /two pieces on a1/));
});

test("bad input throws our message, and changes nothing", () => {
  const game = played("halma", null, "b2-d4");
  const fen = game.fen();
  throws(() => new halma.Game("chess"), refusal("VariantError", /chess/));
  throws(() => new halma.Game("halma", "16/16 A 1"), refusal("FenError", /FEN/));
  throws(() => game.push("p16-p15"), refusal("MoveError", /^illegal move p16-p15/));
  throws(() => new halma.Game().pop(), refusal("StateError", /move/));
  throws(() => game.perft(30, { shouldStop: () => true }), refusal("StateError", /stopped/));
  const engine = new halma.Engine();
  const calls = [
    ..."push path parseMove pieceAt pieces distanceToGo perft movesFrom bitboard playouts"
      .split(" ")
      .map((name) => game[name].bind(game)),
    (value) => game.onwardHops([value]),
    (value) => halma.Game.fromJSON(value),
    (value) => halma.Game.fromArray("halma", value),
    (value) => new halma.Game(value),
    (value) => new halma.Record(value),
    (value) => halma.loads(value),
    (value) => engine.search(value),
    ...["time", "depth", "nodes", "lines", "moves", "clock", "deph"].map(
      (name) => (value) => engine.search(game, { [name]: value }),
    ),
  ];
  for (const call of calls) {
    for (const value of [null, -1.5, Number.NaN, {}, [], Symbol(), 1n, "\0", "\ud800", "x".repeat(1e6)])
      throws(() => call(value), refusal("HalmaError", /^.{10,900}$/s), `${call} took ${typeof value}`);
  }
  equal(game.fen(), fen);
});

test("many games can be kept at once", () => {
  const moves = new halma.Game().legalMoves();
  const games = Array.from({ length: 200 }, (_, index) => played("halma", null, moves[index % moves.length]));
  for (const game of games) game.push("o15-m13");
  equal(new Set(games.map((game) => game.key())).size, moves.length);
});

test("dropped games leave nothing behind, though the loop never yields", (context) => {
  const bytesAfter = (games) => {
    for (let count = 0; count < games; count++) played("halma,size=5,pieces=3", null, "a1-c1").legalMoves();
    globalThis.gc();
    return { wasm: halma.memoryBytes(), heap: memoryUsage().heapUsed };
  };
  const [before, after] = [bytesAfter(5000), bytesAfter(100_000)];
  context.diagnostic(JSON.stringify({ before, after }));
  equal(after.wasm, before.wasm);
  ok(after.heap < before.heap + 400_000); // less than a pointer for each game
});

test("the memory of dropped records is taken back, and kept ones stay whole", async () => {
  const text = halma.dumps(played("halma", null, "b2-d4", "o15-m13"));
  const [kept] = halma.readRecords(text);
  const instances = Array.from({ length: 20_000 }, () => new WeakRef(halma.readRecords(text)[0].tree().core));
  const alive = () => new Set(instances.flatMap((one) => one.deref() ?? [])).size;
  ok(alive() > 4);
  await new Promise((resolve) => setTimeout(resolve)); // a WeakRef holds on until then
  globalThis.gc();
  equal(alive(), 2); // the kept record's, and the one that is being filled
  equal(String(kept), text);
});

test("a record keeps a review and clock times apart from the user's notes", () => {
  const record = new halma.Record(played("halma,size=6,pieces=1", "6/4A1/6/6/1B4/6 A 1", "e5-d5", "b2-a1"));
  Object.assign(record.root.children[0], { comment: "mine", clock: 61.5 });
  const [own, found] = [String(record), halma.review(record, { nodes: 1000 })];
  record.review = found;
  const [read] = halma.readRecords(String(record));
  const [lapse, better] = read.root.children;
  deepEqual([lapse.comment, lapse.clock, lapse.mark, better.move], ["mine", 61.5, "??", "e5-f6"]);
  deepEqual([read.review.accuracy, read.review.mistakes[0].best], [found.accuracy, "e5-f6"]);
  for (const bad of [undefined, { moves: [null] }, { moves: [{}] }, { moves: found.moves.slice(1) }])
    throws(() => Object.assign(read, { review: bad }), refusal("ArgumentError", /./));
  read.review = null;
  deepEqual([read.review, String(read)], [null, own]);
});

test("a record keeps its tree and its words", () => {
  const record = new halma.Record(played("halma-8x8", null, "b1-d3", "g8-e6"), { A: 'Zoë "]', ["__proto__"]: "x" });
  Object.assign(record.root.add("d1-e1"), { comment: "a } and \0 😀", mark: "?!" });
  record.declare({ reason: "resignation", seat: 0 });
  const [read] = halma.readRecords(`\ufeff${String(record).replaceAll("\n", "\r\n")}`);
  equal(halma.dumps(read), String(record));
  deepEqual([read.tags, read.result.winners], [record.tags, [1]]);
  const [main, other] = read.root.children;
  deepEqual([other.comment, other.mark], ["a } and \0 😀", "?!"]);
  equal(other.parent, read.root);
  throws(() => Object.assign(other, { mark: "good" }), refusal("ArgumentError", /a mark is/));
  other.promote();
  main.remove();
  deepEqual(read.game.moves, ["d1-e1"]);
  throws(() => main.add("g8-e6"), refusal("StateError", /removed/));
  throws(() => halma.loads("b2-d4\nb2-d4"), refusal("FileError", /line 2/));
});
