// scripts/build_site.sh puts the JavaScript package, and the worker that keeps the site offline, beside the page.

import { pause } from "../dom.js";

const LONGEST_WAIT = 3000;

export const halma = await (await import(new URL("halma/halma.js", document.baseURI))).load();

async function keepOffline({ serviceWorker }) {
  if (!serviceWorker || serviceWorker.controller) return;
  const isInCharge = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  await serviceWorker.register("offline.js");
  await isInCharge;
}

/** An engine waits for this, so that the weights that it fetches are kept. */
export const offline = Promise.race([keepOffline(navigator).catch(() => {}), pause(LONGEST_WAIT)]);

export function replayed({ variant, fen, moves = [] }) {
  const game = new halma.Game(variant, fen);
  for (const move of moves) game.push(move);
  return game;
}

export const chain = (game, move) => ({ move, path: game.path(move) });
