// How a game has ended, and the words for it.

import { capitalised, letter } from "../words.js";
import { called, isYou, resultOf } from "./state.js";
import { amended, endOf } from "./tree.js";

const REASONS = {
  goal: "The goal has been reached.",
  vacate: "A camp was not left in time.",
  repetition: "The same position has come up three times.",
  move_limit: "The move limit has been reached.",
};

/** An end on the board follows from the moves, so it is not kept. */
export function declared({ tree }, result) {
  const at = endOf(tree);
  return { tree: amended(tree, at, { result: result && !REASONS[result.reason] ? result : undefined }), at };
}

/** The endings that only `equal_moves` and `count_at_limit` bring about. */
function tieBreak({ outcome, in_goal: inGoal }) {
  if (outcome?.reason === "goal" && !outcome.winners.length) return "Both have arrived, in as many moves.";
  if (outcome?.reason !== "move_limit" || !outcome.winners.length || inGoal.length !== 2) return null;
  return `${REASONS.move_limit} The pieces in the goal decide, ${Math.max(...inGoal)} to ${Math.min(...inGoal)}.`;
}

export function declaration({ reason, seat, detail }) {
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
