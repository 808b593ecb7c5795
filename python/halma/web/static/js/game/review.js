import { follow } from "../api.js";
import { byId, html, onClicks, refill } from "../dom.js";
import { chip } from "../seats.js";
import { Task } from "../task.js";
import { counted, letter } from "../words.js";
import { Graph } from "./graph.js";
import { faults, GLYPHS, judged } from "./judgements.js";
import { gameAt } from "./state.js";
import { endOf, lineTo, mainLine } from "./tree.js";

const SECONDS_A_GAME = 6; // a move takes one to six searches
const [SHORTEST, LONGEST] = [0.02, 0.2];
const NEWS_EVERY = 250; // milliseconds
const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

const showBoard = () => byId("status").scrollIntoView({ block: "nearest" });
const article = (kind) => (kind === "inaccuracy" ? `an ${kind}` : `a ${kind}`);
const cost = ({ loss }) => (loss >= 0.05 && loss < 50 ? `, which loses ${loss.toFixed(1)} moves` : "");

/** The review of the main line, and trying its mistakes again. `retry` in the state is the node of such a mistake. */
export class Review {
  #store;
  #graph;
  #running;
  #judging;
  #wanted = null; // `{ id, moves }`, while it runs
  #attempt = null; // the judgement of the move that has been tried instead

  constructor(store, goTo) {
    this.#store = store;
    this.#graph = new Graph(goTo);
    const report = (error) => {
      this.#stop();
      store.report(error);
    };
    [this.#running, this.#judging] = [new Task(report), new Task((error) => store.report(error))];
    onClicks({ "review-stop": () => this.#stop() });
  }

  start() {
    const { state } = this.#store;
    const game = gameAt(state, endOf(state.tree));
    if (!game.moves.length || this.#wanted) return;
    this.#wanted = { id: state.id, moves: game.moves, done: 0 };
    this.#running.keep(game, (signal) => this.#run(game, signal));
    this.show();
  }

  /** To the next mistake or inaccuracy, and after the last to the first. */
  next() {
    showBoard();
    this.#store.change(({ tree, at, retry }) => {
      const ply = lineTo(tree, retry ?? at).length;
      const node = faults(tree).find((fault) => lineTo(tree, fault).length > ply) ?? faults(tree)[0];
      return node && { at: node, retry: null, undone: false };
    });
  }

  retry() {
    showBoard();
    this.#store.change(({ tree, at, retry }) => {
      const node = retry ?? at;
      return tree[node].judgement?.mark && { at: tree[node].parent, retry: node, undone: false };
    });
  }

  show() {
    const { state, view } = this.#store;
    const [{ tree }, line] = [state, mainLine(state.tree)];
    if (this.#wanted && !this.#fits(state)) this.#stop();
    byId("review").ariaBusy = Boolean(this.#wanted);
    byId("reviewing").hidden = !this.#wanted && !line.some((node) => tree[node].judgement);
    byId("review-stop").hidden = !this.#wanted;
    byId("review-progress").textContent = this.#wanted ? `${this.#wanted.done} of ${this.#wanted.moves.length}` : "";
    this.#judge(state);
    if (byId("reviewing").hidden) return;
    this.#graph.show(state, line, view.steps, view.position.partners);
    byId("accuracy").replaceChildren(...state.levels.map((_, seat) => this.#summary(seat, line)));
    this.#advise(state, view);
  }

  #fits({ id, tree }) {
    const line = mainLine(tree);
    return id === this.#wanted.id && this.#wanted.moves.every((move, ply) => tree[line[ply]]?.move === move);
  }

  #stop() {
    this.#running.keep(null);
    if (!this.#wanted) return;
    this.#wanted = null;
    this.show();
  }

  async #run(game, signal) {
    const wanted = this.#wanted;
    const time = Math.min(LONGEST, Math.max(SHORTEST, SECONDS_A_GAME / game.moves.length));
    let [news, told] = [[], 0];
    for await (const { moves, accuracy } of follow("review", { ...game, time }, signal)) {
      news.push(...moves);
      if (!accuracy && performance.now() < told + NEWS_EVERY) continue;
      const first = wanted.done;
      wanted.done += news.length;
      await this.#store.attempt((state) => !signal.aborted && { tree: judged(state.tree, first, news, accuracy) });
      [news, told] = [[], performance.now()];
    }
    if (!signal.aborted) this.#stop();
  }

  #summary(seat, line) {
    const [{ tree }, { steps }] = [this.#store.state, this.#store.view];
    const accuracy = this.#wanted ? null : tree[line.at(-1)].accuracy?.[seat];
    const counts = Object.entries(GLYPHS).map(([kind, glyph]) => {
      const count = line.filter((node) => steps[node].seat === seat && tree[node].judgement?.mark === kind).length;
      return html(
        "span",
        { title: counted(count, kind, PLURALS[kind]) },
        `${count} `,
        html("b", { class: kind }, glyph),
      );
    });
    const figure = html("strong", { title: "Accuracy" }, accuracy == null ? "–" : `${Math.round(accuracy)}%`);
    return html("li", {}, chip(seat), figure, ...counts);
  }

  #judge(state) {
    const { tree, at, retry } = state;
    const { variant, fen, moves } = gameAt(state, at);
    const isAttempt = retry && at !== retry && tree[at].parent === tree[retry].parent;
    if (!isAttempt) this.#attempt = null;
    this.#judging.keep(isAttempt && [variant, fen, moves], async (signal) => {
      const game = { variant, fen: this.#store.view.fenBefore, moves: moves.slice(-1), time: LONGEST };
      this.#attempt = moves.at(-1) === tree[retry].judgement.best ? { mark: null } : null;
      if (this.#attempt) return;
      for await (const news of follow("review", game, signal)) this.#attempt ??= news.moves[0];
      if (!signal.aborted) this.show();
    });
  }

  #advise({ tree, at, retry }, { steps }) {
    const button = (label, click) =>
      html("button", { type: "button", "data-key": label.replaceAll(" ", "-"), click }, label);
    const again = button("Try again", () => this.retry());
    const next = faults(tree).length > 0 && button("Next mistake", () => this.next());
    const [fault, attempt] = [tree[retry ?? at].judgement, this.#attempt];
    let [words, offer] = ["", false];
    if (retry && at === tree[retry].parent) {
      words = `${letter(steps[retry].seat)} played ${tree[retry].move}. Find a better move.`;
      offer = button("Show me", () => this.#store.change(() => ({ at: retry, retry: null })));
    } else if (retry && at !== retry) {
      if (!attempt) words = "Thinking…";
      else if (attempt.mark)
        [words, offer] = [`${tree[at].move} is ${article(attempt.mark)} too${cost(attempt)}.`, again];
      else words = `Yes, ${tree[at].move} is ${tree[at].move === fault.best ? "the best move" : "a good move"}.`;
    } else if (fault?.mark) {
      [words, offer] = [`${tree[at].move} is ${article(fault.mark)}${cost(fault)}. ${fault.best} was better.`, again];
    }
    byId("review-words").textContent = words;
    refill(byId("review-offers"), [offer, next].filter(Boolean));
  }
}
