import { Refusal } from "../refusal.js";
import { halma, replayed } from "./local-module.js";

export const LIMITS = { request_bytes: 2 ** 21, seconds: 30, plies: 10_000 };
const GAMES_LISTED = 500;

// Unlike Blob.text, this heeds a byte order mark.
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result),
      onerror: () => reject(reader.error),
    });
    reader.readAsText(file);
  });

function nodesOf({ root }) {
  const [waiting, nodes] = [[root], [{ comment: root.comment }]];
  for (const [parent, { children }] of waiting.entries()) {
    waiting.push(...children);
    nodes.push(...children.map(({ move, comment, mark }) => ({ parent, move, comment, mark })));
  }
  if (nodes.length <= LIMITS.plies + 1) return nodes;
  throw new Refusal(`the board takes games of up to ${LIMITS.plies.toLocaleString("en")} plies, variations included`);
}

export async function load(file, _, query) {
  const text = await textOf(file);
  if (text.includes("\ufffd")) throw new Refusal("the file is not in UTF-8; halma serve reads other encodings");
  const records = halma.readRecords(text, query.get("variant"));
  if (!records.length) throw new Refusal("the file is empty: it holds no game or position");
  const chosen = records[query.get("index") ?? 0];
  const { game, tags, result, assumptions } = chosen;
  const games = records
    .slice(0, GAMES_LISTED)
    .map((one) => ({ variant: String(one.game.rules), plies: one.game.moves.length, tags: one.tags }));
  const record = { variant: String(game.rules), fen: game.firstFen(), tags, result };
  return { record, tree: nodesOf(chosen), assumptions, count: records.length, games };
}

export function save({ variant, fen, tree, tags, result }) {
  const record = new halma.Record(new halma.Game(variant, fen), tags);
  const grown = [];
  for (const { parent, move, comment, mark } of tree) {
    const node = grown.length ? grown[parent].add(move) : record.root;
    if (comment != null) node.comment = node.comment === null ? comment : `${node.comment}\n${comment}`;
    if (mark) node.mark = mark;
    grown.push(node);
  }
  record.declare(result);
  return { text: String(record) };
}

export function concede({ reason, seat, detail, ...game }) {
  const record = new halma.Record(replayed(game));
  record.declare({ reason, seat, detail });
  return record.result;
}
