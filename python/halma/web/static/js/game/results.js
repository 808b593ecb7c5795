// How a game has ended, and the words for it.

import { capitalised, joinedNames, letter, t, translated } from "../words.js";
import { called, isYou, resultOf } from "./state.js";
import { amended, endOf } from "./tree.js";

const REASONS = {
  goal: t("The goal has been reached."),
  vacate: t("A camp was not left in time."),
  repetition: t("The same position has come up three times."),
  move_limit: t("The move limit has been reached."),
};

/** An end on the board follows from the moves, so it is not kept. */
export function declared({ tree }, result) {
  const at = endOf(tree);
  return { tree: amended(tree, at, { result: result && !REASONS[result.reason] ? result : undefined }), at };
}

/** The endings that only `equal_moves` and `count_at_limit` bring about. */
function tieBreak({ outcome, in_goal: inGoal }) {
  if (outcome?.reason === "goal" && !outcome.winners.length) return t("Both have arrived, in as many moves.");
  if (outcome?.reason !== "move_limit" || !outcome.winners.length || inGoal.length !== 2) return null;
  const [more, fewer] = [Math.max(...inGoal), Math.min(...inGoal)];
  return `${REASONS.move_limit} ${t("The pieces in the goal decide, {more} to {fewer}.", { more, fewer })}`;
}

/** A record has the `detail` in English, if it is the page's own. */
export function declaration({ reason, seat, detail }, player = letter(seat)) {
  const why = translated(detail ?? "");
  if (seat == null) return t("{what}.", { what: why ? capitalised(why) : t("The result has been declared") });
  const what = reason === "forfeit" ? t("{player} forfeits", { player }) : t("{player} resigns", { player });
  return why ? t("{what}: {why}.", { what, why }) : t("{what}.", { what });
}

function headline(state, { winners, seat }) {
  if (!winners.length) return state.levels.length > 1 && seat == null ? t("A draw") : t("No winner");
  if (winners.some((winner) => isYou(state, winner))) return t("You win!");
  const names = joinedNames(winners.map((winner) => called(state, winner)));
  return winners.length > 1 ? t("{names} win", { names }) : t("{player} wins", { player: names });
}

export function ending(state, position) {
  const result = resultOf(state, position);
  return {
    title: headline(state, result),
    reason: tieBreak(position) ?? REASONS[result.reason] ?? declaration(result),
  };
}
