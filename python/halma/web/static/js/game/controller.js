import { ask, info } from "../api.js";
import { byId, onClicks, pause } from "../dom.js";
import { dismiss, notify } from "../notice.js";
import { knock } from "../sound.js";
import { preferences } from "../storage.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { letter, moveName, t } from "../words.js";
import { Analysis } from "./analysis.js";
import { presetOf, rulesCard, titleOf } from "./card.js";
import { Clocks } from "./clocks.js";
import { checkMove, margin } from "./coach.js";
import { commands } from "./commands.js";
import { Deleting } from "./deleting.js";
import { Editor } from "./editor.js";
import { goTo, played, playedByPerson } from "./edits.js";
import { concede } from "./endings.js";
import { explore } from "./explorer.js";
import { gameOfLink, linkedRecord } from "./friends.js";
import { GameList } from "./game-list.js";
import { GLYPHS, KINDS, markOf } from "./judgements.js";
import { Library } from "./library.js";
import { isLink, linked } from "./links.js";
import { MoveList } from "./moves.js";
import { assumed, opening } from "./opening.js";
import { PlayerList, showDeadline, showEnding, showStatus } from "./panels.js";
import { againstEngine, isPreset, USUAL_LEVEL } from "./presets.js";
import { openedGame } from "./records.js";
import { Review } from "./review.js";
import { saving } from "./saving.js";
import { Setup } from "./setup.js";
import { engineIsDue, gameOf, isByLink, isDoubted, isLive, isOver, newGame, PREFERENCES, people } from "./state.js";
import { same, viewOf } from "./view.js";
import { welcome } from "./welcome.js";

const FIRST_GAME = { variant: "halma,win=filled", levels: [0, USUAL_LEVEL] };
const FEWEST_TO_REVIEW = 5; // a shorter game says nothing of its players
const HINT_SECONDS = 0.7;
const BREATH = 200; // milliseconds between one piece landing and an engine's taking off

/** Halma and its family: ties the board and the panels to the game. */
export class Halma {
  #active = false;
  #ready = null;
  #exportAll = () => this.#gameList.exportAll().catch((error) => this.#store.report(error));
  library = new Library(this.#exportAll);
  #store = new Store(
    this.library,
    (state) => this.#look(state),
    (before, manner) => this.#render(before, manner),
  );
  #board = byId("board");
  #goTo = (node) => this.#store.change((state) => goTo(state, node), { stepped: true });
  #analysis = new Analysis(this.#board, (move) => this.#play(move));
  #review = new Review(this.#store, this.#goTo);
  #moves = new MoveList(this.#goTo);
  #clocks = new Clocks((seat) =>
    concede(this.#store, () => !this.#clocks.left?.[seat], "forfeit", seat, "out of time"),
  );
  #tasks = Object.fromEntries(
    ["engine", "analysis", "book", "coach", "hint", "ending"].map((name) => [
      name,
      new Task((error) => this.#store.report(error)),
    ]),
  );
  #answered = null; // the position for which an engine has found its move
  #assumed; // ends the notice of what was assumed to read the shown game
  #players;
  #gameList;

