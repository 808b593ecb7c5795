// What the player's commands do to the state. Each gives the fields to change, or nothing.

import { ask } from "../api.js";
import { Refusal } from "../refusal.js";
import { t } from "../words.js";
import { declared } from "./results.js";
import { atEnd, called, engineIsDue, gameOf, isDoubted, isLive, isOver, people } from "./state.js";
import { added, amended, childrenOf, endOf, lineTo, promoted, siblingsOf, variationOf } from "./tree.js";

const LOOKING = { undone: false, retry: null };

export const goTo = (state, at) => state.tree[at] && (at !== state.at || state.retry) && { at, ...LOOKING };

/** Where each key or button of the move list leads. */
export const DESTINATIONS = {
  first: () => 0,
  previous: ({ tree, at }) => (at ? tree[at].parent : 0),
  next: ({ tree, at }) => childrenOf(tree)[at][0],
  last: ({ tree, at }) => endOf(tree, at),
  resume: ({ tree }) => endOf(tree),
};

/** To another move from the same position, or else at the start of this variation. */
export function alternative({ tree, at }, direction) {
  const node = siblingsOf(tree, at).length > 1 ? at : (variationOf(tree, at) ?? at);
  const siblings = siblingsOf(tree, node);
  return siblings.at((siblings.indexOf(node) + direction) % siblings.length);
}

/** A legal move. `left` has the clocks as it was made. Anywhere but at the end of the game it starts a variation. */
export function played(state, { position, steps }, move, left) {
  const { tree, at, undone, control, levels } = state;
  let changes = added(tree, at, move);
  if (undone) {
    if (changes.tree === tree) {
      // The same move again: the engines' answers to it still stand.
      for (let [next] = childrenOf(tree)[changes.at]; next && levels[steps[next].seat]; [next] = childrenOf(tree)[next])
        changes.at = next;
    }
    changes = promoted(changes.tree, changes.at);
    changes.undone = !atEnd(changes);
  }
  if (control && isLive(state, position)) {
    changes.left = left.with(position.turn, left[position.turn] + control.increment);
    changes.tree = amended(changes.tree, changes.at, { clock: Number(changes.left[position.turn].toFixed(1)) });
  }
  return { ...changes, doubt: null, retry: tree[state.retry]?.parent === at ? state.retry : null };
}

export async function playedByPerson(state, view, text, left) {
  const { position } = view;
  if (isDoubted(state)) throw new Refusal(t("the coach is still looking at your last move"));
  if (engineIsDue(state, position))
    throw new Refusal(t("it is the turn of {player}", { player: called(state, position.turn) }));
  if (!position.outcome && isOver(state, position))
    throw new Refusal(t("the game is over; Undo takes the result back"));
  const { variant, fen, moves } = gameOf(state);
  const line = () => [{}, ...[...moves, text].map((move, parent) => ({ parent, move }))];
  const isListed = position.legal.some(({ move }) => move === text);
  const move = isListed ? text : (await ask("tree", { variant, fen, tree: line() })).steps.at(-1).move;
  const goesOn = (state.undone || atEnd(state)) && people(state).includes(position.turn);
  const changes = played(state, view, move, left);
  // Whoever repeats a move that they have taken back means it.
  const doubt = state.coaching && goesOn && changes.tree.length > state.tree.length ? { at: changes.at } : null;
  return { ...changes, doubt, paused: state.paused && !goesOn, following: false };
}

/** Takes back a declared result, or else the last move of a person, with the engines' answers. Those moves are kept. */
export function undone(state, { position, steps }) {
  const { tree, control, left } = state;
  if (atEnd(state) && tree[state.at].result && !position.outcome)
    return { ...declared(state, undefined), left: left?.map((seconds) => seconds || control.base) ?? null };
  const line = lineTo(tree, state.undone ? state.at : endOf(tree));
  const node =
    line.findLast((one) => people(state).includes(steps[one].seat)) ?? (people(state).length ? 0 : line.at(-1));
  return node && { at: tree[node].parent, undone: true, retry: null, doubt: null };
}
