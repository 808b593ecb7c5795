// A game's state as the back end's record, and back.

import { ask, info } from "../api.js";
import { letter } from "../words.js";
import { judged, judgementsOf } from "./judgements.js";
import { declaration, declared } from "./results.js";
import { nameOf, newGame } from "./state.js";
import { bare, endOf, mainLine } from "./tree.js";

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

/** The clocks of a record that has their times. */
async function clocksOf({ variant, fen, tags: { TimeControl: text = "" } }, tree, players) {
  const [, base, increment = 0] = /^(\d+(?:\.\d+)?)(?:\+(\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  const timed = mainLine(tree).filter((node) => tree[node].clock != null);
  if (!Number(base) || !timed.length) return {};
  const { steps } = await ask("tree", { variant, fen, tree });
  const left = Array.from({ length: players }, () => Number(base));
  for (const node of timed) left[steps[node].seat] = tree[node].clock;
  return { control: { base: Number(base), increment: Number(increment) }, left, paused: true };
}

/** What the call `load` has read. It waits, so that no engine or clock runs before the player has had a look. */
export async function openedGame({ record, tree, review }) {
  const { variant, fen, result } = record;
  const { players } = await ask("rules", { variant });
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
    ...(await clocksOf(record, tree, players)),
    ...declared({ tree: judged(lean, 0, moves, figures) }, result),
  };
}
