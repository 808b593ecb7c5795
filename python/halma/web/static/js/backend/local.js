// The calls of the server, answered in the browser.

import { Refusal } from "../refusal.js";
import { book } from "./local-book.js";
import * as engines from "./local-engines.js";
import * as files from "./local-files.js";
import { grow, halma, replayed } from "./local-module.js";

const info = () => ({ version: halma.version(), ...halma.describe(), limits: files.LIMITS });

const rules = ({ variant }) => halma.describe(new halma.Rules(variant));

function board({ variant, ...options }) {
  const read = new halma.Rules(variant);
  return { variant: String(read), players: read.players, ...halma.svgParts(read, options) };
}

const position = (body) => halma.describe(replayed(body));

const tree = (body) => ({ steps: grow(new halma.Record(replayed(body)), body.tree).map(halma.describe) });

const onward = (body) => ({ squares: replayed(body).onwardHops(body.path) });

function compose({ variant, pieces, turn, move_number: number }) {
  return { fen: halma.Game.fromPieces(variant, pieces, turn, number).fen() };
}

const verdicts = () => ({ verdict: null, moves: [] });

const CALLS = { info, rules, board, position, tree, onward, compose, verdicts, book, ...files, ...engines };

const explained = (error) => (error instanceof halma.HalmaError ? new Refusal(error.message) : error);

export async function ask(address, body, signal) {
  const [name, query] = address.split("?");
  try {
    const answer = await CALLS[name](body, signal, new URLSearchParams(query));
    signal?.throwIfAborted();
    return answer;
  } catch (error) {
    throw explained(error);
  }
}

export async function* follow(name, body, signal) {
  const parts = new ReadableStream({
    start: (stream) => {
      const report = (part) => stream.enqueue(part);
      CALLS[name](body, signal, report).then(
        () => stream.close(),
        (error) => stream.error(explained(error)),
      );
    },
  }).getReader();
  for (let part = await parts.read(); !part.done; part = await parts.read()) {
    signal.throwIfAborted();
    yield part.value;
  }
}
