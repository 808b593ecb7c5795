import { byId, html, refill } from "../dom.js";
import { chip } from "../seats.js";
import { counted, letter } from "../words.js";
import { GLYPHS, mistakes } from "./judgements.js";

const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

/** A row for each seat, with the review's `figures`, its marks, and a button that chooses it. */
export function showScorecard({ tree, levels }, steps, figures, chosen, choose) {
  const row = (_, seat) => {
    const [accuracy, rate, level] = ["accuracy", "error_rate", "level"].map((name) => figures[name]?.[seat]);
    const marks = mistakes(tree, steps, seat).map((node) => tree[node].judgement.mark);
    const counts = Object.keys(GLYPHS).map((kind) => {
      const count = marks.filter((mark) => mark === kind).length;
      return html("td", { title: counted(count, kind, PLURALS[kind]) }, `${count}`);
    });
    const label = `Show the mistakes of ${letter(seat)}`;
    const attributes = { type: "button", title: label, "aria-label": label, "data-key": `reviewed-${seat}` };
    const button = html("button", { ...attributes, "aria-pressed": `${seat === chosen}`, click: () => choose(seat) });
    button.append(chip(seat));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, button),
      html("td", {}, html("strong", {}, accuracy == null ? "–" : `${Math.round(accuracy)}%`)),
      html("td", {}, rate?.toFixed(2) ?? "–"),
      html("td", {}, `${level ?? "–"}`),
      ...counts,
    );
  };
  refill(byId("accuracy"), levels.map(row));
}
