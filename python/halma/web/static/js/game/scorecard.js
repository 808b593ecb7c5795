import { byId, html, refill } from "../dom.js";
import { chip } from "../seats.js";
import { decimal, letter, percent, t } from "../words.js";
import { GLYPHS, mistakes } from "./judgements.js";
import { ownSeat, people } from "./state.js";

/** For the card at the end of a game: a line for each person here, or else the review's `progress`. */
export function showRatings(state, { error_rate: rates, level: levels }, progress) {
  const seats = ownSeat(state) === null ? people(state) : [ownSeat(state)];
  const line = (seat) => {
    const words = t("Error rate {rate}, like level {level}", { rate: decimal(rates[seat], 2), level: levels[seat] });
    return html("li", { title: t("The moves lost for each move played") }, chip(seat), words);
  };
  const waiting = progress ? [html("li", {}, t("Reviewing the moves: {progress}", { progress }))] : [];
  byId("ending-ratings").replaceChildren(...waiting, ...seats.filter((seat) => rates?.[seat] != null).map(line));
}

/** A row for each seat, with the review's `figures`, its marks, and a button that chooses it. */
export function showScorecard({ tree, levels }, steps, figures, chosen, choose) {
  const row = (_, seat) => {
    const [accuracy, rate, level] = ["accuracy", "error_rate", "level"].map((name) => figures[name]?.[seat]);
    const marks = mistakes(tree, steps, seat).map((node) => tree[node].judgement.mark);
    const counts = Object.keys(GLYPHS).map((kind) => {
      const count = marks.filter((mark) => mark === kind).length;
      return html("td", {}, `${count}`);
    });
    const label = t("Show the mistakes of {seat}", { seat: letter(seat) });
    const attributes = { type: "button", title: label, "aria-label": label, "data-key": `reviewed-${seat}` };
    const button = html("button", { ...attributes, "aria-pressed": `${seat === chosen}`, click: () => choose(seat) });
    button.append(chip(seat));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, button),
      html("td", {}, html("strong", {}, accuracy == null ? "–" : percent(accuracy / 100, 0))),
      html("td", {}, rate == null ? "–" : decimal(rate, 2)),
      html("td", {}, `${level ?? "–"}`),
      ...counts,
    );
  };
  refill(byId("accuracy"), levels.map(row));
}
