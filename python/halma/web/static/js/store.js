import { Refusal } from "./api.js";
import { notify } from "./notice.js";

const FORMAT = 1;
// Each tab keeps its own game, and a new tab starts from the latest of any.
const STORAGES = ["sessionStorage", "localStorage"];

/**
 * A game's state, and the server's view of it. Changes take effect in order, and only once the server has accepted
 * them, so a refused one loses nothing.
 */
export class Store {
  state = null;
  view = null;
  #key;
  #look;
  #render;
  #queue = Promise.resolve();
  #warned = false;

  /** `look(state)` asks the server and gives `{ state, view }`. `render(before, manner)` follows every change. */
  constructor(name, look, render) {
    this.#key = `halma.${name}`;
    this.#look = look;
    this.#render = render;
  }

  async restore(fresh) {
    try {
      await this.attempt(() => ({ ...fresh, ...this.#recall() }));
    } catch (error) {
      await this.attempt(() => fresh, { provisional: true });
      notify(`The last game could not be restored: ${error.message}`);
    }
  }

  /** `edit(state, view)` gives the fields to change, or nothing. The promise fails if the server refuses. */
  attempt(edit, manner = {}) {
    const done = this.#queue.then(async () => {
      const changes = await edit(this.state, this.view);
      if (!changes) return;
      const before = { state: this.state, view: this.view };
      Object.assign(this, await this.#look({ ...this.state, ...changes }));
      this.#render(before, manner);
      if (!manner.provisional) this.#keep();
      if (manner.loss?.(before.state)) {
        notify(manner.loss(before.state), { label: "Bring back", accept: () => this.change(() => before.state) });
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** The same, with any error shown to the player. Tells whether it went through. */
  async change(edit, manner) {
    try {
      await this.attempt(edit, manner);
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  report(error) {
    const retry = { label: "Try again", accept: () => this.change(() => ({})), lasting: true };
    notify(error.message, error instanceof Refusal ? null : retry);
  }

  #recall() {
    let text;
    try {
      text = STORAGES.map((storage) => window[storage].getItem(this.#key)).find(Boolean);
    } catch {
      return {}; // storage is switched off, which #keep reports
    }
    if (!text) return {};
    const { format, state } = JSON.parse(text);
    if (format !== FORMAT) throw new Error("another release of halma stored it");
    return state;
  }

  #keep() {
    try {
      const text = JSON.stringify({ format: FORMAT, state: this.state });
      for (const storage of STORAGES) window[storage].setItem(this.#key, text);
    } catch {
      if (!this.#warned) notify("This browser cannot store the game, so save it before you reload.");
      this.#warned = true;
    }
  }
}
