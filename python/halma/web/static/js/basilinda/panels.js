import { byId, html, refill } from "../dom.js";
import { chip, seatMenu } from "../seats.js";
import { counted, letter, percent } from "../words.js";

const WHO = [
  ["", "Person"],
  ["easy", "Computer (easy)"],
  ["perfect", "Computer (perfect)"],
];

export function showCommanders(levels, setLevel) {
  const row = (level, seat) =>
    html(
      "li",
      {},
      chip(seat),
      seatMenu(seat, WHO, level, (to) => setLevel(seat, to)),
    );
  refill(byId("commanders"), levels.map(row));
}

export function summary({ placements, losses }) {
  const fate = (seat) => {
    const dead = losses[seat].reduce((sum, lost) => sum + lost);
    if (placements[seat].includes("K")) return `${letter(seat)}’s captain ${dead ? "falls" : "stands"}`;
    return `${letter(seat)} loses ${dead ? counted(dead, "man", "men") : "nobody"}`;
  };
  return `${fate(0)}, ${fate(1)}`;
}

/** Every battle, so that a player can look for the other side's habits. */
export function showBattles(battles) {
  const line = ({ placements, losses, men }, seat) => {
    const cell = (content, space) => html(losses[seat][space] ? "del" : "span", {}, content || "·");
    return html("div", {}, chip(seat), ...placements[seat].map(cell), html("span", { class: "tally" }, men[seat]));
  };
  const row = (battle, index) =>
    html("li", {}, html("span", { class: "number" }, index + 1), html("div", {}, line(battle, 1), line(battle, 0)));
  byId("battles").replaceChildren(...battles.map(row).reverse());
}

export function showOdds({ value, strategies }, seat) {
  const own = seat ? 1 - value : value;
  byId("odds-value").textContent = `${letter(seat)} can expect ${percent(own)} of the points.`;
  const row = ({ split, share }) =>
    html(
      "li",
      {},
      html("span", { class: "value" }, percent(share)),
      split.length ? `Stack ${split.join(" + ")}` : "The captain",
    );
  byId("odds-splits").replaceChildren(...strategies[seat].toSorted((one, other) => other.share - one.share).map(row));
}
