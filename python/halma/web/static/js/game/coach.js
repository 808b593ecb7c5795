// What the page says unasked: a doubt about the last move, and the margin at the end.

import { ask } from "../api.js";
import { notify } from "../notice.js";
import { t } from "../words.js";
import { criticism, judgeLastMove } from "./judgements.js";
import { gameOf, resultOf } from "./state.js";

const SECONDS = 0.1;

/** The game waits meanwhile, and after a mistake or a blunder until the player has answered. */
export async function checkMove(store, signal) {
  const { state, view } = store;
  const settle = (doubt) => store.attempt(() => !signal.aborted && { doubt });
  let judgement;
  try {
    if (!view.position.outcome) judgement = await judgeLastMove(gameOf(state), SECONDS, signal);
  } finally {
    if (!["mistake", "blunder"].includes(judgement?.mark)) await settle(null);
  }
  if (signal.aborted) return;
  await settle({ at: state.at, mark: judgement.mark });
  notify(criticism(state.tree[state.at].move, judgement), { lasting: true, signal });
}

/** By how many moves the race was won, as a sentence. It is empty if the game was decided in another way. */
export async function margin(state, { rules, position }, signal) {
  const { winners, reason } = resultOf(state, position);
  const isRace = position.outcome ? reason === "goal" && state.at : true;
  if (!isRace || !winners.length || rules.players === 1 || rules.options.play_on) return "";
  // A finished game has no score, but the search before its last move gives the margin.
  const game = gameOf(state);
  const moves = position.outcome ? game.moves.slice(0, -1) : game.moves;
  const mover = position.outcome ? position.history.at(-1).seat : position.turn;
  const { score } = await ask("search", { ...game, moves, time: SECONDS }, signal);
  const lead = winners.includes(mover) ? score.lead : -score.lead;
  return lead > 0 ? t("The margin was about {count|# move|# moves}.", { count: Math.max(1, Math.round(lead)) }) : "";
}