  constructor() {
    const store = this.#store;
    const show = (game) => store.attempt(() => game);
    const deleting = new Deleting(this.library, store);
    this.#players = new PlayerList(
      (seat, level) => store.change(({ levels }) => ({ levels: levels.with(seat, level), paused: false })),
      (seat, name) => store.change(({ tags }) => ({ tags: { ...tags, [letter(seat)]: name } })),
    );
    this.#gameList = new GameList(this.library, {
      show: (game) => show({ ...game, paused: true }),
      renameShown: (name) => store.change(() => ({ name })),
      start: async (variant, level) => show(await againstEngine(variant, level)),
      deleting,
    });

    const editor = new Editor();
    const setup = new Setup(editor, show);
    const { save, send } = saving(store, (state) => linkedRecord(state, this.library.shownKey));
    this.newGame = () => setup.open(store.state);
    this.save = save;
    this.open = opening(
      async (loaded) => this.#showLoaded(await openedGame(loaded), loaded),
      (file, query) => this.#gameList.importAll(file, query),
    );

    const [board, review] = [this.#board, this.#review];
    board.referee = {
      play: (move, manner) => this.#play(move, manner),
      onward: (path) =>
        ask("onward", { ...gameOf(store.state), path }).then(
          ({ squares }) => squares,
          () => [],
        ),
      offerStop: (square) =>
        Object.assign(byId("stop"), { hidden: !square, textContent: t("Stop on {square}", { square }) }),
    };
    this.keys = commands({
      store,
      deleting,
      board,
      review,
      editor,
      play: (move) => this.#play(move),
      hint: () => this.#hint(),
    });
    onClicks({ send, games: () => this.#gameList.open(), "clearable-export": this.#exportAll });
    for (const leaving of ["pagehide", "blur"]) addEventListener(leaving, () => this.#keepClocks());
    this.#listenToTabs();
  }

  /** All tabs show the same game, and the one that was last touched runs its engines and clocks. */
  #listenToTabs() {
    const store = this.#store;
    const isDeleted = () => this.library.bin.has(this.library.shownKey);
    addEventListener("storage", () => {
      if (store.state)
        store.change(({ following }) => isDeleted() && !following && { following: true }, { provisional: true });
    });
    const lead = () =>
      store.state?.following && !isDeleted() && store.change((now) => now.following && { following: false });
    for (const touch of ["pointerdown", "pointermove", "keydown"]) addEventListener(touch, lead, { capture: true });
    addEventListener("focus", lead);
  }

  async #showLoaded(game, { assumptions }, manner) {
    await this.#store.attempt(() => game, manner);
    this.#assumed = new AbortController();
    if (assumptions.length) notify(assumed(assumptions), { lasting: true, signal: this.#assumed.signal });
  }

  /** They have run since the last change. */
  #keepClocks() {
    const { state } = this.#store;
    if (state?.left && !state.following) this.library.keep({ ...state, left: this.#clocks.left });
  }

  async prepare() {
    this.#ready ??= this.#store.restore({ ...PREFERENCES, ...newGame(FIRST_GAME) });
    await this.#ready;
    const { hash } = location;
    const name = hash.slice(1).toLowerCase();
    const { game, welcomed } = preferences.get();
    byId("welcome").close();
    if (isLink(hash)) await this.#followLink(hash);
    else if (isPreset(name)) await this.#turnTo(name);
    else if (!game && !welcomed && !this.library.list().length) await welcome(this.newGame);
  }

  /** For a short link such as #ugolki. A game of that kind that is under way goes on. */
  async #turnTo(name) {
    preferences.set({ game: name });
    await this.#store.attempt((state, { position }) => {
      const isUnderWay = presetOf(state.variant) === name && !isOver(state, position);
      return !isUnderWay && againstEngine(name, Math.max(...state.levels) || USUAL_LEVEL);
    });
    history.replaceState(null, "", "#play");
  }

  async #followLink(hash) {
    try {
      const loaded = await ask("load?tree=true", await linked(hash, info.limits.request_bytes));
      const { game, news, hasEnded } = await gameOfLink(loaded, this.library);
      await this.#showLoaded(game, loaded, { played: hasEnded });
      history.replaceState(null, "", "#play");
      if (news) notify(news);
    } catch (error) {
      notify(t("The link cannot be opened: {reason}", { reason: error.message }), {
        label: t("Go on"),
        accept: () => location.replace("#play"),
        lasting: true,
      });
    }
  }

  setActive(active) {
    this.#active = active;
    // The list cannot scroll while it is hidden, and the clocks and engines wait meanwhile.
    if (this.#store.state) this.#store.change(() => ({}), { provisional: true });
  }

  async #look(wanted) {
    const view = await viewOf(wanted, this.#store);
    if (wanted.id !== this.#store.state?.id) this.#keepClocks();
    const isSameClock = wanted.left && wanted.left === this.#store.state?.left;
    return { state: isSameClock ? { ...wanted, left: this.#clocks.left } : wanted, view };
  }

  #render(before, manner) {
    const { state, view } = this.#store;
    const { rules, position, layout, steps } = view;
    const isNewPosition = position !== before.view?.position;
    const lastMove = steps[state.at];
    const isNewLayout = layout !== before.view?.layout;

    if (state.id !== before.state?.id) this.#assumed?.abort();
    if (isNewLayout) {
      byId("coordinates").hidden = !rules.star;
      byId("rules").replaceChildren(...rulesCard(rules));
    }
    if (isNewPosition || isNewLayout) {
      this.#analysis.clear();
      this.#tasks.hint.keep(null);
    }
    const isShut = engineIsDue(state, position) || isOver(state, position) || isDoubted(state);
    this.#board.show(layout, position, isShut ? "none" : "moves");
    const isNextMove =
      manner.stepped && isNewPosition && same(gameOf(state).moves.slice(0, -1), gameOf(before.state).moves);
    if (isNextMove && lastMove) this.#perform(lastMove, manner.dropped);
    const mark = isDoubted(state) ? GLYPHS[state.doubt.mark] : markOf(state.tree[state.at]);
    this.#board.setBadge(lastMove?.path.at(-1), KINDS[mark] && mark, KINDS[mark]);
    this.#board.setArrows("better", state.retry ? [] : [view.better]);
    this.#board.setRisk(showDeadline(rules, position));

    byId("variant-name").textContent = state.name || titleOf(rules);
    byId("halma").classList.toggle("timed", Boolean(state.control || rules.options.vacate));
    byId("analysis").hidden = !state.analysing || Boolean(state.retry);
    byId("explorer").hidden = !state.exploring || Boolean(state.retry);
    showStatus(state, position);
    this.#players.show(state, position);
    this.#review.show();
    this.#moves.show(state, steps);
    if (before.state?.analysing && !state.analysing) this.#analysis.clear();

    if (!isOver(state, position) || isNewPosition) byId("ending").hidden = true;
    if (manner.played || isNewPosition || !isOver(state, position)) {
      this.#tasks.ending.keep(manner.played && isOver(state, position) && gameOf(state), (signal) =>
        this.#conclude(signal),
      );
    }
    this.#think();
  }

  async #conclude(signal) {
    const { state, view } = this.#store;
    // The result is shown even if the engine fails.
    const [words] = await Promise.all([margin(state, view, signal).catch(() => ""), this.#board.landed]);
    if (signal.aborted) return;
    byId("ending-margin").textContent = words;
    if (people(state).length && view.position.history.length >= FEWEST_TO_REVIEW * state.levels.length)
      this.#review.complete();
    showEnding(state, view.position);
  }

  #perform({ path }, dropped) {
    const legTime = this.#board.perform(dropped);
    if (path.length && this.#store.state.sound) knock(path.length - 1, legTime);
  }

  /** Starts or stops the clocks, the engine and the advice, as the game now requires. */
  #think() {
    const { state, view } = this.#store;
    const { turn } = view.position;
    const game = gameOf(state);
    const isLeading = this.#active && !state.following;
    const isDue = isLeading && engineIsDue(state, view.position);
    const isWaiting = state.paused || isDoubted(state) || (isByLink(state) && turn !== state.own && !isDue);
    const isTicking = isLeading && isLive(state, view.position) && !isWaiting && state.at > 0;
    const hasAnswered = isDue && this.#answered === view.position;
    this.#clocks.set(state.left, isTicking && !hasAnswered ? turn : null);

    const request = { ...game, level: state.levels[turn], time: state.seconds };
    this.#tasks.engine.keep(isDue && [state.id, request], async (signal) => {
      const clock = state.control ? { left: state.left[turn], increment: state.control.increment } : undefined;
      const breath = this.#board.landed.then(() => pause(BREATH));
      const { move } = await ask("search", { ...request, clock }, signal);
      // Waiting for the last piece to land does not come off the engine's clock.
      this.#answered = view.position;
      this.#clocks.set(this.#clocks.left, null);
      await breath;
      const edit = (now, seen) => !signal.aborted && played(now, seen, move, this.#clocks.left);
      await this.#store.attempt(edit, { stepped: true, played: true });
    });
    this.#tasks.analysis.keep(this.#active && state.analysing && !state.retry && [game, state.flipped], (signal) =>
      this.#analysis.run(game, view.position, signal),
    );
    const hands = { point: (path) => this.#board.setArrows("advice", [path]), play: (move) => this.#play(move) };
    this.#tasks.book.keep(this.#active && state.exploring && game, (signal) =>
      explore(game, view.position, hands, signal),
    );
    this.#tasks.coach.keep(this.#active && isDoubted(state) && game, (signal) => checkMove(this.#store, signal));
  }

  /** Tells whether it was played. A move is meant for the position that the player saw. */
  async #play(move, manner = {}) {
    let isPlayed;
    const seen = this.#store.view.position;
    const edit = (state, view) => {
      isPlayed = view.position === seen;
      if (!isPlayed) return null;
      dismiss();
      return playedByPerson(state, view, move, this.#clocks.left);
    };
    return (await this.#store.change(edit, { ...manner, stepped: true, played: true })) && isPlayed;
  }

  #hint() {
    const { state, view } = this.#store;
    if (isOver(state, view.position)) return;
    this.#tasks.hint.keep(null);
    this.#tasks.hint.keep(gameOf(state), async (signal) => {
      byId("hint").ariaBusy = true;
      try {
        const { move, path } = await ask("search", { ...gameOf(state), time: HINT_SECONDS }, signal);
        this.#board.setArrows("advice", [path]);
        notify(t("Try {move}", { move: path.join("-") || moveName(move) }), {
          label: t("Play it"),
          accept: () => this.#play(move),
          signal,
        });
      } finally {
        byId("hint").ariaBusy = false;
      }
    });
  }
}
