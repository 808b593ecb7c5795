import { ask, Refusal } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { Picker } from "../board/picker.js";
import { listenToPointer } from "../board/pointer.js";
import { BoardView } from "../board/view.js";
import { byId, onClicks, pause } from "../dom.js";
import { dismiss, notify, speak } from "../notice.js";
import { knock } from "../sound.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { letter } from "../words.js";
import { Analysis } from "./analysis.js";
import { opening, saving } from "./files.js";
import { MoveList } from "./moves.js";
import { engineIsDue, PlayerList, showEnding, showStatus } from "./panels.js";
import { Setup } from "./setup.js";
import { atEnd, called, cutTo, gameOf, isOver, newGame, PREFERENCES, people } from "./state.js";

const FIRST_OPPONENT = 4;
const HINT_SECONDS = 0.7;
const BREATH = 200; // milliseconds between one piece landing and an engine's taking off

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const replacing = (old) => old.moves.length > 0 && "The last game has been put away.";

/** Halma and its family: ties the board and the panels to the game. */
export class Halma {
  #active = false;
  #ready = null;
  #store = new Store(
    "game",
    (state) => this.#look(state),
    (before, manner) => this.#render(before, manner),
  );
  #board = new BoardView(byId("board"));
  #picker = new Picker(this.#board, (move, manner) => this.#play(move, manner));
  #analysis = new Analysis(this.#board, this.#picker, (move) => this.#play(move));
  #moves = new MoveList((ply) => this.#goTo(() => ply));
  #tasks = Object.fromEntries(
    ["engine", "analysis", "hint", "ending"].map((name) => [name, new Task((error) => this.#store.report(error))]),
  );
  #players;

  constructor(info) {
    const store = this.#store;
    const toggle = (name) => () => store.change((state) => ({ [name]: !state[name] }));
    const replace = (game) => store.attempt(() => game, { loss: replacing });
    this.#players = new PlayerList(
      info.levels,
      (seat, level) => store.change(({ levels }) => ({ levels: levels.with(seat, level), paused: false })),
      (seat, name) => store.change(({ tags }) => ({ tags: { ...tags, [letter(seat)]: name } })),
    );

    const setup = new Setup(info, (game) => replace({ ...game, ...newGame(game.variant, game.fen, game.levels) }));
    const save = saving(info);
    this.newGame = () => setup.open(store.state);
    this.save = () => save(store.state, store.view.position);
    this.open = opening(info, async (game, assumptions) => {
      const assumed = assumptions.length > 0 && `Assuming that ${assumptions.join(", and that ")}.`;
      await store.attempt(() => game, { loss: assumed ? () => assumed : replacing });
    });

    const actions = {
      undo: () => this.#undo(),
      hint: () => this.#hint(),
      pass: () => this.#play("pass"),
      analyse: toggle("analysing"),
      flip: toggle("flipped"),
      sound: toggle("sound"),
      pause: toggle("paused"),
      first: () => this.#goTo(() => 0),
      previous: () => this.#goTo((ply) => ply - 1),
      next: () => this.#goTo((ply) => ply + 1),
      last: () => this.#goTo(() => Infinity),
      again: () => store.change(({ variant, fen, levels }) => newGame(variant, fen, levels), { loss: replacing }),
      review: () => {
        byId("ending").hidden = true;
      },
    };
    onClicks(actions);
    this.keys = {
      u: actions.undo,
      h: actions.hint,
      a: actions.analyse,
      f: actions.flip,
      b: () => byId("board").focus(),
      m: () => byId("typed-move").focus(),
      home: actions.first,
      end: actions.last,
      arrowleft: actions.previous,
      arrowright: actions.next,
      ",": actions.previous,
      ".": actions.next,
      escape: () => this.#picker.pick(null),
    };

    listenToPointer(byId("board"), this.#board, this.#picker);
    listenToKeys(byId("board"), this.#board, this.#picker);
    byId("typed-move").addEventListener("keydown", (event) => event.key === "Escape" && event.target.blur());
    byId("typed").addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = byId("typed-move").value.trim();
      if (text && (await this.#play(text))) event.target.reset();
    });
  }

  prepare() {
    const fresh = { ...PREFERENCES, ...newGame("halma", null, [0, FIRST_OPPONENT]), flipped: false };
    this.#ready ??= this.#store.restore(fresh);
    return this.#ready;
  }

  setActive(active) {
    this.#active = active;
    if (!this.#store.state) return;
    this.#moves.show(this.#store.state, this.#store.view.position.history); // it cannot scroll while hidden
    this.#think();
  }

  async #look(state) {
    const { variant, fen, moves, ply, flipped } = state;
    const old = this.#store.state;
    const [position, layout] = await Promise.all([
      ask("position", { variant, fen, moves, ply }),
      old?.variant === variant && old.flipped === flipped
        ? this.#store.view.layout
        : ask("board", { variant, flipped }),
    ]);
    return { state: { ...state, moves: position.history.map(({ move }) => move) }, view: { position, layout } };
  }

  #render(before, manner) {
    const { state, view } = this.#store;
    const { position, layout } = view;
    const isNewPosition = !before.state || !same(gameOf(before.state), gameOf(state));
    const lastMove = position.history[state.ply - 1];
    const mayMove = !engineIsDue(state, position) && !isOver(state, position);
    const isNewLayout = layout !== this.#board.layout;

    if (isNewLayout) this.#board.setLayout(layout);
    this.#picker.reset(position, mayMove);
    if (isNewPosition || isNewLayout) {
      this.#board.setPosition(position.pieces, lastMove);
      this.#analysis.clear();
      this.#tasks.hint.keep(null);
    }
    if (manner.stepped && state.ply === before.state.ply + 1) this.#perform(lastMove, manner.dropped);
    byId("score").hidden = byId("analysis").hidden = !state.analysing;
    showStatus(state, position);
    this.#players.show(state, position);
    this.#moves.show(state, position.history);
    if (before.state?.analysing && !state.analysing) this.#analysis.clear();

    if (!isOver(state, position) || isNewPosition) byId("ending").hidden = true;
    this.#tasks.ending.keep(manner.played && isOver(state, position) && gameOf(state), async (signal) => {
      await this.#board.landed;
      if (!signal.aborted) showEnding(state, position);
    });
    this.#think();
  }

  #perform({ seat, path }, dropped) {
    speak(`${letter(seat)} ${path.length ? `played ${path.join(" ")}` : "passed"}`);
    if (!path.length) return;
    const legTime = dropped ? 45 : this.#board.fly(path);
    if (this.#store.state.sound) knock(path.length - 1, legTime);
  }

  /** Starts or stops the engine and the analysis, as the game now requires. */
  #think() {
    const { state, view } = this.#store;
    const game = gameOf(state);
    const request = { ...game, level: state.levels[view.position.turn], time: state.seconds };
    this.#tasks.engine.keep(this.#active && engineIsDue(state, view.position) && request, async (signal) => {
      const [{ move }] = await Promise.all([
        ask("search", request, signal),
        this.#board.landed.then(() => pause(BREATH)),
      ]);
      const played = ({ moves, ply }) => !signal.aborted && { moves: [...moves, move], ply: ply + 1 };
      await this.#store.attempt(played, { stepped: true, played: true });
    });
    this.#tasks.analysis.keep(this.#active && state.analysing && [game, state.flipped], (signal) =>
      this.#analysis.run(game, view.position, signal),
    );
  }

  /** A person's move. From an earlier position it replaces the moves after it, unless it is the one played there. */
  #play(move, manner = {}) {
    const seen = gameOf(this.#store.state);
    let replaces = false;
    const edit = async (state, { position }) => {
      if (!same(seen, gameOf(state))) return null;
      if (engineIsDue(state, position)) throw new Refusal(`it is the turn of ${called(state, position.turn)}`);
      if (state.result && atEnd(state)) throw new Refusal("the game is over; Undo takes the result back");
      dismiss();
      if (!atEnd(state)) {
        const { history } = await ask("position", { ...seen, moves: [...seen.moves, move] });
        if (history.at(-1).move === state.moves[state.ply]) return { ply: state.ply + 1 };
        replaces = true;
      }
      const paused = state.paused && !people(state).includes(position.turn);
      return { ...cutTo(state, state.ply), moves: [...seen.moves, move], ply: state.ply + 1, paused };
    };
    const loss = () => replaces && "The later moves have been replaced.";
    return this.#store.change(edit, { ...manner, stepped: true, played: true, loss });
  }

  #goTo(wanted) {
    const edit = (state) => {
      const ply = Math.max(0, Math.min(state.moves.length, wanted(state.ply)));
      return ply !== state.ply && { ply };
    };
    return this.#store.change(edit, { stepped: true });
  }

  /** Takes back a declared result, or else the last move of a person, with the engines' answers to it. */
  #undo() {
    const edit = (state, { position }) => {
      if (state.result && !position.outcome && atEnd(state)) return cutTo(state, state.moves.length);
      if (!state.moves.length) return null;
      const ply = position.history.findLastIndex(({ seat }) => people(state).includes(seat));
      return ply < 0 ? { ...cutTo(state, state.moves.length - 1), paused: true } : cutTo(state, ply);
    };
    const loss = (old) => !same(old.comments, this.#store.state.comments) && "A comment went with that move.";
    return this.#store.change(edit, { loss });
  }

  #hint() {
    const { state, view } = this.#store;
    if (isOver(state, view.position)) return;
    this.#tasks.hint.keep(null);
    this.#tasks.hint.keep(gameOf(state), async (signal) => {
      byId("hint").ariaBusy = true;
      try {
        const { move, path } = await ask("search", { ...gameOf(state), time: HINT_SECONDS }, signal);
        this.#board.setArrow("advice", path);
        notify(`Try ${path.join("-") || move}`, { label: "Play it", accept: () => this.#play(move), signal });
      } finally {
        byId("hint").ariaBusy = false;
      }
    });
  }
}
