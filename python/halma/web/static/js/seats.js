import { info } from "./api.js";
import { choices, html } from "./dom.js";
import { letter } from "./words.js";

export const chip = (seat) => html("span", { class: `chip seat-${seat}` }, letter(seat));

/** The seat's colour alone, beside words that name it. */
export const dot = (seat) => html("span", { class: `chip seat-${seat}` });

/** A menu of who sits in a seat. `pick` gets the value of the chosen pair. */
export function seatMenu(seat, pairs, chosen, pick) {
  const change = (event) => pick(pairs[event.target.selectedIndex][0]);
  const attributes = { "aria-label": `Who plays ${letter(seat)}`, "data-key": `who-${seat}`, change };
  return html("select", attributes, ...choices(pairs, chosen));
}

const NOTES = { 1: " (gentle)", [info.levels]: " (strongest)" };

/** The pairs for such a menu. */
export const LEVELS = Array.from({ length: info.levels + 1 }, (_, level) => [
  level,
  level ? `Level ${level}${NOTES[level] ?? ""}` : "Person",
]);
