import { ask } from "../api.js";
import { byId, html, onClicks, pause, refill } from "../dom.js";
import { titleOf } from "../game/card.js";
import { isFlippedFor, MAIN_GAMES } from "../game/presets.js";
import { dismiss, notify } from "../notice.js";
import { dot } from "../seats.js";
import { preferences, SharedStorage } from "../storage.js";
import { Task } from "../task.js";
import { rounded, t } from "../words.js";
import { ownMistakes, shipped, withAnswer } from "./sources.js";

const OWN = "own";
const BREATH = 500; // milliseconds between the moves of a line
const THEMES = {
  ladder: t("The idea is to prepare a long jump."),
  block: t("The idea is to spoil the opponent’s long jump."),
  finish: t("The idea is to fill the goal in the fewest moves."),
  straggler: t("The idea is to bring up a piece from the rear."),
};

/** One position after another, each with one clearly best move. */
export class Puzzles {
  #library;
  #board = byId("puzzle-board");
  #marks = new SharedStorage("puzzles"); // by id: "solved" at the first try, "missed", or "unclear" if it is no puzzle
  #task = new Task((error) => notify(error.message));
  #runs = 0;
  #source;
  #all = [];
  #waiting = [];
  #shown = null; // the puzzle, with its `layout` and `position`, and whether it `isOpen` and `isMissed`

  constructor(library) {
    this.#library = library;
    this.#board.referee = {
      play: (move, manner) => this.#attempt(move, manner),
      onward: async (path) => (await ask("onward", { ...this.#shown.game, path })).squares,
    };
    const actions = {
      "puzzle-hint": () => this.#hint(),
      "puzzle-show": () => this.#reveal(),
      "puzzle-next": () => this.#run((signal) => this.#next(signal)),
    };
    onClicks(actions);
    this.keys = { b: () => this.#board.focus(), h: actions["puzzle-hint"], x: actions["puzzle-next"] };
  }

  setActive(active) {
    const { puzzles, game } = preferences.get();
    if (!active) this.#task.keep(null);
    else if (!this.#shown)
      this.#choose([puzzles, game, MAIN_GAMES[0]].find((one) => [...MAIN_GAMES, OWN].includes(one)));
  }

  /** It ends whatever was under way. */
  #run(work) {
    this.#task.keep(++this.#runs, work);
  }

  #choose(source) {
    [this.#source, this.#all, this.#waiting] = [source, [], []];
    const button = (name) => {
      const click = () => {
        preferences.set({ puzzles: name });
        this.#choose(name);
      };
      const attributes = { type: "button", "data-key": name, "aria-pressed": `${name === source}`, click };
      return html("button", attributes, name === OWN ? t("My mistakes") : titleOf({ variant: name }));
    };
    refill(byId("puzzle-sources"), [...MAIN_GAMES, OWN].map(button));
    this.#run((signal) => this.#next(signal));
  }

  /** The new ones come first, then the missed ones, and the solved ones only when no others are left. */
  async #refill(signal) {
    const all = await (this.#source === OWN ? ownMistakes(this.#library) : shipped(this.#source));
    signal.throwIfAborted();
    const marks = this.#marks.get();
    const marked = (mark) => all.filter(({ id }) => marks[id] === mark);
    const unsolved = [...marked(undefined), ...marked("missed")];
    [this.#all, this.#waiting] = [all, unsolved.length ? unsolved : marked("solved")];
  }

  async #next(signal) {
    dismiss();
    if (this.#shown) this.#board.show(this.#shown.layout, this.#shown.position, "none");
    this.#shown = null;
    this.#say(t("Looking for a puzzle…"));
    let puzzle;
    while (!puzzle) {
      if (!this.#waiting.length) await this.#refill(signal);
      const candidate = this.#waiting.shift();
      if (!candidate) {
        this.#board.hidden = true;
        return this.#say(
          t("No puzzles yet"),
          t("When you miss a clearly best move in a finished or reviewed game, the position comes here."),
        );
      }
      puzzle = await withAnswer(candidate, signal);
      if (!puzzle) this.#marks.set({ [candidate.id]: "unclear" });
    }
    const { game, played } = puzzle;
    const position = await ask("position", game, signal);
    const flipped = await isFlippedFor(game.variant, position.turn);
    const layout = await ask("board", { variant: game.variant, flipped }, signal);
    this.#shown = { ...puzzle, layout, position, isOpen: true };
    this.#board.hidden = false;
    this.#board.show(layout, position, "moves");
    this.#board.setBadge();
    this.#say(t("Find the best move"), played && t("In your game you played {move}.", { move: played }));
  }

  #say(status, words = "") {
    const [shown, marks] = [this.#shown, this.#marks.get()];
    byId("puzzle-status").replaceChildren(shown ? dot(shown.position.turn) : "", html("span", {}, status));
    byId("puzzle-words").textContent = words;
    const count = (test) => this.#all.filter(({ id }) => test(marks[id])).length;
    const [solved, all] = [count((mark) => mark === "solved"), count((mark) => mark !== "unclear")];
    byId("puzzle-progress").textContent = all ? t("Solved: {solved} of {all}", { solved, all }) : "";
    byId("puzzle-hint").ariaDisabled = !shown?.isOpen;
    byId("puzzle-show").ariaDisabled = !shown;
    byId("puzzle-next").classList.toggle("primary", Boolean(shown) && !shown.isOpen);
  }

  #miss() {
    this.#shown.isMissed = true;
    this.#marks.set({ [this.#shown.id]: "missed" });
  }

  /** Tells whether the move is the answer. */
  async #attempt(move, { dropped } = {}) {
    const shown = this.#shown;
    if (!shown?.isOpen) return false;
    dismiss();
    if (move === shown.move) {
      if (!shown.isMissed) this.#marks.set({ [shown.id]: "solved" });
      this.#playOut(t("Yes, {move} is the best move.", { move }), dropped);
    } else if (shown.position.legal.some((one) => one.move === move)) {
      this.#miss();
      this.#say(t("Not {move}. Try again.", { move }));
    } else {
      // The back end says which rule it breaks.
      await ask("position", { ...shown.game, moves: [...shown.game.moves, move] }).catch(({ message }) =>
        notify(message),
      );
    }
    return move === shown.move;
  }

  #hint() {
    const shown = this.#shown;
    if (!shown?.isOpen) return;
    const [square] = shown.move.split("-");
    this.#miss();
    this.#board.setBadge(square, "!", "inaccuracy");
    this.#say(t("Move the piece on {square}", { square }), THEMES[shown.theme]);
  }

  #reveal() {
    if (!this.#shown) return;
    if (this.#shown.isOpen) this.#miss();
    this.#playOut(t("{move} is the best move.", { move: this.#shown.move }));
  }

  #playOut(status, dropped) {
    const { game, layout, line, gap, theme } = Object.assign(this.#shown, { isOpen: false });
    const better = t("Any other move loses {count|# move|# moves} or more.", { count: rounded(gap) });
    const sequel = line.length > 1 && t("Play may go on with {sequel}.", { sequel: line.slice(1).join(" ") });
    this.#say(status, [THEMES[theme], better, sequel].filter(Boolean).join(" "));
    this.#board.setBadge();
    this.#run(async (signal) => {
      for (const ply of line.keys()) {
        const moves = [...game.moves, ...line.slice(0, ply + 1)];
        this.#board.show(layout, await ask("position", { ...game, moves }, signal), "none");
        this.#board.perform(dropped && !ply);
        await this.#board.landed;
        await pause(BREATH);
      }
    });
  }
}
