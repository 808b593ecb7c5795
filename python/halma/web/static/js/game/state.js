// What the page keeps of a game. `at` is the node that is shown, and `levels` has each seat's engine level, where 0 is a
// person. While `undone` is set, the next move goes into the main line. A tab that is `following`
// leaves the engines and the clocks to another. In a game by links, `own` is the seat that is played in this browser.
// The seats that have `resigned` are played out by engines. The coach has a `doubt` about the move `at` a node.

import { letter, t } from "../words.js";
import { endOf, lineTo, mainLine } from "./tree.js";

export const PREFERENCES = { analysing: false, exploring: false, coaching: false, sound: false };

const MOMENT = { at: 0, undone: false, retry: null, doubt: null, following: false };
const UNSTORED = [...Object.keys({ ...PREFERENCES, ...MOMENT }), "id", "key", "stored", "writes", "updated"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** `control` is `{ base, increment }` in seconds, or null for no clock. */
export function newGame({
  variant,
  fen = null,
  levels,
  seconds = 1,
  control = null,
  byLot = false,
  flipped = false,
  own = null,
}) {
  const now = new Date();
  const today = new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const record = { variant, fen, tree: [{}], tags: { Date: today } };
  const play = { levels, seconds, control, byLot, left: control && levels.map(() => control.base), paused: false };
  const tab = { id: newId(), key: null, stored: null, writes: {}, ...MOMENT };
  return { name: "", ...record, ...play, flipped, own, resigned: [], ...tab };
}

/** The state without what belongs to one tab or one moment. */
export const contentOf = (state) =>
  Object.fromEntries(Object.entries(state).filter(([name]) => !UNSTORED.includes(name)));

/** The changes for a tree of another shape. An engine must not answer a line that has only just become the game. */
export function reshaped(old, changes) {
  const [before, after] = [old.tree, changes.tree].map((tree) => mainLine(tree).map((node) => tree[node].move));
  return { ...changes, undone: false, retry: null, paused: old.paused || before.join() !== after.join() };
}

export const gameAt = ({ variant, fen, tree }, node) => ({
  variant,
  fen,
  moves: lineTo(tree, node).map((at) => tree[at].move),
});

export const gameOf = (state) => gameAt(state, state.at);

/** Whether the game itself is shown, and not its past or a variation. */
export const atEnd = (state) => state.at === endOf(state.tree);

export const resultOf = (state, position) => position.outcome ?? state.tree[state.at].result;

export const isOver = (state, position) => Boolean(position.outcome || (atEnd(state) && state.tree[state.at].result));

export const isLive = (state, position) => atEnd(state) && !state.retry && !isOver(state, position);

export const isDoubted = (state) => state.coaching && state.doubt?.at === state.at;

export const engineIsDue = (state, position) =>
  Boolean(state.levels[position.turn]) && isLive(state, position) && !state.paused && !isDoubted(state);

export const people = (state) => [...state.levels.keys()].filter((seat) => !state.levels[seat]);

/** The name of the person in a seat. */
export const nameOf = (state, seat) => state.tags[letter(seat)] ?? "";

export const isByLink = (state) => state.own !== null && people(state).some((seat) => seat !== state.own);

/** The seat of the one person at this browser, or null if there are none or several. */
export function ownSeat(state) {
  if (isByLink(state)) return state.own;
  return people(state).length === 1 ? people(state)[0] : null;
}

export const isYou = (state, seat) => ownSeat(state) === seat && !nameOf(state, seat);

export function called(state, seat) {
  const name = state.levels[seat] ? t("level {level}", { level: state.levels[seat] }) : nameOf(state, seat);
  return name ? `${letter(seat)} (${name})` : letter(seat);
}
