import { byId, html, refill } from "../dom.js";
import { chip, seatMenu } from "../seats.js";
import { letter, percent, t } from "../words.js";

const WHO = [
  ["", t("Person")],
  ["easy", t("Computer (easy)")],
  ["perfect", t("Computer (perfect)")],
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
    const values = { seat: letter(seat), count: losses[seat].reduce((sum, lost) => sum + lost) };
    if (placements[seat].includes("K"))
      return values.count ? t("{seat}’s captain falls", values) : t("{seat}’s captain stands", values);
    return values.count ? t("{seat} loses {count|# man|# men}", values) : t("{seat} loses nobody", values);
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
  byId("odds-value").textContent = t("{seat} can expect {share} of the points.", {
    seat: letter(seat),
    share: percent(own),
  });
  const row = ({ split, share }) =>
    html(
      "li",
      {},
      html("span", { class: "value" }, percent(share)),
      split.length ? t("Stack {stacks}", { stacks: split.join(" + ") }) : t("The captain"),
    );
  byId("odds-splits").replaceChildren(...strategies[seat].toSorted((one, other) => other.share - one.share).map(row));
}
