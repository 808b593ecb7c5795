import { notify } from "./notice.js";
import { Refusal } from "./refusal.js";
import { t } from "./words.js";

/**
 * A game's state, and the back end's view of it. Changes take effect in order, and only once the back end has accepted
 * them, so a refused one loses nothing.
 */
export class Store {
  state = null;
  view = null;
  #keeper;
  #look;
  #render;
  #queue = Promise.resolve();

  /**
   * `keeper` has `recall()`, `keep(state)` and perhaps `news(state)`, `look(state)` asks the back end and gives
   * `{ state, view }`, and `render(before, manner)` follows every change.
   */
  constructor(keeper, look, render) {
    this.#keeper = keeper;
    this.#look = look;
    this.#render = render;
  }

  async restore(fresh) {
    try {
      await this.attempt(() => ({ ...fresh, ...this.#keeper.recall() }));
    } catch (error) {
      await this.attempt(() => fresh, { provisional: true });
      notify(t("The last game could not be restored: {reason}", { reason: error.message }));
    }
  }

  /**
   * `edit(state, view)` gives the fields to change, or nothing. It is asked again if another tab has changed the game
   * meanwhile, so anything else belongs in `manner.done(before)`. The promise fails if the back end refuses.
   */
  attempt(edit, manner = {}) {
    const done = this.#queue.then(async () => {
      let next;
      do {
        await this.#catchUp();
        const changes = await edit(this.state, this.view);
        if (!changes) return;
        next = await this.#look({ ...this.state, ...changes });
      } while (this.#keeper.news?.(next.state));
      const before = this.state;
      this.#show(next, manner);
      manner.done?.(before);
      if (!manner.provisional) this.#keeper.keep(this.state);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #catchUp() {
    const news = this.state && this.#keeper.news?.(this.state);
    if (!news) return;
    this.#show(await this.#look({ ...this.state, ...news.changes }), {});
    news.accept(this.state);
  }

  #show(next, manner) {
    const before = { state: this.state, view: this.view };
    Object.assign(this, next);
    this.#render(before, manner);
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
    const retry = { label: t("Try again"), accept: () => this.change(() => ({})), lasting: true };
    notify(error.message, error instanceof Refusal ? null : retry);
  }
}
