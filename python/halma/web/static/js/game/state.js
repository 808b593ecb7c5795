// What the page keeps of a game. `at` is the node that is shown, and `levels` has each seat's engine level, where 0 is a
// person. While `undone` is set, the next move goes into the main line. A tab that is `following`
// leaves the engines and the clocks to another.

import { info } from "../api.js";
import { capitalised, letter } from "../words.js";
import { judged, judgementsOf } from "./judgements.js";
import { amended, bare, endOf, lineTo, mainLine } from "./tree.js";

export const PREFERENCES = { analysing: false, sound: false };

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** `control` is `{ base, increment }` in seconds, or null for no clock. */
export function newGame({ variant, fen = null, levels, seconds = 1, control = null, byLot = false, flipped = false }) {
  const now = new Date();
  const today = new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const record = { variant, fen, tree: [{}], tags: { Date: today } };
  const play = { levels, seconds, control, byLot, left: control && levels.map(() => control.base), paused: false };
  const tab = { id: newId(), key: null, stored: null, writes: {}, at: 0, undone: false, retry: null, following: false };
  return { name: "", ...record, ...play, flipped, ...tab };
}

/** The state without what belongs to one tab or one moment. */
export const contentOf = ({
  id,
  key,
  stored,
  writes,
  at,
  undone,
  retry,
  following,
  analysing,
  sound,
  updated,
  ...game
}) => game;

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

export const engineIsDue = (state, position) =>
  Boolean(state.levels[position.turn]) && isLive(state, position) && !state.paused;

/** An end on the board follows from the moves, so it is not kept. */
export function declared({ tree }, result) {
  const at = endOf(tree);
  return { tree: amended(tree, at, { result: result && !REASONS[result.reason] ? result : undefined }), at };
}

export const people = (state) => [...state.levels.keys()].filter((seat) => !state.levels[seat]);

/** The name of the person in a seat. */
export const nameOf = (state, seat) => state.tags[letter(seat)] ?? "";

/** Each seat's letter with its player's name in a record, where there is one. */
export function recordedNames(state) {
  const names = state.levels.map((level, seat) => (level ? info.engine_names[level - 1] : nameOf(state, seat)));
  return names.map((name, seat) => [letter(seat), name]).filter(([, name]) => name);
}

export function recordOf(state) {
  const { variant, fen, tree, control, name } = state;
  const tags = { ...state.tags, ...Object.fromEntries(recordedNames(state)) };
  if (control) tags.TimeControl = `${control.base}+${control.increment}`;
  if (name) tags.Event = name;
  // A record has one result, so any other becomes a comment on its line.
  const end = endOf(tree);
  const noted = tree.map((node, at) =>
    node.result && at !== end
      ? { ...node, comment: [node.comment, declaration(node.result)].filter(Boolean).join("\n") }
      : node,
  );
  return { variant, fen, tree: bare(noted), tags, result: tree[end].result ?? null, review: judgementsOf(tree) };
}

/** The clocks of a record that has their times. `steps` tells whose each move is. */
function clocksOf({ TimeControl: text = "" }, tree, steps, players) {
  const [, base, increment = 0] = /^(\d+(?:\.\d+)?)(?:\+(\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  const timed = mainLine(tree).filter((node) => tree[node].clock != null);
  if (!Number(base) || !timed.length) return {};
  const left = Array.from({ length: players }, () => Number(base));
  for (const node of timed) left[steps[node].seat] = tree[node].clock;
  return { control: { base: Number(base), increment: Number(increment) }, left, paused: true };
}

/** An opened game waits, so that no engine moves and no clock runs before the player has had a look. */
export function openedGame({ record: { variant, fen, result, ...record }, tree, review }, players, steps) {
  const { Event: name = "", ...tags } = record.tags;
  const levels = Array.from({ length: players }, (_, seat) => {
    const level = info.engine_names.indexOf(tags[letter(seat)]) + 1;
    if (level) delete tags[letter(seat)];
    return level;
  });
  const game = { ...newGame({ variant, fen, levels }), name, tags, paused: levels.some(Boolean) };
  const { moves = [], ...figures } = review ?? {};
  const lean = tree.map((node) => Object.fromEntries(Object.entries(node).filter(([, value]) => value !== null)));
  return {
    ...game,
    ...clocksOf(tags, tree, steps, players),
    ...declared({ tree: judged(lean, 0, moves, figures) }, result),
  };
}

const REASONS = {
  goal: "The goal has been reached.",
  vacate: "A camp was not left in time.",
  repetition: "The same position has come up three times.",
  move_limit: "The move limit has been reached.",
};

export const isYou = (state, seat) => people(state).join() === String(seat) && !nameOf(state, seat);

export function called(state, seat) {
  const name = state.levels[seat] ? `level ${state.levels[seat]}` : nameOf(state, seat);
  return name ? `${letter(seat)} (${name})` : letter(seat);
}

/** The endings that only `equal_moves` and `count_at_limit` bring about. */
function tieBreak({ outcome, in_goal: inGoal }) {
  if (outcome?.reason === "goal" && !outcome.winners.length) return "Both have arrived, in as many moves.";
  if (outcome?.reason !== "move_limit" || !outcome.winners.length || inGoal.length !== 2) return null;
  return `${REASONS.move_limit} The pieces in the goal decide, ${Math.max(...inGoal)} to ${Math.min(...inGoal)}.`;
}

function declaration({ reason, seat, detail }) {
  const deed =
    seat == null ? "The result has been declared" : `${letter(seat)} ${reason === "forfeit" ? "forfeits" : "resigns"}`;
  return seat == null && detail ? `${capitalised(detail)}.` : `${deed}${detail ? `: ${detail}` : ""}.`;
}

export function ending(state, position) {
  const result = resultOf(state, position);
  const { winners, reason, seat } = result;
  const names = winners.map((winner) => called(state, winner)).join(" and ");
  let title = `${names} ${winners.length > 1 ? "win" : "wins"}`;
  if (!winners.length) title = state.levels.length > 1 && seat == null ? "A draw" : "No winner";
  else if (winners.some((winner) => isYou(state, winner))) title = "You win!";
  return { title, reason: tieBreak(position) ?? REASONS[reason] ?? declaration(result) };
}
