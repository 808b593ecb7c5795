import { ask, follow } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { capitalised, decimal, letter, moveName, rounded, t } from "../words.js";

const SECONDS = 10;
const LINES = 3;
const MOVES_OF_A_LINE = 6;
const LEAD_FOR_MOST_OF_THE_BAR = 4;

/** The engine counts every player's turns, and a player counts their own. */
const ownMoves = ({ pieces }, plies) => Math.ceil(Math.abs(plies) / pieces.length);

function verdictText(position, { result, plies }) {
  if (result === "draw") return t("draw");
  const count = ownMoves(position, plies);
  return result === "win" ? t("win in {count}", { count }) : t("loss in {count}", { count });
}

export const leadText = (lead, digits = 1) => decimal(lead, digits, { signDisplay: "exceptZero" }).replace("-", "−");

function scoreText(position, { lead, plies_to_end: plies }) {
  return plies === null ? leadText(lead) : verdictText(position, { result: plies > 0 ? "win" : "loss", plies });
}

/** A move in a list, after its `value` and before the `rest` that is known of it. */
export function lineRow(key, value, move, rest, { click, enter, leave }) {
  const attributes = { type: "button", "data-key": key, click, pointerenter: enter, focus: enter, pointerleave: leave };
  const parts = [value, html("strong", {}, moveName(move)), html("span", { class: "sequel" }, rest)];
  return html("li", {}, html("button", attributes, ...parts));
}

/** The score bar and the best lines: from a solved table if there is one, and otherwise from the engine. */
export class Analysis {
  #board;
  #play;

  constructor(board, play) {
    [this.#board, this.#play] = [board, play];
  }

  /** The bar stays as it is until the next score, so that it glides from one to the other. */
  clear() {
    byId("lines").replaceChildren();
    byId("verdict").hidden = true;
    byId("analysis-depth").textContent = "";
    this.#board.setVerdicts(null);
    this.#board.setArrows("advice", []);
  }

  async run(game, position, signal) {
    if (position.outcome) {
      const { winners } = position.outcome;
      const share = winners.length ? Number(winners.includes(position.turn)) : 0.5;
      this.#showBar(position, share, t("The game is over"));
      return;
    }
    const solved = await ask("verdicts", game, signal);
    signal.throwIfAborted();
    if (solved.verdict) {
      this.#showSolved(position, solved);
      return;
    }
    for await (const found of follow("analyse", { ...game, time: SECONDS, lines: LINES }, signal)) {
      this.#showFound(position, found);
    }
  }

  #showSolved(position, { verdict, moves }) {
    const words = verdict.result === "draw" ? t("a draw") : proved(position, verdict.result === "win", verdict.plies);
    this.#showBar(position, { win: 1, draw: 0.5, loss: 0 }[verdict.result], capitalised(words));
    byId("analysis-depth").textContent = t("solved");
    byId("verdict").textContent = t("With perfect play: {verdict}.", { verdict: words });
    byId("verdict").hidden = false;
    this.#showLines(moves.map((move) => ({ ...move, label: verdictText(position, move), kind: move.result, pv: [] })));
    this.#board.setVerdicts(Object.fromEntries(moves.map((move) => [move.move, move])));
  }

  #showFound(position, { score, depth, lines }) {
    const { lead, plies_to_end: end } = score;
    if (end === null)
      this.#showBar(position, (1 + Math.tanh(lead / LEAD_FOR_MOST_OF_THE_BAR)) / 2, leading(position, lead));
    else this.#showBar(position, Number(end > 0), proved(position, end > 0, end));
    byId("analysis-depth").textContent = t("for {seat}, depth {depth}", { seat: letter(position.turn), depth });
    this.#showLines(lines.map((line) => ({ ...line, label: scoreText(position, line.score), kind: "" })));
  }

  #showLines(lines) {
    const advise = (path) => this.#board.setArrows("advice", [path]);
    const rows = lines.map(({ move, path, label, kind, pv }, index) => {
      const events = { click: () => this.#play(move), enter: () => advise(path), leave: () => advise(lines[0].path) };
      return lineRow(
        `line-${index}`,
        html("span", { class: `value ${kind}` }, label),
        move,
        pv.slice(1, MOVES_OF_A_LINE).join(" "),
        events,
      );
    });
    advise(lines[0].path);
    refill(byId("lines"), rows);
  }

  /** `share` is the mover's. With two players A is always on the left. */
  #showBar({ turn, pieces }, share, words) {
    const left = pieces.length === 2 ? 0 : turn;
    byId("score").className = pieces.length === 2 ? "duel" : "";
    byId("score-fill").className = `seat-${left}`;
    byId("score-fill").style.width = `${100 * (left === turn ? share : 1 - share)}%`;
    byId("score-text").textContent = words;
  }
}

function proved(position, moverWins, plies) {
  const [{ turn, pieces }, count] = [position, ownMoves(position, plies)];
  if (!moverWins && pieces.length !== 2)
    return t("{seat} loses in {count|# move|# moves}", { seat: letter(turn), count });
  return t("{seat} wins in {count|# move|# moves}", { seat: letter(moverWins ? turn : 1 - turn), count });
}

function leading({ turn, pieces }, lead) {
  const count = rounded(Math.abs(lead));
  if (pieces.length === 1) return t("About {count|# move|# moves} to go", { count });
  if (!count) return t("Even");
  if (lead < 0 && pieces.length > 2) return t("{seat} trails by {count|# move|# moves}", { seat: letter(turn), count });
  return t("{seat} leads by {count|# move|# moves}", { seat: letter(lead > 0 ? turn : 1 - turn), count });
}
