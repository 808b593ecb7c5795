import { Refusal } from "../refusal.js";
import { judgementsOf, reviewedMove } from "./local-judgements.js";
import { grow, halma, replayed } from "./local-module.js";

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

async function recordsOf(file, query) {
  const text = await textOf(file);
  if (text.includes("\ufffd")) throw new Refusal("the file is not in UTF-8; halma serve reads other encodings");
  return halma.readRecords(text, query.get("variant"));
}

function opened(chosen) {
  const { tags, result, assumptions, review } = chosen;
  chosen.review = null;
  const { tree, ...game } = halma.describe(chosen);
  const [most, plies] = [LIMITS.plies, tree.length - 1].map((count) => count.toLocaleString("en"));
  if (tree.length - 1 > LIMITS.plies)
    throw new Refusal(`the board takes games of up to ${most} plies, and this one has ${plies}`);
  return { record: { ...game, tags, result }, tree, review: review && judgementsOf(review), assumptions };
}

export async function load(file, _, query) {
  const records = await recordsOf(file, query);
  if (!records.length) throw new Refusal("the file is empty: it holds no game or position");
  const listed = records
    .slice(0, GAMES_LISTED)
    .map((one) => ({ variant: String(one.game.rules), plies: one.game.moves.length, tags: one.tags }));
  return { ...opened(records[query.get("index") ?? 0]), count: records.length, games: listed };
}

export const games = async (file, _, query) => ({ games: (await recordsOf(file, query)).map(opened) });

export function save({ variant, fen, tree, tags, result, review = [] }) {
  const record = new halma.Record(new halma.Game(variant, fen), tags);
  grow(record, tree);
  record.declare(result);
  const { moves } = record.game;
  record.review = { moves: review.map((judgement, ply) => reviewedMove(moves[ply], judgement)) };
  return { text: String(record) };
}

export function concede({ reason, seat, detail, ...game }) {
  const record = new halma.Record(replayed(game));
  record.declare({ reason, seat, detail });
  return record.result;
}
