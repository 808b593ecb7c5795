import { ask, follow } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { capitalised, counted, letter } from "../words.js";

const SECONDS = 10;
const LINES = 3;
const MOVES_OF_A_LINE = 6;
const LEAD_FOR_MOST_OF_THE_BAR = 4;

const plies = (number) => counted(Math.abs(number), "ply", "plies");
const verdictText = ({ result, plies }) => (plies === null ? result : `${result} in ${plies}`);

function scoreText({ lead, plies_to_end: end }) {
  if (end !== null) return verdictText({ result: end > 0 ? "win" : "loss", plies: Math.abs(end) });
  return `${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)}`;
}

/** The score bar and the best lines: from a solved table if there is one, and otherwise from the engine. */
export class Analysis {
  #board;
  #picker;
  #play;

  constructor(board, picker, play) {
    [this.#board, this.#picker, this.#play] = [board, picker, play];
  }

  /** The bar stays as it is until the next score, so that it glides from one to the other. */
  clear() {
    byId("lines").replaceChildren();
    byId("verdict").hidden = true;
    byId("analysis-depth").textContent = "";
    this.#picker.setVerdicts(null);
    this.#board.setArrow("advice", null);
  }

  async run(game, position, signal) {
    if (position.outcome) {
      const { winners } = position.outcome;
      const share = winners.length ? Number(winners.includes(position.turn)) : 0.5;
      this.#showBar(position, share, "The game is over");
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
    const words = verdict.result === "draw" ? "a draw" : proved(position, verdict.result === "win", verdict.plies);
    this.#showBar(position, { win: 1, draw: 0.5, loss: 0 }[verdict.result], capitalised(words));
    byId("analysis-depth").textContent = "solved";
    byId("verdict").textContent = `With perfect play: ${words}.`;
    byId("verdict").hidden = false;
    this.#showLines(moves.map((move) => ({ ...move, label: verdictText(move), kind: move.result, pv: [] })));
    this.#picker.setVerdicts(Object.fromEntries(moves.map((move) => [move.move, move])));
  }

  #showFound(position, { score, depth, lines }) {
    const { lead, plies_to_end: end } = score;
    if (end === null)
      this.#showBar(position, (1 + Math.tanh(lead / LEAD_FOR_MOST_OF_THE_BAR)) / 2, leading(position, lead));
    else this.#showBar(position, Number(end > 0), proved(position, end > 0, end));
    byId("analysis-depth").textContent = `for ${letter(position.turn)}, depth ${depth}`;
    this.#showLines(lines.map((line) => ({ ...line, label: scoreText(line.score), kind: "" })));
  }

  #showLines(lines) {
    const advise = (path) => this.#board.setArrow("advice", path);
    const rows = lines.map(({ move, path, label, kind, pv }, index) => {
      const [look, lookAway] = [() => advise(path), () => advise(lines[0].path)];
      const events = { click: () => this.#play(move), pointerenter: look, focus: look, pointerleave: lookAway };
      const button = html(
        "button",
        { type: "button", "data-key": `line-${index}`, ...events },
        html("span", { class: `value ${kind}` }, label),
        html("strong", {}, move),
        html("span", { class: "sequel" }, pv.slice(1, MOVES_OF_A_LINE).join(" ")),
      );
      return html("li", {}, button);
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

function proved({ turn, pieces }, moverWins, length) {
  if (!moverWins && pieces.length !== 2) return `${letter(turn)} loses in ${plies(length)}`;
  return `${letter(moverWins ? turn : 1 - turn)} wins in ${plies(length)}`;
}

function leading({ turn, pieces }, lead) {
  const moves = Math.abs(lead).toFixed(1);
  if (pieces.length === 1) return `About ${moves} moves to go`;
  if (moves === "0.0") return "Level";
  if (lead < 0 && pieces.length > 2) return `${letter(turn)} trails by ${moves} moves`;
  return `${letter(lead > 0 ? turn : 1 - turn)} leads by ${moves} moves`;
}
