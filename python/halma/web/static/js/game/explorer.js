import { ask } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { letter, t, translated } from "../words.js";
import { leadText, lineRow } from "./analysis.js";

/** The opening book's moves from this position. `point(path)` draws one, and `play(move)` makes it. */
export async function explore(game, position, { point, play }, signal) {
  byId("book").replaceChildren();
  const { moves } = await ask("book", game, signal);
  const row = ({ move, path, score, name, games, wins, draws, losses }, index) => {
    const results = games > 0 && `+${wins} =${draws} −${losses}`;
    const rest = [name && translated(name), results].filter(Boolean).join(" · ");
    const look = { enter: () => point(path), leave: () => point(), click: () => play(move) };
    return lineRow(
      `book-${index}`,
      html("span", { class: "value" }, score ? leadText(score.lead, 2) : "–"),
      move,
      rest,
      look,
    );
  };
  refill(byId("book"), (moves ?? []).map(row));
  const [none, past] = [t("This game has no opening book."), t("This position is not in the book.")];
  const words = moves?.length
    ? t("The lead of {seat}, in moves", { seat: letter(position.turn) })
    : moves
      ? past
      : none;
  byId("book-words").textContent = words;
}
