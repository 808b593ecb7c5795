import { follow } from "../api.js";
import { byId, html, onClicks, refill } from "../dom.js";
import { Task } from "../task.js";
import { letter, t } from "../words.js";
import { Graph } from "./graph.js";
import { criticism, GLYPHS, judged, judgeLastMove, mistakes } from "./judgements.js";
import { showRatings, showScorecard } from "./scorecard.js";
import { gameAt, ownSeat, people } from "./state.js";
import { endOf, mainLine } from "./tree.js";

const SECONDS_A_GAME = 6; // a move takes one to six searches
const [SHORTEST, LONGEST] = [0.02, 0.2];
const NEWS_EVERY = 250; // milliseconds
const WORST_SHOWN = 5;
const WORST_AT_THE_END = 3;
const PLIES_SHOWN = 6;

const showBoard = () => byId("status").scrollIntoView({ block: "nearest" });
const button = (key, label, click) => html("button", { type: "button", "data-key": key, click }, label);

function verdict({ move, judgement }) {
  const { best, line = [] } = judgement;
  if (best === move) return t("{move} is the best move.", { move });
  const sequel = line.slice(1, PLIES_SHOWN).join(" ");
  const advice = sequel
    ? t("{best} was better, and then {sequel}.", { best, sequel })
    : t("{best} was better.", { best });
  return `${criticism(move, judgement)} ${advice}`;
}

/** The review of the main line, and trying its mistakes again. `retry` in the state is the node of such a mistake. */
export class Review {
  #store;
  #graph;
  #running;
  #judging;
  #wanted = null; // `{ id, moves }`, while it runs
  #attempt = null; // the judgement of the move that has been tried instead
  #listed = null; // the node last reached through the list of mistakes
  #chosen = null; // `{ id, seat }`, once a seat has been picked in this game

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

  /** Starts unless the whole game has been judged. */
  complete() {
    const { tree } = this.#store.state;
    if (!tree[endOf(tree)].accuracy) this.start();
  }

  /** To the chosen seat's next worst move. It begins with the worst, wherever the game happens to stand. */
  next() {
    showBoard();
    this.#store.change(
      ({ at, retry }) => {
        const nodes = this.#mistakes();
        const place = (retry ?? at) === this.#listed ? nodes.indexOf(this.#listed) : -1;
        const node = nodes[(place + 1) % nodes.length];
        return node && { at: node, retry: null, undone: false };
      },
      { done: () => this.#noteListed() },
    );
  }

  #noteListed() {
    this.#listed = this.#store.state.at;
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
    byId("review-progress").textContent = this.#wanted
      ? t("{done} of {all}", { done: this.#wanted.done, all: this.#wanted.moves.length })
      : "";
    this.#judge(state);
    byId("ending-coach").hidden = byId("reviewing").hidden;
    if (byId("reviewing").hidden) return;
    const figures = this.#wanted ? {} : tree[line.at(-1)];
    showRatings(state, figures, byId("review-progress").textContent);
    this.#graph.show(state, line, view.steps, view.position.partners);
    const choose = (seat) => {
      this.#chosen = { id: state.id, seat };
      this.show();
    };
    showScorecard(state, view.steps, figures, this.#seat(), choose);
    this.#showWorst(state, view);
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
    for await (const { moves, ...figures } of follow("review", { ...game, time }, signal)) {
      news.push(...moves);
      if (!figures.accuracy && performance.now() < told + NEWS_EVERY) continue;
      const first = wanted.done;
      wanted.done += news.length;
      await this.#store.attempt((state) => !signal.aborted && { tree: judged(state.tree, first, news, figures) });
      [news, told] = [[], performance.now()];
    }
    if (!signal.aborted) this.#stop();
  }

  /** Whose mistakes are shown. Until that is chosen it is a person, and if possible one who has made some. */
  #seat() {
    const { state, view } = this.#store;
    if (this.#chosen?.id === state.id) return this.#chosen.seat;
    if (ownSeat(state) !== null) return ownSeat(state);
    const seats = people(state).length ? people(state) : [...state.levels.keys()];
    return seats.find((seat) => mistakes(state.tree, view.steps, seat).length) ?? seats[0];
  }

  #mistakes() {
    return mistakes(this.#store.state.tree, this.#store.view.steps, this.#seat());
  }

  #showWorst({ tree, at, retry }, { steps }) {
    const entry = (node) => {
      const { move, judgement } = tree[node];
      const click = () => {
        showBoard();
        this.#store.change(() => ({ at: node, retry: null, undone: false }), { done: () => this.#noteListed() });
      };
      const attributes = { type: "button", "data-key": `worst-${node}`, title: criticism(move, judgement), click };
      const glyph = html("b", { class: judgement.mark }, GLYPHS[judgement.mark]);
      const made = html("button", attributes, `${steps[node].number}. ${move}`, glyph);
      made.ariaCurrent = node === (retry ?? at) ? "true" : null;
      return html("li", {}, made);
    };
    const worst = this.#mistakes();
    refill(byId("worst"), worst.slice(0, WORST_SHOWN).map(entry));
    refill(byId("ending-worst"), this.#wanted ? [] : worst.slice(0, WORST_AT_THE_END).map(entry));
  }

  #judge(state) {
    const { tree, at, retry } = state;
    const game = gameAt(state, at);
    const isAttempt = retry && at !== retry && tree[at].parent === tree[retry].parent;
    if (!isAttempt) this.#attempt = null;
    this.#judging.keep(isAttempt && game, async (signal) => {
      this.#attempt = tree[at].move === tree[retry].judgement.best ? { mark: null } : null;
      if (this.#attempt) return;
      const judgement = await judgeLastMove(game, LONGEST, signal);
      if (signal.aborted) return;
      this.#attempt = judgement;
      this.show();
    });
  }

  #advise({ tree, at, retry }, { steps }) {
    const again = button("retry", t("Try again"), () => this.retry());
    const next = this.#mistakes().length > 0 && button("next-mistake", t("Next mistake"), () => this.next());
    const [fault, attempt] = [tree[retry ?? at].judgement, this.#attempt];
    let [words, offer] = ["", false];
    if (retry && at === tree[retry].parent) {
      words = t("{seat} played {move}. Find a better move.", {
        seat: letter(steps[retry].seat),
        move: tree[retry].move,
      });
      offer = button("show", t("Show me"), () => this.#store.change(() => ({ at: retry, retry: null })));
    } else if (retry && at !== retry) {
      const { move } = tree[at];
      if (!attempt) words = t("Thinking…");
      else if (attempt.mark) [words, offer] = [criticism(move, attempt), again];
      else if (move === fault.best) words = t("Yes, {move} is the best move.", { move });
      else words = t("Yes, {move} is a good move.", { move });
    } else if (fault) [words, offer] = [verdict(tree[at]), fault.mark && again];
    byId("review-words").textContent = words;
    refill(byId("review-offers"), [offer, next].filter(Boolean));
  }
}
