import { info } from "./api.js";
import { choices, html } from "./dom.js";
import { letter, t } from "./words.js";

export const chip = (seat) => html("span", { class: `chip seat-${seat}` }, letter(seat));

/** The seat's colour alone, beside words that name it. */
export const dot = (seat) => html("span", { class: `chip seat-${seat}` });

/** A menu of who sits in a seat. `pick` gets the value of the chosen pair. */
export function seatMenu(seat, pairs, chosen, pick) {
  const change = (event) => pick(pairs[event.target.selectedIndex][0]);
  const attributes = { "aria-label": t("Who plays {seat}", { seat: letter(seat) }), "data-key": `who-${seat}`, change };
  return html("select", attributes, ...choices(pairs, chosen));
}

/** The pairs for such a menu. */
export const LEVELS = Array.from({ length: info.levels + 1 }, (_, level) => [
  level,
  level ? t("Level {level}", { level }) : t("Person"),
]);
