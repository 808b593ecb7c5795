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

/** The record's node for each of the tree's. A record holds each move from a position once, so twins share a node. */
export function grow(record, tree) {
  const grown = [];
  for (const { parent, move, comment, mark, clock } of tree) {
    const node = grown.length ? grown[parent].add(move) : record.root;
    if (comment != null) node.comment = node.comment === null ? comment : `${node.comment}\n${comment}`;
    if (mark) node.mark = mark;
    if (clock != null) node.clock = clock;
    grown.push(node);
  }
  return grown;
}
