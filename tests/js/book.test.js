import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { halma, refusal } from "./package.js";

test("a shipped book is found by the rules that it fits", async () => {
  const book = await halma.loadBook("chinese-checkers,win=filled");
  equal(await halma.loadBook(book.rules), book);
  deepEqual([await halma.loadBook("halma-8x8"), book.fits("halma"), book.fits(book.rules)], [null, false, true]);
  const moves = book.moves(new halma.Game(book.rules));
  deepEqual([moves[0].move, moves[1].isMirrorImage], [book.mainLine()[0], true]);
  equal(moves.find(({ move }) => move === "a4-f5").name, "cross caterpillar");
  throws(() => book.moves(new halma.Game()), refusal("ArgumentError", /chinese-checkers/));
});

test("an engine plays from a book, with the variety that it is given, also in a worker", async () => {
  const book = await halma.loadBook("ugolki");
  const game = new halma.Game("ugolki");
  const choices = async (engine) => {
    const moves = [];
    for (let round = 0; round < 12; round++) {
      const { move, depth } = await engine.search(game);
      equal(depth, 0);
      moves.push(move);
      await engine.reset();
    }
    return moves;
  };
  deepEqual(new Set(await choices(new halma.Engine({ book }))), new Set([book.mainLine()[0]]));
  const options = { book, variety: 1, seed: 5 };
  const varied = await choices(new halma.Engine(options));
  const leads = new Map(book.moves(game).map(({ move, score }) => [move, score.lead]));
  ok(new Set(varied).size > 2 && varied.every((move) => leads.get(move) >= Math.max(...leads.values()) - 1));
  deepEqual(await choices(new halma.WorkerEngine(options)), varied);
  throws(() => new halma.Engine({ book: "ugolki" }), refusal("ArgumentError", /a Book/));
  throws(() => new halma.Engine({ book, variety: -1 }), refusal("ArgumentError", /variety/));
});

test("a damaged book is refused", () => {
  const content = readFileSync(new URL("../data/book_v1.book", import.meta.url));
  ok(new halma.Book(content).games > 0);
  throws(() => new halma.Book(content.subarray(0, -1)), refusal("FileError", /book/));
  throws(() => new halma.Book(new Uint8Array()), refusal("FileError", /book/));
});
