import { ask, checkSize } from "../api.js";
import { byId, download, html, onClicks } from "../dom.js";
import { dismiss, notify } from "../notice.js";
import { dot } from "../seats.js";
import { TabStorage } from "../storage.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { letter, t } from "../words.js";
import { Bin } from "./bin.js";
import { Draft } from "./draft.js";
import { showArmy, showDraft, showFrontLine, showRevealed, showScreened } from "./field.js";
import { showBattles, showCommanders, showOdds, summary } from "./panels.js";

const SEATS = [0, 1];
// `sealed` has the placements that wait behind the screens. The phase is "placing", "handing over" or "revealed".
const NEXT_BATTLE = { sealed: [null, null], phase: "placing" };
const NEW_GAME = { ...NEXT_BATTLE, start: undefined, battles: [] };

const gameOf = ({ start, battles }) => ({ start, battles });
const waiting = ({ levels, sealed }) => SEATS.filter((seat) => !levels[seat] && !sealed[seat]);

/** Basilinda. `levels` has each seat's computer opponent, where "" is a person. */
export class Basilinda {
  #ready = null;
  #store = new Store(
    new TabStorage("basilinda", () => notify(t("This browser cannot store the game, so save it before you reload."))),
    async (state) => ({ state, view: await ask("basilinda/position", gameOf(state)) }),
    () => this.#render(),
  );
  #odds = new Task((error) => this.#store.report(error));
  #bin = new Bin((state) => this.#replace(() => ({ ...NEW_GAME, ...state })));
  #draft = null;
  #draftFor = null;

  constructor() {
    const actions = {
      proceed: () => this.#proceed(),
      suggest: () => this.#suggest(),
      clear: () => {
        this.#draftFor = null;
        this.#render();
      },
      "battle-undo": () =>
        this.#store.change(({ battles, sealed }) => ({
          ...NEXT_BATTLE,
          battles: sealed.some(Boolean) ? battles : battles.slice(0, -1),
        })),
      "battle-analyse": () => this.#store.change(({ analysing }) => ({ analysing: !analysing })),
    };
    onClicks(actions);
    this.keys = {
      u: actions["battle-undo"],
      h: actions.suggest,
      a: actions["battle-analyse"],
      arrowright: () => this.#focusSpaces(),
      arrowleft: () => this.#focusSpaces(),
    };
    byId("battle-file").addEventListener("change", ({ target }) => {
      const [file] = target.files;
      target.value = ""; // so that the same file can be chosen again
      const edit = async () => {
        checkSize(file);
        const game = await ask("basilinda/load", file);
        return { ...NEW_GAME, ...game, phase: game.battles.length ? "revealed" : "placing" };
      };
      if (file) this.#replace(edit);
    });
  }

  prepare() {
    this.#ready ??= this.#store.restore({ ...NEW_GAME, levels: ["", "easy"], analysing: false });
    return this.#ready;
  }

  newGame() {
    this.#replace(() => NEW_GAME);
  }

  #replace(edit) {
    return this.#store.change(edit, { done: (before) => this.#bin.add(before) });
  }

  open() {
    byId("battle-file").click();
  }

  save() {
    ask("basilinda/save", gameOf(this.#store.state))
      .then(({ text }) => download("basilinda.json", text, "application/json"))
      .catch((error) => this.#store.report(error));
  }

  /** The seat that is placing now, if any. */
  get #placer() {
    const { state } = this.#store;
    return state.phase === "placing" ? waiting(state)[0] : undefined;
  }

  #render() {
    const { state, view } = this.#store;
    const placer = this.#placer;
    const draftFor = JSON.stringify([gameOf(state), placer]);
    if (draftFor !== this.#draftFor)
      this.#draft = placer === undefined ? null : new Draft(view.spaces, view.due[placer]);
    this.#draftFor = draftFor;

    const [status, next] = this.#words();
    const seats = view.outcome?.winners ?? (state.phase === "revealed" ? [] : waiting(state).slice(0, 1));
    byId("battle-status").replaceChildren(...seats.map(dot), html("span", {}, status));
    byId("proceed").textContent = next;
    byId("proceed").classList.add("primary");
    byId("tray").replaceChildren();
    byId("clear").hidden = byId("suggest").hidden = !this.#draft;
    byId("battle-undo").ariaDisabled = !state.battles.length && !state.sealed.some(Boolean);
    byId("battle-analyse").ariaPressed = state.analysing;

    byId("basilinda").classList.toggle("revealed", state.phase === "revealed");
    showFrontLine(view.spaces);
    for (const seat of SEATS) {
      showArmy(seat, view);
      if (state.phase === "revealed") showRevealed(seat, view.battles.at(-1));
      else if (seat === placer) showDraft(seat, this.#draft);
      else showScreened(seat, view.spaces);
    }
    showBattles(view.battles);
    showCommanders(state.levels, (seat, level) =>
      this.#store.change(({ levels, phase }) => ({
        ...(phase === "revealed" ? {} : NEXT_BATTLE),
        levels: levels.with(seat, level),
      })),
    );

    byId("odds").hidden = !state.analysing || Boolean(view.outcome);
    const adviser = waiting(state)[0] ?? 0;
    this.#odds.keep(!byId("odds").hidden && [gameOf(state), adviser], async (signal) =>
      showOdds(await ask("basilinda/odds", gameOf(state), signal), adviser),
    );
  }

  /** The status line, and the main button's label. */
  #words() {
    const { state, view } = this.#store;
    const [next, ...others] = waiting(state);
    const values = { number: state.battles.length + 1, seat: letter(next) };
    if (view.outcome) {
      const [winner] = view.outcome.winners;
      const result = winner === undefined ? t("A draw") : t("{player} wins", { player: letter(winner) });
      return [`${result}: ${summary(view.battles.at(-1))}`, t("Play again")];
    }
    if (state.phase === "revealed") return [summary(view.battles.at(-1)), t("Next battle")];
    if (state.phase === "handing over")
      return [t("Battle {number}: hand over to {seat}", values), t("I am {seat}", values)];
    if (next === undefined) return [t("Battle {number}: both sides are ready", values), t("Lift the screens")];
    return [
      t("Battle {number}: place {seat}’s pieces", values),
      others.length ? t("Hide behind the screen") : t("Lift the screens"),
    ];
  }

  async #proceed() {
    const seen = this.#store.state;
    if (this.#store.view.outcome) {
      this.newGame();
      return;
    }
    dismiss();
    const usedKeys = byId("proceed").matches(":focus-visible");
    await this.#store.change((state) => {
      if (state !== seen) return null; // the second half of a double click
      return state.phase === "placing" ? this.#seal(state) : { phase: "placing" };
    });
    if (usedKeys) this.#focusSpaces();
  }

  async #seal(state) {
    const seat = this.#placer;
    const place = async (path, details) => (await ask(`basilinda/${path}`, { ...gameOf(state), ...details })).placement;
    const sealed = [...state.sealed];
    if (seat !== undefined) sealed[seat] = await place("check", { seat, placement: this.#draft.text });
    if (waiting({ ...state, sealed }).length) return { sealed, phase: "handing over" };
    const both = SEATS.map((side) => sealed[side] ?? place("place", { seat: side, level: state.levels[side] }));
    return { ...NEXT_BATTLE, battles: [...state.battles, await Promise.all(both)], phase: "revealed" };
  }

  #suggest() {
    this.#store.change(async (state) => {
      if (!this.#draft) return null;
      this.#draft.spaces = (await ask("basilinda/place", { ...gameOf(state), seat: this.#placer })).spaces;
      return {};
    });
  }

  #focusSpaces() {
    document.querySelector("button.space")?.focus();
  }
}
