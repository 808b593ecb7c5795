// The games that are offered first, and a game against the engine with no questions asked.

import { ask, info } from "../api.js";
import { picture } from "../picture.js";
import { newGame } from "./state.js";

export const MAIN_GAMES = ["halma", "chinese-checkers", "ugolki"];
export const USUAL_LEVEL = 4;

export const isPreset = (name) => info.variants.some((preset) => preset.name === name);

/** Whether the board has to be flipped for the seat to play upward. */
export async function isFlippedFor(variant, seat) {
  const [{ homes }, { squares, height }] = await Promise.all([ask("rules", { variant }), ask("board", { variant })]);
  return squares[homes[seat][0]][1] < height / 2;
}

/** Of these pieces, or else of the start. */
export async function thumbnail(variant, pieces, flipped = false) {
  const layout = await ask("board", { variant, flipped, coordinates: false });
  return picture(layout, pieces ?? (await ask("rules", { variant })).homes, info.style);
}

export async function againstEngine(name, level) {
  const { for_match: variant, homes } = await ask("rules", { variant: name });
  const levels = homes.map((_, seat) => seat && level);
  return newGame({ variant, levels, flipped: await isFlippedFor(variant, 0) });
}
