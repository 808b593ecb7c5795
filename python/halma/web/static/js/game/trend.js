// How the player has fared lately, and the level that should suit them.

import { info } from "../api.js";
import { byId, html } from "../dom.js";
import { decimal, percent, t } from "../words.js";
import { ownSeat } from "./state.js";
import { endOf } from "./tree.js";

export const GAMES_IN_A_TREND = 10;
const GAMES_FOR_A_LEVEL = 5; // one game is too small a sample

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/** The review's estimate, or else one step up or down from the opponent. */
function figuresOf({ game, result: { winners } }) {
  const [seat, end] = [ownSeat(game), game.tree[endOf(game.tree)]];
  const kind = winners.includes(seat) ? "won" : winners.length ? "lost" : "drawn";
  const opponent = game.tags.HeadStart ? 0 : Math.max(...game.levels);
  const byResult = opponent
    ? Math.min(info.levels, Math.max(1, opponent + { won: 1, drawn: 0, lost: -1 }[kind]))
    : null;
  return { kind, rate: end.error_rate?.[seat], accuracy: end.accuracy?.[seat], level: end.level?.[seat] ?? byResult };
}

function errorRates(rates) {
  if (!rates.length) return "";
  const half = Math.ceil(rates.length / 2);
  const now = decimal(mean(rates.slice(0, half)), 2);
  if (rates.length === 1) return t("Your error rate: {now}.", { now });
  return t("Your error rate: lately {now}, and before that {before}.", {
    now,
    before: decimal(mean(rates.slice(half)), 2),
  });
}

function bar({ kind, accuracy }) {
  const title = { won: t("Won"), drawn: t("Drawn"), lost: t("Lost") }[kind];
  const made = html("li", { class: kind, title }, accuracy == null ? "–" : percent(accuracy / 100, 0));
  made.style.setProperty("--share", (accuracy ?? 0) / 100);
  return made;
}

/** `finished` has the player's own games with their results, the latest first. `play(level)` starts another. */
export function showTrend(finished, play) {
  const games = finished.map(figuresOf);
  byId("trend").hidden = !games.length;
  byId("trend-bars").replaceChildren(...games.map(bar).reverse());
  const won = games.filter(({ kind }) => kind === "won").length;
  const tally = t("You have won {won} of {count|# game|your last # games}.", { won, count: games.length });
  byId("trend-words").textContent = `${tally} ${errorRates(games.flatMap(({ rate }) => rate ?? []))}`;
  const levels = games.flatMap(({ level }) => level ?? []).slice(0, GAMES_FOR_A_LEVEL);
  const level = levels.sort((one, other) => one - other)[(levels.length - 1) >> 1];
  const offer = { hidden: !level, textContent: t("Play the level that suits you: {level}", { level }) };
  Object.assign(byId("trend-play"), offer, { onclick: () => play(level) });
}
