// Many games as one file of records, and back.

import { ask, checkSize, info } from "../api.js";
import { download } from "../dom.js";
import { Refusal } from "../refusal.js";
import { t } from "../words.js";
import { assumed } from "./opening.js";
import { openedGame, recordOf } from "./records.js";

const textOf = async (game) => (await ask("save", recordOf(game))).text;

/** A game that the back end refuses does not keep the others from being saved. */
export async function exportGames(name, games) {
  const [texts, refusals] = [[], []];
  for (const game of games) {
    try {
      texts.push(await textOf(game));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error.message);
    }
  }
  if (texts.length) download(`${name}.halma`, texts.join("\n"), "application/octet-stream");
  if (refusals.length)
    throw new Refusal(
      t("{count|# game|# games} could not be exported: {reason}", { count: refusals.length, reason: refusals[0] }),
    );
}

/** An export may be larger than a request, so such a file goes a record at a time. */
async function partsOf(file) {
  if (file.size <= info.limits.request_bytes) return [file];
  const text = await file.text();
  if (text.includes("\ufffd")) return [file];
  return text.split(/^(?=\[Format ")/m).map((record) => new Blob([record]));
}

/** Adds all the file's games, or after an error none. Those that the library has are left out. Tells what it did. */
export async function importGames(file, library, query = "") {
  const [games, assumptions] = [[], new Set()];
  for (const part of await partsOf(file)) {
    checkSize(part);
    for (const loaded of (await ask(`games?${query}`, part)).games) {
      games.push(await openedGame(loaded));
      for (const assumption of loaded.assumptions) assumptions.add(assumption);
    }
  }
  if (!games.length) throw new Refusal("the file is empty: it holds no game or position");
  const known = new Set();
  for (const { game } of library.list()) if (game) known.add(await textOf(game).catch(() => null));
  const fresh = [];
  for (const game of games) if (!known.size || !known.has(await textOf(game))) fresh.push(game);
  // The list has the latest first.
  const now = Date.now();
  for (const [index, game] of fresh.entries()) library.put(game.id, game, now - index);
  const [count, old] = [fresh.length, games.length - fresh.length];
  const news = [t("Imported {count|# game|# games}.", { count }), old && t("{old} had been here already.", { old })];
  return [...news, assumed([...assumptions])].filter(Boolean).join(" ");
}
