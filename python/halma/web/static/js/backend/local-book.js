import { halma, offline, replayed } from "./local-module.js";

export async function book(body) {
  await offline;
  return { moves: (await halma.loadBook(body.variant))?.describeMoves(replayed(body)) ?? null };
}
