// Ending a game off the board.

import { ask } from "../api.js";
import { notify } from "../notice.js";
import { letter, t } from "../words.js";
import { declaration, declared } from "./results.js";
import { called, gameAt, gameOf, isLive, nameOf, ownSeat, people } from "./state.js";
import { amended, endOf } from "./tree.js";
import { same } from "./view.js";

const DRAW = { winners: [], reason: "adjudication", seat: null, detail: "agreed by the players" };
const LAST_LEFT = { ...DRAW, detail: "the others have given up" };
const SECONDS_TO_CONSIDER = 0.4;
const STAND_IN = 1; // the level that plays out the pieces of a seat that has given up

/** The person at this browser, or else the one to move, or else the first. */
const askingSeat = (state, { turn }) =>
  [ownSeat(state), turn, ...people(state)].find((seat) => people(state).includes(seat));

/** Under `play_on` the game goes on as long as two others are playing, and an engine clears the seat's pieces away. */
async function conceded(state, { rules, position }, reason, seat = askingSeat(state, position), detail = "") {
  if (!isLive(state, position) || seat === undefined || position.finished[seat]) return null;
  const result = await ask("concede", { ...gameOf(state), reason, seat, detail });
  if (!rules.options.play_on) return declared(state, result);
  const { tree, at, levels, left, control } = state;
  const resigned = [...state.resigned.filter((one) => levels[one]), seat];
  const others = [...levels.keys()].filter((one) => !position.finished[one] && !resigned.includes(one));
  if (others.length < 2) return declared(state, result.winners.length ? result : { ...LAST_LEFT, winners: others });
  const comment = [tree[at].comment, declaration(result, nameOf(state, seat) || undefined)].filter(Boolean).join("\n");
  const changes = { levels: levels.with(seat, STAND_IN), left: left?.with(seat, control.base) ?? null };
  return { ...changes, resigned, tree: amended(tree, at, { comment }), paused: false };
}

/** The last arguments are those of `conceded`. It does nothing unless `isDue()` when its turn comes. */
export function concede(store, isDue, ...how) {
  const done = (before) => {
    if (store.state.resigned === before.resigned) return;
    const seat = store.state.resigned.at(-1);
    const accept = () => store.change(({ id, levels }) => id === before.id && { levels: levels.with(seat, 0) });
    const words = t("{seat} is out. An engine moves those pieces, and the others play on.", { seat: letter(seat) });
    notify(words, { label: t("Undo"), accept });
  };
  return store.change((state, view) => isDue() && conceded(state, view, ...how), { played: true, done });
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
