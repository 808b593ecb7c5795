// The package under test is in the folder that HALMA_JS names.
import { join } from "node:path";
import { env } from "node:process";
import { pathToFileURL } from "node:url";

export const entry = pathToFileURL(join(env.HALMA_JS, "halma.js")).href;
export const halma = await (await import(entry)).load();

export function played(variant, fen, ...moves) {
  const game = new halma.Game(variant, fen);
  for (const move of moves) game.push(move);
  return game;
}

export const refusal = (name, message) => (error) =>
  error instanceof halma[name] && error instanceof Error && message.test(error.message);
