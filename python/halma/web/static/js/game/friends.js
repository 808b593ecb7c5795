// A game that goes back and forth in links. Each link names the game's key, so that both sides keep a single copy.

import { ask } from "../api.js";
import { t } from "../words.js";
import { isFlippedFor } from "./presets.js";
import { openedGame, recordedNames, recordOf } from "./records.js";
import { gameAt, gameOf, isByLink, isLive, people } from "./state.js";
import { along, endOf, merged, promoted, variationOf } from "./tree.js";
import { same } from "./view.js";

const movesOf = (game) => gameAt(game, endOf(game.tree)).moves;

const beginsWith = (moves, first) => first.every((move, ply) => move === moves[ply]);

/** A review would make the link too long for some messengers, and a friend's board makes its own. */
export function linkedRecord(state, key) {
  const record = recordOf(state);
  return { ...record, review: isByLink(state) ? [] : record.review, tags: { ...record.tags, GameId: key } };
}

/** The variant and the first position as the back end spells them. */
async function startOf({ variant, fen }) {
  const start = await ask("position", { variant, fen });
  return [start.variant, start.fen];
}

/** For a link that names no key: the same day and players, and one goes on from the other. */
function looksLike(game, linked) {
  const [shorter, longer] = [game, linked].map(movesOf).sort((one, other) => one.length - other.length);
  const heading = (one) => [one.tags.Date, recordedNames(one)];
  return same(heading(game), heading(linked)) && (shorter.length || !longer.length) && beginsWith(longer, shorter);
}

async function storedCopy(linked, key, library) {
  const games = (key ? [library.entry(key)] : library.list()).flatMap(({ game }) => game ?? []);
  const start = await startOf(linked);
  for (const game of games) {
    if ((key || looksLike(game, linked)) && same(await startOf(game).catch(() => null), start)) return game;
  }
  return null;
}

/** Nothing of either is lost. Where they part, the link's moves become the game, and the others a variation. */
function extended(stored, linked) {
  const [own, theirs] = [stored, linked].map(movesOf);
  let { tree } = merged(stored.tree, linked.tree);
  if (beginsWith(own, theirs)) {
    const news = own.length > theirs.length && t("This link is an old one, and the game has gone on since.");
    return { game: { ...stored, tree, at: endOf(tree) }, news };
  }
  for (let at = along(tree, theirs).at(-1); variationOf(tree, at); ) ({ tree, at } = promoted(tree, at));
  const { levels, tags, left, control } = linked;
  const game = { ...stored, tree, at: endOf(tree), levels, left, control, tags: { ...stored.tags, ...tags } };
  const news = !beginsWith(theirs, own) && t("The link has other moves than you had. Yours are kept as a variation.");
  return { game, news, hasMoved: true };
}

/** What the call `load` has read from a link: the `game` to show, perhaps `news` of it, and whether it `hasEnded`. */
export async function gameOfLink({ record, ...loaded }, library) {
  const { GameId: named = "", ...tags } = record.tags;
  const key = /^\d+-\d+$/.test(named) && named;
  const linked = await openedGame({ ...loaded, record: { ...record, tags } });
  const stored = await storedCopy(linked, key, library);
  const isFree = key && !library.has(key);
  const { game, news, hasMoved } = stored
    ? extended(stored, linked)
    : { game: isFree ? { ...linked, id: key } : linked, hasMoved: key || linked.at };
  if (stored) library.bin.remove(stored.key);

  const position = await ask("position", gameOf(game));
  const { turn } = position;
  if (!isLive(game, position)) return { game, news, hasEnded: Boolean(stored) };
  if (!hasMoved || !people(game).includes(turn)) return { game, news };
  const own = people(game).length > 1 ? turn : null;
  return { game: { ...game, own, flipped: await isFlippedFor(game.variant, turn) }, news };
}
