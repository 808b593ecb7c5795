import { Refusal } from "../refusal.js";
import { judgementsOf, reviewedMove } from "./local-judgements.js";
import { grow, halma, replayed } from "./local-module.js";

export const LIMITS = { request_bytes: 2 ** 21, seconds: 30, plies: 10_000 };
const GAMES_LISTED = 500;

const BYTE_ORDERS = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A browser cannot guess a code page, so the player has to name it. */
function decoded(bytes, encoding) {
  try {
    return new TextDecoder(encoding ?? BYTE_ORDERS[bytes.subarray(0, 2)] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    const fault = encoding ? `cannot be read as ${encoding}` : "is not in Unicode";
    throw new Refusal(`the file ${fault}; name its code page, such as windows-1251 or gbk, with encoding=`);
  }
}

async function recordsOf(file, query) {
  const text = decoded(new Uint8Array(await file.arrayBuffer()), query.get("encoding"));
  return halma.readRecords(text, query.get("variant"));
}

function opened(chosen) {
  const { tags, result, assumptions, review } = chosen;
  chosen.review = null;
  const { tree, ...game } = halma.describe(chosen);
  const [most, plies] = [LIMITS.plies, tree.length - 1].map((count) => count.toLocaleString("en"));
  if (tree.length - 1 > LIMITS.plies)
    throw new Refusal(`the board takes games of up to ${most} moves, and this one has ${plies}`);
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
