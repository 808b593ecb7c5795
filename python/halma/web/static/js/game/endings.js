// Ending a game off the board.

import { ask } from "../api.js";
import { notify } from "../notice.js";
import { letter, t } from "../words.js";
import { declared } from "./results.js";
import { called, gameAt, gameOf, isLive, people } from "./state.js";
import { endOf } from "./tree.js";
import { same } from "./view.js";

const DRAW = { winners: [], reason: "adjudication", seat: null, detail: "agreed by the players" };
const SECONDS_TO_CONSIDER = 0.4;

/** The person to move, or else the first. */
const askingSeat = (state, { turn }) => (people(state).includes(turn) ? turn : people(state)[0]);

export async function conceded(state, { position }, reason, seat = askingSeat(state, position), detail = "") {
  if (!isLive(state, position) || seat === undefined) return null;
  return declared(state, await ask("concede", { ...gameOf(state), reason, seat, detail }));
}

/** The engines agree unless the person to move expects less than an even share. Other people are asked. */
export async function offerDraw(store) {
  const { state, view } = store;
  const [{ position }, seat] = [view, askingSeat(state, view.position)];
  if (!isLive(state, position) || seat === undefined || state.levels.length === 1) return;
  const accept = () =>
    store.change(
      (now) => now.id === state.id && same(gameAt(now, endOf(now.tree)), gameOf(state)) && declared(now, DRAW),
      { played: true },
    );
  const engine = state.levels.findIndex((level, other) => level && position.partners[other] !== seat);
  if (engine >= 0) {
    if (seat !== position.turn) return notify(t("Offer a draw when it is your move."));
    const { score } = await ask("search", { ...gameOf(state), time: SECONDS_TO_CONSIDER });
    const sides = state.levels.length / (view.rules.options.teams ? 2 : 1);
    if (score.expectation < 1 / sides)
      return notify(t("{player} declines the draw.", { player: called(state, engine) }));
  }
  if (people(state).length === 1) return accept();
  notify(t("{player} offers a draw.", { player: letter(seat) }), { label: t("Accept"), accept });
}
